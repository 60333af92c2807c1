"""Arrays and memory in hot code. An index that overflows is out of range, so only the slow path wraps."""

from bbcbasic.compiler.operations import Constant, Function, Value
from bbcbasic.compiler.python.writer import Template, Writer
from bbcbasic.compiler.simplify import bounds_of, unwrapped
from bbcbasic.machine.memory import Memory
from bbcbasic.runtime.arrays import Array
from bbcbasic.values import integers


def _index(out: Writer, value: Value) -> tuple[str, str]:
    """An atom for the quick path, and the true value for the slow one."""
    atom = out.atom(unwrapped(value))
    return atom, atom if unwrapped(value) is value else out.call(integers.wrap, atom)


def _in_range(atom: str, value: Value, low: int, high: int | str) -> str:
    above = "" if bounds_of(unwrapped(value))[0] >= low else f"{atom} >= {low} and "
    return f"{above}{atom} < {high}"


def _offset(out: Writer, array: Value, *subscripts: Value) -> str | None:
    if len(subscripts) > 2:
        return None
    whole = out.atom(array)
    quick, true = zip(*(_index(out, subscript) for subscript in subscripts), strict=True)
    sizes = ["length"] if len(quick) == 1 else ["rows", "columns"]
    inside = " and ".join(
        _in_range(atom, value, 0, f"{whole}.{size}")
        for atom, value, size in zip(quick, subscripts, sizes, strict=True)
    )
    offset = quick[0] if len(quick) == 1 else f"{quick[0]} * {whole}.columns + {quick[1]}"
    return f"({offset} if {inside} else {out.call(Array.offset, whole, *true)})"


def _read_byte(out: Writer, memory: Constant, address: Value) -> str:
    at, true = _index(out, address)
    usual = _in_range(at, address, 0, memory.value.size)
    return f"({out.name(memory.value.ram)}[{at}] if {usual} else {out.call(memory.value.read_byte, true)})"


def _read_word(out: Writer, memory: Constant, address: Value) -> str:
    at, true = _index(out, address)
    usual = f"not {at} & 3 and {_in_range(at, address, 0, memory.value.size)}"
    slow = out.call(memory.value.read_word, true)
    return f"({out.name(memory.value.words)}[{at} >> 2] if {usual} else {slow})"


def _write_byte(out: Writer, memory: Constant, address: Value, value: Value) -> str:
    (at, true), byte = _index(out, address), out.atom(unwrapped(value))
    usual = _in_range(at, address, memory.value.watch_end, memory.value.size)
    out.write(f"if {usual}: {out.name(memory.value.ram)}[{at}] = {byte} & 255")
    out.write(f"else: {out.call(memory.value.write_byte, true, byte)}")
    return ""


def _write_word(out: Writer, memory: Constant, address: Value, value: Value) -> str:
    (at, true), word = _index(out, address), out.atom(value)
    usual = f"not {at} & 3 and {_in_range(at, address, memory.value.watch_end, memory.value.size)}"
    out.write(f"if {usual}: {out.name(memory.value.words)}[{at} >> 2] = {word}")
    out.write(f"else: {out.call(memory.value.write_word, true, word)}")
    return ""


FAST_STORAGE: dict[Function, Template] = {
    Array.offset: _offset,
    Memory.read_byte: _read_byte,
    Memory.read_word: _read_word,
    Memory.write_byte: _write_byte,
    Memory.write_word: _write_word,
}
