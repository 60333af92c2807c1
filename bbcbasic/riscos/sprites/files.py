"""The reasons that save and load areas and screens. What is loaded may be a sprite file or a PNG."""

import io

from bbcbasic.machine.filing.stamps import PNG, SPRITE
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.screen.mode_selectors import select_like
from bbcbasic.riscos.screen.palettes import screen_palette_for, set_entries
from bbcbasic.riscos.sprites import png
from bbcbasic.riscos.sprites.requests import Operations, Request
from vdu import MODES, SIDES, USUAL_256
from vdu.sprites import Sprite, file_of, first_in_file, sprite_name

operations = Operations()

_REGISTERS = 16


@operations(10)
def load(request: Request) -> None:
    request.area.forbid_change()
    request.area.load(_read_sprites(request))


@operations(11)
def merge(request: Request) -> None:
    request.area.forbid_change()
    request.area.merge(_read_sprites(request))


@operations(12)
def save(request: Request) -> None:
    request.machine.files.save(request.file_name(), request.area.file(), SPRITE)


def _read_sprites(request: Request) -> bytes:
    """A sprite file. A PNG becomes one sprite, called after the file."""
    machine = request.machine
    entry = machine.files.existing_file(request.file_name())
    data = machine.files.read(entry)
    if not data.startswith(png.SIGNATURE):
        return data
    stem = entry.name.replace("/", ".").split(".")[0]
    name = sprite_name(stem.encode("latin-1", "replace"))
    return file_of(png.as_sprite(machine, name, data, request.area.header[0]))


@operations(2)
def save_screen(request: Request) -> None:
    machine, vdu, name = request.machine, request.machine.vdu, request.file_name()
    if name.lower().endswith("png"):
        vdu.save_png(picture := io.BytesIO())
        machine.files.save(name, picture.getvalue(), PNG)
        return
    mode = vdu.destination_mode
    palette = screen_palette_for(machine, mode) if request.r[3] and mode.format.bits <= 8 else b""
    with vdu.painting() as painter:
        sprite = painter.get(sprite_name(b"screendump"), painter.plotter.canvas.window, palette)
    machine.files.save(name, file_of(sprite), SPRITE)


@operations(3)
def load_screen(request: Request) -> None:
    """Change to a mode that shows the file's first sprite, and put that at the bottom left."""
    machine, vdu = request.machine, request.machine.vdu
    data = machine.files.read(machine.files.existing_file(request.file_name()))
    if data.startswith(png.SIGNATURE):
        data = file_of(png.as_screen(data, vdu.display.mode))
    sprite = first_in_file(data)
    _select_mode_for(machine, sprite)
    if sprite.palette_size and sprite.mode.format.bits <= 8:
        count = _REGISTERS if sprite.mode.format is USUAL_256 else sprite.mode.format.all_bits + 1
        set_entries(vdu.colour_map, sprite.palette_entries[:count])
    with vdu.painting() as painter:
        painter.put(sprite, (0, 0), 0)


def _select_mode_for(machine: Machine, sprite: Sprite) -> None:
    """A part of a numbered mode's screen gets that mode. Anything else gets a screen of its own size."""
    size, numbered = (sprite.image.width, sprite.height), MODES.get(sprite.mode.number)
    is_whole = any(size == (mode.width, mode.height) for mode in MODES.values())
    fits = numbered and sprite.width <= numbered.width and sprite.height <= numbered.height
    if numbered and fits and not is_whole and numbered.format is sprite.mode.format:
        machine.vdu.select_mode(numbered.number)
    else:
        width, height = (max(side, SIDES.start) for side in size)
        select_like(machine, sprite.mode._replace(width=width + width % 2, height=height))
