"""Where the drivers' output goes: to the screen, or into a sprite."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from vdu.context import Context
from vdu.raster.formats import FORMATS
from vdu.raster.modes import Mode
from vdu.raster.pixels import MirroredRaster, Raster
from vdu.sprites.area import SpriteArea
from vdu.sprites.bitmap import Bitmap
from vdu.sprites.editing import without_wastage
from vdu.sprites.errors import SpriteError, SpriteFault
from vdu.sprites.sprite import Sprite, new_format_word

NO_SAVE_AREA, OWN_SAVE_AREA = 0, 1
_MOST_SAVED = 64


class Destination(NamedTuple):
    """A sprite's image or its mask, or with no area the screen."""

    area: SpriteArea | None = None
    address: int = 0
    is_mask: bool = False
    save_area: int = OWN_SAVE_AREA
    """A key, under which the windows, cursors and colours are kept when output goes elsewhere."""

    @property
    def sprite(self) -> Sprite | None:
        """None also if a program has damaged it since output was switched."""
        with suppress(SpriteError):
            return self.area.sprite(self.address) if self.area else None
        return None

    @property
    def start(self) -> int:
        """The address of the sprite's pixels that are drawn on."""
        sprite = self.sprite
        return self.address + sprite.offset_of(_bitmap_of(sprite, self.is_mask)) if sprite else 0


class Output:
    """The present destination, its context, and the contexts that were saved on leaving others."""

    def __init__(self, make_context: Callable[[Raster], Context]) -> None:
        self._make_context = make_context
        self._saved: dict[int, Context] = {}

    def reset(self, screen: Context) -> None:
        """After a change of mode."""
        self.screen = self.context = screen
        self.destination = Destination()

    def switch(self, destination: Destination, *, resume: bool) -> None:
        """With `resume`, take up the context in the destination's save area, if that suits it."""
        leaving = self.destination.save_area
        if leaving != NO_SAVE_AREA:
            self._saved.pop(leaving, None)
            self._saved[leaving] = self.context
        if len(self._saved) > _MOST_SAVED:
            del self._saved[next(key for key in self._saved if key != OWN_SAVE_AREA)]
        saved = self._saved.get(destination.save_area) if resume else None
        if destination.area:
            self.context = self._in_sprite(destination.area, destination, saved)
        else:
            self.context = self.screen = self._on_screen(saved)
        self.destination = destination

    def forbid_change(self, start: int, stop: int) -> None:
        if self.destination.area and start <= self.destination.address < stop:
            raise SpriteFault.IS_DESTINATION()

    def follow(self, area: SpriteArea, start: int, stop: int, distance: int) -> None:
        destination = self.destination
        if destination.area and destination.area.address == area.address:
            address = destination.address + distance * (start <= destination.address < stop)
            mode, memory = _canvas_of(area.sprite(address), destination.is_mask)
            if len(memory) != self.context.mode.row_bytes * self.context.mode.height:
                raise SpriteFault.DAMAGED(
                    f"The sprite being drawn in has become {mode.width} by {mode.height}."
                )
            self.context.raster.move_to(memory)
            self.destination = destination._replace(address=address)

    def _on_screen(self, saved: Context | None) -> Context:
        if self.screen.mode.teletext:  # Its context holds the page itself.
            return self.screen
        raster = self.screen.raster
        return saved if saved and saved.raster is raster else self._make_context(raster)

    def _in_sprite(self, area: SpriteArea, destination: Destination, saved: Context | None) -> Context:
        if area.sprite(destination.address).image.wastage:
            area.reshape(destination.address, without_wastage(area.sprite(destination.address)))
        mode, memory = _canvas_of(area.sprite(destination.address), destination.is_mask)
        if saved and saved.mode == mode and not saved.is_screen:
            saved.raster.move_to(memory)
            return saved
        is_packed = mode.format.bits < 8 or mode.copies > 1
        return self._make_context(MirroredRaster(mode, memory) if is_packed else Raster(mode, memory))


def _bitmap_of(sprite: Sprite, is_mask: bool) -> Bitmap:
    """With no mask, the image stands in."""
    return sprite.mask if is_mask and sprite.mask else sprite.image


def _canvas_of(sprite: Sprite, is_mask: bool) -> tuple[Mode, memoryview]:
    """A mode for a sprite's image or its mask, and their bytes."""
    bitmap = _bitmap_of(sprite, is_mask)
    mode = sprite.mode._replace(width=sprite.width, height=sprite.height)
    if bitmap.bits != mode.format.bits:
        mode = mode._replace(number=new_format_word(mode, 1), format=FORMATS[1])
    if bitmap.rows.shape[1] != mode.row_bytes or (sprite.address | sprite.offset_of(bitmap)) % 4:
        raise SpriteFault.DAMAGED("The sprite's rows are not whole words of whole pixels.")
    return mode, bitmap.rows.ravel().data
