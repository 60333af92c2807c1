"""The reasons that make, list, change and delete the sprites in an area."""

from itertools import islice

from bbcbasic.machine.errors import OsFault
from bbcbasic.riscos.screen.mode_selectors import find_mode, is_selector
from bbcbasic.riscos.screen.palettes import entries_of, for_sprite, screen_palette_for
from bbcbasic.riscos.sprites.requests import IN_SYSTEM_AREA, Operations, Request
from vdu import NO_NUMBER, Mode, Palette, Rectangle
from vdu.sprites import SpriteFault, editing, mode_of_word, word_of_mode

operations = Operations()

_READ, _REMOVE = -1, 0
_PALETTE_OFFSET = 44
_POINTER_NUMBER, _LEAVE_POINTER = 15, 64


# The area


@operations(8)
def read_area(request: Request) -> None:
    request.r[2:6] = request.area.header


@operations(9)
def clear_area(request: Request) -> None:
    request.area.clear()


@operations(13)
def read_name(request: Request) -> None:
    buffer, size, number = request.r[2:5]
    entry = next(islice(request.area.entries(), number - 1, None), None) if number > 0 else None
    if not entry:
        raise SpriteFault.MISSING()
    if size < 1:
        raise OsFault.BUFFER_OVERFLOW()
    name = entry[2].split(b"\0")[0][: size - 1]
    request.machine.memory.write(buffer, name + b"\0")
    request.r[3] = len(name)


@operations(17)
def check_area(request: Request) -> None:
    request.area.check()


# Making, naming and deleting


@operations(14, 16)
def get(request: Request) -> None:
    r = request.r
    with request.machine.vdu.painting() as painter:
        plotter = painter.plotter
        corners = plotter.previous, plotter.cursor
        if request.reason == 16:
            corners = plotter.to_pixels(r[4], r[5]), plotter.to_pixels(r[6], r[7])
        palette = _new_palette(request, request.machine.vdu.destination_mode)
        sprite = painter.get(request.name(), Rectangle.between(*corners), palette)
    _select(request, request.area.keep(sprite))


@operations(15)
def create(request: Request) -> None:
    name, (width, height, word) = request.name(), request.r[4:7]
    request.area.delete_any(name)
    if is_selector(word) and (mode := find_mode(request.machine, word)):
        word = word_of_mode(mode)
    elif 128 <= word < NO_NUMBER:
        raise SpriteFault.BAD_MODE()
    mode = mode_of_word(word)
    sprite = editing.blank(name, mode.number, _new_palette(request, mode), width, height)
    request.area.add(sprite, SpriteFault.NO_ROOM_TO_CREATE)


def _new_palette(request: Request, mode: Mode) -> bytes:
    if request.r[3] and mode.format.bits > 8:
        raise SpriteFault.TOO_DEEP_FOR_PALETTE()
    return screen_palette_for(request.machine, mode) if request.r[3] else b""


@operations(24)
def select(request: Request) -> None:
    _select(request, request.address())


def _select(request: Request, address: int) -> None:
    if request.kind == IN_SYSTEM_AREA:
        request.machine.vdu.system_sprites.chosen = request.name()
    else:
        request.r[2] = address


@operations(25)
def delete(request: Request) -> None:
    request.area.delete(request.address())


@operations(26)
def rename(request: Request) -> None:
    request.area.rename(request.address(), request.name(3))


@operations(27)
def copy(request: Request) -> None:
    request.area.copy(request.address(), request.name(3))


# Masks and palettes


@operations(29)
def create_mask(request: Request) -> None:
    sprite = request.sprite()
    request.area.replace(sprite.address, editing.with_solid_mask(sprite))


@operations(30)
def remove_mask(request: Request) -> None:
    sprite = request.sprite()
    request.area.reshape(sprite.address, sprite.remade(sprite.image, None))


@operations(37)
def change_palette(request: Request) -> None:
    r, sprite, palette = request.r, request.sprite(), b""
    if r[3] == _READ:
        r[3:6] = (
            sprite.palette_size,
            sprite.palette_size and sprite.address + _PALETTE_OFFSET,
            sprite.mode_word,
        )
        return
    if r[3] != _REMOVE:
        if sprite.mode.format.bits > 8:
            raise SpriteFault.TOO_DEEP_TO_ADD_PALETTE()
        steady = [(first & ~0xFF | 16,) * 2 for first, _ in entries_of(Palette(sprite.mode), sprite.mode)]
        palette = for_sprite(steady, full=r[3] < 0)
    remade = sprite.remade(sprite.image, sprite.mask, palette)
    request.area.replace(sprite.address, remade, SpriteFault.NO_ROOM_FOR_OPERATION)


# Shape


@operations(31, 32, 45, 46, 57, 58)
def insert_or_delete(request: Request) -> None:
    axis = editing.ROWS if request.reason in (31, 32, 57) else editing.COLUMNS
    count = {31: 1, 32: -1, 45: 1, 46: -1}.get(request.reason, request.r[4])
    sprite = request.sprite()
    resized = editing.resized(sprite, axis, request.r[3], count)
    request.area.reshape(sprite.address, resized, SpriteFault.NO_ROOM_TO_INSERT)


@operations(33)
def turn_upside_down(request: Request) -> None:
    editing.turn_upside_down(request.sprite())


@operations(47)
def mirror(request: Request) -> None:
    sprite = request.sprite()
    request.area.reshape(sprite.address, editing.mirrored(sprite))


@operations(35)
def join(request: Request) -> None:
    first, second = request.sprite(), request.sprite(3)
    joined = editing.joined(first, second, editing.ROWS if request.r[4] else editing.COLUMNS)
    request.area.join(first.address, second.address, joined)


@operations(54)
def remove_wastage(request: Request) -> None:
    sprite = request.sprite()
    if sprite.image.wastage:
        request.area.reshape(sprite.address, editing.without_wastage(sprite))


@operations(36)
def set_pointer_shape(request: Request) -> None:
    """The pointer is the host's and keeps its shape, but this still turns it on."""
    request.sprite()
    if not request.r[3] & _LEAVE_POINTER:
        request.machine.mouse.pointer = request.r[3] & _POINTER_NUMBER


# Pixels


@operations(40)
def read_size(request: Request) -> None:
    sprite = request.sprite()
    request.r[3:7] = sprite.width, sprite.height, int(bool(sprite.mask)), sprite.mode_word


@operations(41)
def read_pixel(request: Request) -> None:
    request.r[5:7] = editing.read_pixel(request.sprite(), *request.r[3:5])


@operations(42)
def write_pixel(request: Request) -> None:
    editing.write_pixel(request.sprite(), *request.r[3:7])


@operations(43)
def read_mask(request: Request) -> None:
    request.r[5] = int(editing.is_solid(request.sprite(), *request.r[3:5]))


@operations(44)
def write_mask(request: Request) -> None:
    x, y, solid = request.r[3:6]
    editing.set_solid(request.sprite(), x, y, bool(solid))
