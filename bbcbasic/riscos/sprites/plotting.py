"""The reasons that plot sprites, and those that send output into one."""

from struct import unpack

import numpy as np

from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.screen.palettes import first_colours, sprite_entries
from bbcbasic.riscos.sprites.colour_tables import TABLE_32K_MARK, TABLE_32K_SIZE
from bbcbasic.riscos.sprites.requests import BY_ADDRESS, Operations, Request
from vdu import NO_SAVE_AREA, OWN_SAVE_AREA, DeepFormat, Destination, Pixels
from vdu.sprites import Edges, Mapping, Scaling, Sprite, SpriteFault, Transform

operations = Operations()

_OWN_PALETTE, _WIDE_TABLE, _KNOWN_ACTION_BITS = 16, 32, 127
_BY_CORNERS, _PART_GIVEN = 1, 2
_TO_IMAGE, _TO_MASK = 60, 61
_SAVE_AREA_SIZE, _UNUSED, _USED = 384, bytes(4), b"VOTS"


@operations(28, 34, 48, 49)
def put(request: Request) -> None:
    r, sprite = request.r, request.sprite_to_plot()
    with request.machine.vdu.painting() as painter:
        point = (
            painter.plotter.cursor if request.reason in (28, 48) else painter.plotter.to_pixels(r[3], r[4])
        )
        if request.reason < 48:
            painter.put(sprite, point, r[5])
        else:
            painter.put_mask(sprite, point)


@operations(52, 56)
def put_mapped(request: Request) -> None:
    sprite, action = request.sprite_to_plot(), request.r[5]
    if action & ~_KNOWN_ACTION_BITS:
        raise SpriteFault.BAD_FLAGS()
    mapping = _scaling(request) if request.reason == 52 else _transform(request, sprite)
    with request.machine.vdu.painting() as painter:
        painter.put_mapped(sprite, mapping, action, _table(request.machine, sprite, action, request.r[7]))


@operations(50, 55)
def put_mapped_mask(request: Request) -> None:
    sprite = request.sprite_to_plot()
    mapping = _scaling(request) if request.reason == 50 else _transform(request, sprite)
    with request.machine.vdu.painting() as painter:
        painter.put_mapped_mask(sprite, mapping)


@operations(51)
def put_character(request: Request) -> None:
    vdu, code = request.machine.vdu, request.r[1] & 0xFF
    with vdu.painting() as painter:
        painter.put_character(vdu.definition(code) if code >= 32 else bytes(8), _scaling(request))


@operations(53)
def put_grey_scaled(request: Request) -> None:
    raise SpriteFault.NO_GREY_SCALING()


def _words(request: Request, register: int, count: int) -> tuple[int, ...]:
    return unpack(f"<{count}i", request.machine.memory.read(request.r[register], 4 * count))


def _scaling(request: Request) -> Mapping:
    return Scaling(*request.r[3:5], *(_words(request, 6, 4) if request.r[6] else ()))


def _transform(request: Request, sprite: Sprite) -> Mapping:
    flags = request.r[3]
    if flags & ~(_BY_CORNERS | _PART_GIVEN):
        raise SpriteFault.BAD_FLAGS()
    part = Edges(*_words(request, 4, 4)) if flags & _PART_GIVEN else Edges.of(sprite)
    if not flags & _BY_CORNERS:
        return Transform.by_matrix(sprite, part, _words(request, 6, 6))
    places = _words(request, 6, 8)
    return Transform(part, tuple(zip(places[::2], places[1::2], strict=True)))


def _table(machine: Machine, sprite: Sprite, action: int, address: int) -> Pixels | None:
    """The destination's value for each of the sprite's, from whichever kind of table the depths call for."""
    memory, source, target = machine.memory, sprite.mode.format, machine.vdu.destination_mode.format
    count, is_given = source.all_bits + 1, address not in (0, -1)
    if isinstance(target, DeepFormat):
        if action & _OWN_PALETTE and sprite.palette_size >= count:
            return np.asarray(target.join(*np.array(first_colours(sprite_entries(sprite)), np.uint32).T))
        if source.bits > 8 or not is_given:
            return None
        if action & _WIDE_TABLE:
            return np.frombuffer(memory.read(address, count * target.dtype.itemsize), target.dtype)
        return _deep_values(np.frombuffer(memory.read(address, count), np.uint8), target)
    if not is_given:
        return None
    if source.bits > 8:
        if memory.read(address, 4) != TABLE_32K_MARK:
            raise SpriteFault.BAD_TABLE("A sprite of over 256 colours needs a table from ColourTrans.")
        address, count = memory.read_word(address + 4), TABLE_32K_SIZE
    values = np.frombuffer(memory.read(address, count), np.uint8)
    if values[0] > target.all_bits:
        raise SpriteFault.BAD_TABLE()
    return values


def _deep_values(gcols: Pixels, target: DeepFormat) -> Pixels:
    """For GCOL numbers, which are two bits each of blue, green, red and tint."""
    guns = [(gcols >> shift & 12 | gcols & 3).astype(np.uint32) for shift in (0, 2, 4)]
    return np.asarray(
        target.join(*(17 * gun if target.bits == 32 else 16 * gun + 8 * (gun & 1) for gun in guns))
    )


# Output to a sprite


@operations(_TO_IMAGE, _TO_MASK)
def switch_output(request: Request) -> None:
    """R0 to R3 return the call that undoes it."""
    r, vdu, memory, save_area = request.r, request.machine.vdu, request.machine.memory, request.r[3]
    old, new = vdu.destination, Destination(save_area=save_area)
    if r[2]:
        new = Destination(request.area, request.address(), request.reason == _TO_MASK, save_area)
    in_memory = {old.save_area, save_area} - {NO_SAVE_AREA, OWN_SAVE_AREA}
    mark = memory.read(save_area, 4) if save_area in in_memory and save_area != old.save_area else _USED
    if mark not in (_UNUSED, _USED):
        raise SpriteFault.BAD_SAVE_AREA("Before its first use, a save area's first word must be 0.")
    vdu.switch_output(new, resume=mark == _USED)
    if old.save_area in in_memory:
        memory.write(old.save_area, _USED)
    r[:4] = (
        BY_ADDRESS + _TO_IMAGE + old.is_mask,
        old.area.address if old.area else 0,
        old.address,
        old.save_area,
    )


@operations(62)
def read_save_area_size(request: Request) -> None:
    if request.r[2]:
        request.address()
    request.r[3] = _SAVE_AREA_SIZE
