"""The Draw module's calls. `vdu.paths` has the geometry."""

import struct
from itertools import chain
from typing import NamedTuple

from bbcbasic.errors import NumberedErrors
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.tables import Table
from vdu import paths
from vdu.paths import Cap, CapShape, FillStyle, Join, Matrix, Path, PathElement, PathStep, Pen

table = Table()

MOST_ELEMENTS = 250_000
_UNSIGNED = 0xFFFF_FFFF
_END, _CONTINUATION = 0, 1
_USUAL_FLATNESS = 512
_FILL_BITS, _FILLED, _OUTLINED = 0x3F, 0x30, 0x18
_CLOSE, _FLATTEN, _THICKEN, _FLATTEN_AGAIN, _TOP_BIT = (1 << bit for bit in range(27, 32))
_STROKE = _FLATTEN | _THICKEN | _FLATTEN_AGAIN
_IN_PLACE, _PAINT, _PAINT_EACH, _MEASURE = range(4)


class DrawFault(NumberedErrors):
    RESERVED_BITS = 0x982, "Reserved bits not zero"
    BAD_ELEMENT = 0x984, "Bad path element"
    OUT_OF_ORDER = 0x985, "Path elements out of order"
    MAY_GROW = 0x986, "Operation may change path length"
    FULL = 0x987, "Output path full"
    NOT_FLAT = 0x988, "Path needs to be flattened"
    BAD_CAPS = 0x989, "Invalid cap and join specification"
    OVERFLOW = 0x98A, "Overflow while transforming point"
    NOT_GRAPHICS = 0x98B, "Draw can only plot to graphics modes"


class PathJob(NamedTuple):
    """Draw_ProcessPath's R0 to R6, which every other call is a case of."""

    path: int
    style: int
    matrix: int = 0
    flatness: int = 0
    thickness: int = 0
    pen: int = 0
    dashes: int = 0


@table.swi("Draw_Fill")
def fill(machine: Machine, registers: Registers) -> None:
    job = PathJob(*registers.r[:4])
    _check_style(job.style, _FILL_BITS)
    _paint(machine, job._replace(style=(job.style or _FILLED) | _CLOSE | _FLATTEN), together=True)


@table.swi("Draw_Stroke")
def stroke(machine: Machine, registers: Registers) -> None:
    job = PathJob(*registers.r[:7])
    _check_style(job.style, _FILL_BITS | _TOP_BIT)
    style = job.style & _FILL_BITS or (_FILLED if job.thickness else _OUTLINED)
    _paint(machine, job._replace(style=style | _STROKE), together=bool(job.style & _TOP_BIT))


@table.swi("Draw_StrokePath")
def stroke_path(machine: Machine, registers: Registers) -> None:
    r = registers.r
    _output(machine, r, PathJob(*r[:7])._replace(style=_STROKE), r[1] or _MEASURE)


@table.swi("Draw_FlattenPath")
def flatten_path(machine: Machine, registers: Registers) -> None:
    r = registers.r
    _output(machine, r, PathJob(r[0], _FLATTEN, flatness=r[2]), r[1] or _MEASURE)


@table.swi("Draw_TransformPath")
def transform_path(machine: Machine, registers: Registers) -> None:
    r = registers.r
    _output(machine, r, PathJob(r[0], 0, matrix=r[2]), r[1])


@table.swi("Draw_ProcessPath")
def process_path(machine: Machine, registers: Registers) -> None:
    """R7 says what becomes of the result. With its top bit set, it points at a bounding box."""
    r = registers.r
    job = PathJob(*r[:7])
    if job.style & _TOP_BIT:
        raise unsupported("Draw_ProcessPath with floating point")
    _check_style(job.style, _FILL_BITS | _CLOSE | _STROKE)
    if r[7] in (_PAINT, _PAINT_EACH):
        _paint(machine, job, together=r[7] == _PAINT)
    elif r[7] & _TOP_BIT:
        points = [point for element in _process(machine, job) for point in element.points]
        xs, ys = zip(*points or [(0, 0)], strict=True)
        machine.memory.write(r[7] & 0x7FFF_FFFF, _pack(min(xs), min(ys), max(xs), max(ys)))
    else:
        _output(machine, r, job, r[7])


def _check_style(style: int, known: int) -> None:
    if style & _UNSIGNED & ~known:
        raise DrawFault.RESERVED_BITS()


def _paint(machine: Machine, job: PathJob, *, together: bool) -> None:
    if machine.vdu.destination_mode.text_only:
        raise DrawFault.NOT_GRAPHICS()
    path = _flat(_process(machine, job))
    style = FillStyle.from_bits(job.style, mirrored=_read_matrix(machine, job.matrix).mirrors)
    for part in [path] if together else paths.subpaths(path):
        machine.vdu.fill_path(part, style)


def _output(machine: Machine, r: list[int], job: PathJob, buffer: int) -> None:
    """A buffer is a path, whose end is followed by the room that is left."""
    if buffer == _IN_PLACE and (job.style & (_CLOSE | _STROKE) or job.dashes):
        raise DrawFault.MAY_GROW()
    data = b"".join(_pack(step, *chain(*points)) for step, points in _process(machine, job))
    if buffer == _MEASURE:
        r[0] = len(data) + 8
    elif buffer == _IN_PLACE:
        place = 0
        for address, element in _read_path(machine, job.path):
            machine.memory.write(address, data[place : place + _size(element)])
            place += _size(element)
    else:
        if old := _read_path(machine, buffer):
            buffer = old[-1][0] + _size(old[-1][1])
        room = machine.memory.read_word(buffer + 4) - len(data)
        if room < 0:
            raise DrawFault.FULL()
        machine.memory.write(buffer, data + _pack(_END, room))
        r[0] = buffer + len(data)


def _process(machine: Machine, job: PathJob) -> list[PathElement]:
    def gather(path: Path) -> list[PathElement]:
        elements: list[PathElement] = []
        for element in path:
            _check_length(machine, len(elements))
            elements.append(element)
        return elements

    flatness = job.flatness & _UNSIGNED or _USUAL_FLATNESS
    path = [element for _, element in _read_path(machine, job.path)]
    if job.style & _CLOSE:
        path = gather(paths.closed(path))
    if job.style & _FLATTEN:
        path = gather(paths.flattened(path, flatness))
    if job.dashes:
        offset, count = _read_words(machine, job.dashes, 2)
        lengths = [length & _UNSIGNED for length in _read_words(machine, job.dashes + 8, max(count, 0))]
        if any(lengths):
            path = gather(paths.dashed(_flat(path), lengths, offset))
    if job.style & _THICKEN:
        path = gather(paths.thickened(_flat(path), _read_pen(machine, job)))
    if job.style & _FLATTEN_AGAIN:
        path = gather(paths.flattened(path, flatness))
    return gather(paths.transformed(path, _read_matrix(machine, job.matrix))) if job.matrix else path


def _flat(path: list[PathElement]) -> list[PathElement]:
    if any(element.step is PathStep.CURVE for element in path):
        raise DrawFault.NOT_FLAT()
    return path


def _check_length(machine: Machine, length: int) -> None:
    machine.check_in()
    if length >= MOST_ELEMENTS:
        raise DrawFault.FULL(f"A path may have {MOST_ELEMENTS:,} elements, with its dashes and thickness.")


# Blocks in memory


def _read_words(machine: Machine, address: int, count: int) -> tuple[int, ...]:
    return struct.unpack(f"<{count}i", machine.memory.read(address, 4 * count))


def _pack(*words: int) -> bytes:
    try:
        return struct.pack(f"<{len(words)}i", *words)
    except struct.error:
        raise DrawFault.OVERFLOW() from None


def _size(element: PathElement) -> int:
    return 4 + 8 * len(element.points)


def _read_path(machine: Machine, address: int) -> list[tuple[int, PathElement]]:
    """Each element, with its address."""
    path: list[tuple[int, PathElement]] = []
    jumps = 0
    while (kind := machine.memory.read_byte(address)) != _END:
        _check_length(machine, len(path) + jumps)
        if kind == _CONTINUATION:
            address, jumps = machine.memory.read_word(address + 4), jumps + 1
            continue
        if kind > PathStep.LINE:
            raise DrawFault.BAD_ELEMENT()
        step = PathStep(kind)
        if not step.moves and (not path or path[-1][1].step.closes):
            raise DrawFault.OUT_OF_ORDER()
        words = _read_words(machine, address + 4, 6 if step is PathStep.CURVE else 0 if step.closes else 2)
        element = PathElement(step, tuple(zip(words[::2], words[1::2], strict=True)))
        path.append((address, element))
        address += _size(element)
    return path


def _read_matrix(machine: Machine, address: int) -> Matrix:
    return Matrix(*_read_words(machine, address, 6)) if address else Matrix()


def _read_pen(machine: Machine, job: PathJob) -> Pen:
    if not job.thickness:
        return Pen(0)
    join, end, start, mitre_limit, *sizes = struct.unpack("<3BxI4H", machine.memory.read(job.pen, 16))
    if join > max(Join) or max(start, end) > max(CapShape):
        raise DrawFault.BAD_CAPS()
    caps = Cap(CapShape(start), *sizes[2:]), Cap(CapShape(end), *sizes[:2])
    return Pen(job.thickness & _UNSIGNED, Join(join), mitre_limit, *caps)
