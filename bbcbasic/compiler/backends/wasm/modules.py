"""Puts routines together into modules. Each is small, and imports what earlier ones have defined."""

from collections.abc import Iterable, Sequence

from bbcbasic.compiler.backends.wasm import encoding as w
from bbcbasic.compiler.backends.wasm.encoding import Local, Routine, unsigned

TABLE_SIZE = 2**13
CALL_OUT = Routine([], w.NO_VALUE, [])
"""The one function that the host supplies."""
REGION_TYPE = 0
"""The index of the type of everything in the table: it takes a label, and gives one."""

FUNCTION, TABLE, MEMORY = b"\0", b"\1", b"\2"
TABLE_TYPE = b"\x70\1" + 2 * unsigned(TABLE_SIZE)
ANY_MEMORY = b"\0\0"
_SECTIONS = {
    "types": 1,
    "imports": 2,
    "functions": 3,
    "tables": 4,
    "memories": 5,
    "tags": 13,
    "exports": 7,
    "elements": 9,
    "code": 10,
}


class Linker:
    """Remembers which module each routine is in.

    The first, "0", also has the memories and the table. If there are no sizes, "host" has those.
    """

    def __init__(self, memory_sizes: Sequence[int]) -> None:
        # With pages of one byte, a memory ends exactly where its buffer does.
        self._memories = [b"\x09" + 2 * unsigned(size) + b"\0" for size in memory_sizes] or [ANY_MEMORY]
        self._owner = "0" if memory_sizes else "host"
        self._homes = {CALL_OUT: name("host") + name("call_out")}
        self.count = 0

    def link(self, roots: list[Routine], first_slot: int) -> tuple[str, bytes]:
        """The next module's name and bytes. The roots go in the table, and the first is exported as "0"."""
        title, self.count = str(self.count), self.count + 1
        is_owner = title == self._owner
        defined, imported = self._gather(roots)
        numbers, types = numbered(imported + defined), types_of(roots + imported + defined)
        shared = [(name("table"), TABLE, TABLE_TYPE, 0)]
        shared += [(name(f"memory{n}"), MEMORY, memory, n) for n, memory in enumerate(self._memories)]
        imports = [self._homes[routine] + FUNCTION + types[type_of(routine)] for routine in imported]
        exports = [name(str(n)) + FUNCTION + numbers[routine] for n, routine in enumerate(defined)]
        if is_owner:
            exports += [item + kind + unsigned(number) for item, kind, _, number in shared]
        else:
            imports += [
                name(self._owner) + item + kind + description for item, kind, description, _ in shared
            ]
        self._homes |= {
            routine: name(title) + name(str(n)) for n, routine in enumerate(defined) if n >= len(roots)
        }
        return title, module(
            types=list(types),
            imports=imports,
            functions=[types[type_of(routine)] for routine in defined],
            tables=[TABLE_TYPE] if is_owner else [],
            memories=self._memories if is_owner else [],
            exports=exports,
            elements=[b"\0" + w.i32(first_slot) + w.END + _vector([numbers[root] for root in roots])],
            code=[body(routine, numbers) for routine in defined],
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


def module(**sections: list[bytes]) -> bytes:
    return b"\0asm\1\0\0\0" + b"".join(
        bytes((number,)) + _sized(_vector(sections[title]))
        for title, number in _SECTIONS.items()
        if title in sections
    )


def numbered(routines: Iterable[Routine]) -> dict[Routine, bytes]:
    return {routine: unsigned(number) for number, routine in enumerate(routines)}


def types_of(routines: Iterable[Routine]) -> dict[bytes, bytes]:
    """Each of their types, with its number."""
    return {each: unsigned(number) for number, each in enumerate(dict.fromkeys(map(type_of, routines)))}


def type_of(routine: Routine) -> bytes:
    results = [] if routine.result == w.NO_VALUE else [routine.result]
    return b"\x60" + _vector([local.value_type for local in routine.parameters]) + _vector(results)


def body(routine: Routine, routines: dict[Routine, bytes]) -> bytes:
    named = dict.fromkeys(routine.parameters) | dict.fromkeys(
        item for item in routine.code if type(item) is Local
    )
    numbers: dict[object, bytes] = {local: unsigned(number) for number, local in enumerate(named)}
    numbers.update(routines.items())
    declared = [b"\1" + local.value_type for local in list(named)[len(routine.parameters) :]]
    return _sized(
        _vector(declared)
        + b"".join([item if type(item) is bytes else numbers[item] for item in routine.code])
        + w.END
    )


def name(text: str) -> bytes:
    return _sized(text.encode())


def _vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return unsigned(len(listed)) + b"".join(listed)


def _sized(data: bytes) -> bytes:
    return unsigned(len(data)) + data
