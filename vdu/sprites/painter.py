"""Plotting sprites in the graphics window, and getting them from it."""

import numpy as np

from vdu.colour.inks import Colour, keep_and_flip, make_ink
from vdu.colour.settings import BACKGROUND, FOREGROUND, ColourSettings
from vdu.graphics.canvas import Point, Rectangle
from vdu.graphics.plotter import Plotter
from vdu.raster.formats import HIGH_COLOUR, DeepFormat, Mask, PixelFormat, Pixels
from vdu.sprites.bitmap import Bitmap, pack, unpack
from vdu.sprites.editing import from_pixels
from vdu.sprites.errors import SpriteFault
from vdu.sprites.mappings import Mapping, Sampling, Scaling
from vdu.sprites.sprite import MOST_PIXELS, Sprite, encode, word_of_mode
from vdu.text.font import bits_of

USE_MASK = 8
"""Without this in its action, a plot takes no notice of the mask."""


class SpritePainter:
    """What draws sprites on one raster. Points are in pixels, and are for a sprite's bottom left corner."""

    def __init__(self, plotter: Plotter, colours: ColourSettings) -> None:
        self.plotter, self._canvas, self._colours = plotter, plotter.canvas, colours
        self._mode = plotter.canvas.raster.mode
        self._format = self._mode.format

    def __enter__(self) -> "SpritePainter":
        self._canvas.raster.load()
        return self

    def __exit__(self, *error: object) -> None:
        self._canvas.raster.store()

    def put(self, sprite: Sprite, point: Point, action: int) -> None:
        """Lay a sprite's bits on the raster's, whatever their depths."""
        if laid := self._lay(sprite, point, masked=bool(action & USE_MASK)):
            area, pixels, changing = laid
            self._combine(area, pixels, action, changing)

    def put_mask(self, sprite: Sprite, point: Point) -> None:
        """Paint with the background's ink, where `put` would draw through the mask."""
        if laid := self._lay(sprite, point, masked=True):
            area, _, changing = laid
            before = self._canvas.pixels(area).copy()
            self._canvas.fill(self._colours.inks[3], area)
            if changing is not None:
                self._combine(area, before, 0, ~changing)

    def put_mapped(self, sprite: Sprite, mapping: Mapping, action: int, table: Pixels | None = None) -> None:
        """Plot pixel by pixel. The table has a value for each of the sprite's, or of 32K colours."""
        source, target = sprite.mode.format, self._format
        if table is None and source.bits != target.bits and min(source.bits, target.bits) <= 8:
            raise SpriteFault.BAD_TABLE(
                "The sprite's depth is not the screen's: see ColourTrans_GenerateTable."
            )
        if (
            table is None
            and source.bits == target.bits
            and isinstance(mapping, Scaling)
            and mapping.keeps_size
        ):
            self.put(sprite, self.plotter.to_pixels(mapping.x, mapping.y), action)
        elif sampling := mapping.sampling(sprite, self.plotter):
            pixels = _translate(sprite.image.sample(sampling.rows, sampling.columns), source, target, table)
            solid = _solid(sprite.mask if action & USE_MASK else None, sampling)
            changing = None if solid is None else solid * target.dtype.type(target.all_bits)
            self._combine(sampling.area, pixels, action, changing)

    def put_mapped_mask(self, sprite: Sprite, mapping: Mapping) -> None:
        self._paint_mask(BACKGROUND, sprite, mapping)

    def put_character(self, rows: bytes, mapping: Mapping) -> None:
        """Paint a character's eight rows with the foreground's ink."""
        shape = bits_of(rows).reshape(8, 8).view(np.uint8)
        self._paint_mask(FOREGROUND, Sprite(memoryview(from_pixels(b"", 0, shape, shape))), mapping)

    def _paint_mask(self, side: int, sprite: Sprite, mapping: Mapping) -> None:
        if sampling := mapping.sampling(sprite, self.plotter):
            colour, other = self._colours.graphics_colour(side), self._colours.graphics_colour(1 - side)
            if isinstance(mapping, Scaling) and not isinstance(colour, int):
                colour = np.roll(colour, -1, axis=1)  # The machine's scaler is a pixel out in a pattern.
            ink = make_ink(self._colours.actions[side], colour, other, self._mode)
            ink.block(self._canvas.raster, *self._canvas.slices(sampling.area), _solid(sprite.mask, sampling))

    def get(self, name: bytes, area: Rectangle, palette: bytes = b"") -> bytes:
        """A sprite of an area. What is outside the graphics window arrives as background."""
        mode, canvas, word = self._mode, self._canvas, word_of_mode(self._mode)
        width, height = area.right - area.left + 1, area.top - area.bottom + 1
        if width * height * mode.copies > MOST_PIXELS:
            raise SpriteFault.NO_ROOM_TO_CREATE()
        # The old format is whole words of the screen, with whatever they hold on either side.
        in_word = 32 // (mode.format.bits * mode.copies)
        wastage = 0 if word >> 8 else area.left % in_word
        words = area._replace(left=area.left - wastage, right=area.right + -(wastage + width) % in_word)
        pixels = np.zeros((height, words.right - words.left + 1), mode.format.dtype)

        def part(inside: Rectangle) -> Pixels:
            left, bottom, right, top = inside.moved(-words.left, -words.bottom)
            return pixels[height - 1 - top : height - bottom, left : right + 1]

        if on_raster := words.overlap(canvas.whole):
            part(on_raster)[:] = canvas.pixels(on_raster)
        part(area)[:] = self._background(area)
        if visible := area.overlap(canvas.window):
            part(visible)[:] = canvas.pixels(visible)
        rows = pack(pixels.repeat(mode.copies, axis=1), mode.format.bits)
        return encode(
            name, word, palette, Bitmap(rows, mode.format.bits, width * mode.copies, wastage * mode.copies)
        )

    def _background(self, area: Rectangle) -> Colour:
        colour = self._colours.graphics_colour(BACKGROUND)
        if isinstance(colour, int):
            return colour
        lines = self._canvas.last_line - np.arange(area.top, area.bottom - 1, -1)
        tiled: Pixels = colour[lines[:, None] % 8, np.arange(area.left, area.right + 1) % colour.shape[1]]
        return tiled

    def _lay(
        self, sprite: Sprite, point: Point, *, masked: bool
    ) -> tuple[Rectangle, Pixels, Pixels | None] | None:
        """The visible area that a sprite's bits cover, the values they make there, and which bits count."""
        (left, bottom), image, bits, copies = point, sprite.image, self._format.bits, self._mode.copies
        width, top = -(-image.width * image.bits // (bits * copies)), bottom + sprite.height - 1
        area = Rectangle(left, bottom, left + width - 1, top).overlap(self._canvas.window)
        if not area:
            return None
        lines = slice(top - area.top, top - area.bottom + 1)
        columns = slice((area.left - left) * copies, (area.right - left) * copies + 1, copies)
        if image.bits == bits:
            return area, *sprite.part(lines, columns, masked=masked)
        return area, *_regrouped(sprite, bits, lines, columns, masked)

    def _combine(self, area: Rectangle, pixels: Pixels, action: int, changing: Pixels | None) -> None:
        """Obey a GCOL action, with the pixels as its colour, in the bits that are set in `changing`."""
        there = self._canvas.pixels(area)
        if action & 7:
            keep, flip = keep_and_flip(action, pixels, self._format.all_bits)
            pixels = there & keep ^ flip
        if changing is None:
            there[:] = pixels
        else:
            there ^= (there ^ pixels) & changing


def _regrouped(
    sprite: Sprite, bits: int, lines: slice, columns: slice, masked: bool
) -> tuple[Pixels, Pixels]:
    """`Sprite.part`, read as if it had another depth. The last column may be incomplete."""
    depth = sprite.image.bits
    first, skipped = divmod(columns.start * bits, depth)
    stop = min(-(-columns.stop * bits // depth), sprite.image.width)

    def regroup(pixels: Pixels) -> Pixels:
        stream = unpack(Bitmap.of(pixels, depth).rows, bits)
        return stream[:, skipped // bits :][:, : columns.stop - columns.start : columns.step]

    pixels, solid = sprite.part(lines, slice(first, stop), masked=masked)
    return regroup(pixels), regroup(np.full_like(pixels, (1 << depth) - 1) if solid is None else solid)


def _solid(mask: Bitmap | None, sampling: Sampling) -> Mask | None:
    if not mask:
        return sampling.covered
    solid: Mask = mask.sample(sampling.rows, sampling.columns) & 1 == 1
    return solid if sampling.covered is None else solid & sampling.covered


def _translate(pixels: Pixels, source: PixelFormat, target: PixelFormat, table: Pixels | None) -> Pixels:
    if isinstance(source, DeepFormat) and source is not target:
        deep = target if isinstance(target, DeepFormat) else HIGH_COLOUR
        pixels = deep.join(*source.split(pixels.astype(np.uint32)))
    if table is not None:
        pixels = (table & np.uint32(target.all_bits)).take(pixels.astype(np.intp))
    return pixels.astype(target.dtype, copy=False)
