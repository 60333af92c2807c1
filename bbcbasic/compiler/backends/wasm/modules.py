"""Puts routines together into modules. Each is small, and imports what earlier ones have defined."""

from collections.abc import Iterable, Sequence

from bbcbasic.compiler.backends.wasm import encoding as w
from bbcbasic.compiler.backends.wasm.encoding import Local, Routine, unsigned

TABLE_SIZE = 2**13
CALL_OUT = Routine([], w.NO_VALUE, [])
"""The one function that the host supplies."""
REGION_TYPE = 0
"""The index of the type of everything in the table: it takes a label, and gives one."""

_TYPES, _IMPORTS, _FUNCTIONS, _TABLES, _MEMORIES, _EXPORTS, _ELEMENTS, _CODE = 1, 2, 3, 4, 5, 7, 9, 10
_FUNCTION, _TABLE, _MEMORY = b"\0", b"\1", b"\2"
_TABLE_TYPE = b"\x70\1" + 2 * unsigned(TABLE_SIZE)


class Linker:
    """Remembers which module each routine is in. The first, "0", also has the memories and the table."""

    def __init__(self, memory_sizes: Sequence[int]) -> None:
        # With pages of one byte, a memory ends exactly where its buffer does.
        self._memories = [b"\x09" + 2 * unsigned(size) + b"\0" for size in memory_sizes]
        self._homes = {CALL_OUT: _name("host") + _name("call_out")}
        self.count = 0

    def link(self, roots: list[Routine], first_slot: int) -> tuple[str, bytes]:
        """The next module's name and bytes. The roots go in the table, and the first is exported as "0"."""
        defined, imported = self._gather(roots)
        numbers = {routine: unsigned(number) for number, routine in enumerate(imported + defined)}
        types = {
            routine_type: unsigned(n)
            for n, routine_type in enumerate(dict.fromkeys(map(_type, roots + imported + defined)))
        }
        shared = [(_name("table"), _TABLE, _TABLE_TYPE, 0)]
        shared += [(_name(f"memory{n}"), _MEMORY, memory, n) for n, memory in enumerate(self._memories)]
        imports = [self._homes[routine] + _FUNCTION + types[_type(routine)] for routine in imported]
        exports = [_name(str(n)) + _FUNCTION + numbers[routine] for n, routine in enumerate(defined)]
        if self.count:
            imports += [_name("0") + name + kind + description for name, kind, description, _ in shared]
        else:
            exports += [name + kind + unsigned(number) for name, kind, _, number in shared]
        sections = {
            _TYPES: list(types),
            _IMPORTS: imports,
            _FUNCTIONS: [types[_type(routine)] for routine in defined],
            _TABLES: [] if self.count else [_TABLE_TYPE],
            _MEMORIES: [] if self.count else self._memories,
            _EXPORTS: exports,
            _ELEMENTS: [b"\0" + w.i32(first_slot) + w.END + _vector([numbers[root] for root in roots])],
            _CODE: [_sized(_body(routine, numbers)) for routine in defined],
        }
        name, self.count = str(self.count), self.count + 1
        self._homes |= {
            routine: _name(name) + _name(str(n)) for n, routine in enumerate(defined) if n >= len(roots)
        }
        return name, b"\0asm\1\0\0\0" + b"".join(
            bytes((n,)) + _sized(_vector(items)) for n, items in sections.items()
        )

    def _gather(self, roots: list[Routine]) -> tuple[list[Routine], list[Routine]]:
        defined, seen = list(roots), set(roots)
        imported: list[Routine] = []
        for routine in defined:
            for item in routine.code:
                if type(item) is Routine and item not in seen:
                    seen.add(item)
                    (imported if item in self._homes else defined).append(item)
        return defined, imported


def _body(routine: Routine, routines: dict[Routine, bytes]) -> bytes:
    named = dict.fromkeys(routine.parameters) | dict.fromkeys(
        item for item in routine.code if type(item) is Local
    )
    numbers: dict[object, bytes] = {local: unsigned(number) for number, local in enumerate(named)}
    numbers.update(routines.items())
    declared = [b"\1" + local.value_type for local in list(named)[len(routine.parameters) :]]
    return (
        _vector(declared)
        + b"".join([item if type(item) is bytes else numbers[item] for item in routine.code])
        + w.END
    )


def _type(routine: Routine) -> bytes:
    results = [] if routine.result == w.NO_VALUE else [routine.result]
    return b"\x60" + _vector([local.value_type for local in routine.parameters]) + _vector(results)


def _vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return unsigned(len(listed)) + b"".join(listed)


def _sized(data: bytes) -> bytes:
    return unsigned(len(data)) + data


def _name(text: str) -> bytes:
    return _sized(text.encode())
