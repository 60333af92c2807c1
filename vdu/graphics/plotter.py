"""The graphics cursor, origin and window, and what each PLOT code draws."""

from collections.abc import Callable

from vdu.colour.inks import Ink
from vdu.colour.patterns import Dots
from vdu.colour.settings import BACKGROUND, FOREGROUND, ColourSettings
from vdu.graphics.arcs import Sweep
from vdu.graphics.canvas import Canvas, Point, Rectangle
from vdu.graphics.circles import Circle, draw_circle, size_through
from vdu.graphics.ellipses import draw_ellipse
from vdu.graphics.fills import copy_block, fillable_run, flood
from vdu.graphics.lines import DOTTED, draw_line
from vdu.graphics.polygons import fill_polygon
from vdu.raster.pixels import Raster

# A plot code's low two bits choose the ink, the next makes it absolute, and the rest choose the shape.
_ABSOLUTE, _SHAPE = 4, 0xF8
_POINT, _TRIANGLE, _RECTANGLE, _PARALLELOGRAM, _FLOOD_OVER, _FLOOD_UP_TO = 64, 80, 96, 112, 128, 136
_CIRCLE, _DISC, _ARC, _SEGMENT, _SECTOR, _BLOCK, _ELLIPSE, _FILLED_ELLIPSE = range(144, 208, 8)
_LINE_FILLS = {
    # the colour looked for, whether the fill goes over it or up to it, whether it goes left as well as right
    72: (BACKGROUND, True, True),
    88: (BACKGROUND, False, False),
    104: (FOREGROUND, False, True),
    120: (FOREGROUND, True, False),
}
_SWEEPS = {_ARC: Sweep.arc, _SEGMENT: Sweep.segment, _SECTOR: Sweep.sector}
_OUTLINE_FONT, _SPRITE = 208, 232


def wrap(number: int) -> int:
    """As a 32-bit register holds it."""
    return (number + 2**31) % 2**32 - 2**31


class Plotter:
    """What obeys PLOT. The last three points plotted are `oldest`, `previous` and `cursor`, in pixels."""

    def __init__(
        self,
        raster: Raster,
        colours: ColourSettings,
        on_drawing: Callable[[], object],
        on_unsupported: Callable[[str], object],
        plot_sprite: Callable[[int], None],
    ) -> None:
        self._raster, self._colours = raster, colours
        self._on_drawing = on_drawing
        self._shapes: dict[int, Callable[[Ink, int], object]] = {
            _TRIANGLE: self._triangle,
            _RECTANGLE: self._rectangle,
            _PARALLELOGRAM: self._parallelogram,
            _BLOCK: self._block,
            _OUTLINE_FONT: lambda ink, code: on_unsupported("PLOT 208 to 215 (outline fonts)"),
            _SPRITE: lambda ink, code: plot_sprite(code),
            **dict.fromkeys((_FLOOD_OVER, _FLOOD_UP_TO), self._flood),
            **dict.fromkeys((_CIRCLE, _DISC), self._circle),
            **dict.fromkeys(_SWEEPS, self._sweep),
            **dict.fromkeys((_ELLIPSE, _FILLED_ELLIPSE), self._ellipse),
        }
        mode = raster.mode
        self._x_shift, self._y_shift, self._aspect = mode.x_shift, mode.y_shift, mode.aspect
        self._text_only, self._format = mode.text_only, mode.format
        self._has_drawn = False
        self.canvas = Canvas(raster)
        self.dots = Dots()
        self.restore_window()

    # Coordinates

    @property
    def origin(self) -> Point:
        return self._origin_x, self._origin_y

    def to_pixels(self, x: int, y: int) -> Point:
        return x + self._origin_x >> self._x_shift, y + self._origin_y >> self._y_shift

    def to_units(self, x: int, y: int) -> Point:
        return wrap((x << self._x_shift) - self._origin_x), wrap((y << self._y_shift) - self._origin_y)

    def place_cursor(self, x: int, y: int) -> None:
        """Move to a pixel without plotting. The cursor loses any fraction of a pixel that it had."""
        self.cursor: Point = x, y
        self.x, self.y = self.to_units(x, y)

    def set_origin(self, x: int, y: int) -> None:
        self._origin_x, self._origin_y = x, y
        self.place_cursor(*self.cursor)

    def set_pattern_origin(self, x: int, y: int) -> None:
        self._colours.patterns.set_origin(*self.to_pixels(x, y))

    def set_window(self, left: int, bottom: int, right: int, top: int) -> None:
        window = Rectangle(*self.to_pixels(left, bottom), *self.to_pixels(right, top))
        if window.overlap(self.canvas.whole) == window:
            self.canvas.window = window

    def restore_window(self) -> None:
        self.canvas.window = self.canvas.whole
        self.oldest = self.previous = self.cursor = (0, 0)
        self.set_origin(0, 0)

    # Reading

    def point(self, x: int, y: int, *, tint: bool = False) -> int:
        """The colour at a place, or its tint. Outside the window they are -1 and 0."""
        x = x + self._origin_x >> self._x_shift
        y = y + self._origin_y >> self._y_shift
        canvas = self.canvas
        left, bottom, right, top = canvas.window
        if not (left <= x <= right and bottom <= y <= top) or self._text_only:
            return 0 if tint else -1
        value = self._raster.values[(canvas.last_line - y) * canvas.stride + x]
        return self._format.tint(value) if tint else self._format.colour(value)

    # Drawing

    def _start_drawing(self) -> bool:
        """Say that drawing has been asked for, and whether this mode allows it."""
        self._on_drawing()
        self._has_drawn = not self._text_only
        return self._has_drawn

    def clear(self) -> None:
        if self._start_drawing():
            self.canvas.fill(self._colours.inks[3], self.canvas.window)

    def plot(self, code: int, x: int, y: int) -> None:
        """Points and moves are most of what programs plot, so those take no further calls."""
        if not (self._has_drawn or self._start_drawing()):
            return
        if not code & _ABSOLUTE:
            x, y = wrap(self.x + x), wrap(self.y + y)
        self.x, self.y = x, y
        x = x + self._origin_x >> self._x_shift
        y = y + self._origin_y >> self._y_shift
        self.oldest, self.previous, self.cursor = self.previous, self.cursor, (x, y)

        ink, shape, canvas = self._colours.inks[code & 3], code & _SHAPE, self.canvas
        if shape == _POINT:
            left, bottom, right, top = canvas.window
            if ink and left <= x <= right and bottom <= y <= top:
                ink.point(self._raster, (canvas.last_line - y) * canvas.stride + x)
        elif shape < _POINT:
            if ink or code & DOTTED:
                draw_line(canvas, ink, self.previous, self.cursor, code, self.dots)
        elif shape in _LINE_FILLS:
            self._line_fill(ink, *_LINE_FILLS[shape])
        elif ink and shape in self._shapes:
            self._shapes[shape](ink, code)

    def _triangle(self, ink: Ink, code: int) -> None:
        fill_polygon(self.canvas, ink, self.oldest, self.previous, self.cursor)

    def _rectangle(self, ink: Ink, code: int) -> None:
        self.canvas.fill(ink, Rectangle.between(self.previous, self.cursor))

    def _parallelogram(self, ink: Ink, code: int) -> None:
        a, b, c = self.oldest, self.previous, self.cursor
        fill_polygon(self.canvas, ink, a, b, c, (a[0] + c[0] - b[0], a[1] + c[1] - b[1]))

    def _circle(self, ink: Ink, code: int) -> None:
        size = size_through(self.previous, self.cursor, self._aspect)
        draw_circle(self.canvas, ink, self.previous, size, self._aspect, code >= _DISC)

    def _sweep(self, ink: Ink, code: int) -> None:
        centre = self.oldest
        circle = Circle(size_through(centre, self.previous, self._aspect), self._aspect)
        start, end = ((x - centre[0], y - centre[1]) for x, y in (self.previous, self.cursor))
        rows = circle.visible_rows(self.canvas, centre)
        self.canvas.spans(ink, _SWEEPS[code & _SHAPE](Sweep(circle, start, end), rows), centre)

    def _ellipse(self, ink: Ink, code: int) -> None:
        draw_ellipse(self.canvas, ink, self.oldest, self.previous, self.cursor, code >= _FILLED_ELLIPSE)

    def _block(self, ink: Ink, code: int) -> None:
        source = Rectangle.between(self.oldest, self.previous)
        copy_block(self.canvas, self._colours.plain_background(), source, self.cursor, move=code & 3 == 1)

    def _flood(self, ink: Ink, code: int) -> None:
        over = code < _FLOOD_UP_TO
        colour = self._colours.graphics_colour(BACKGROUND if over else FOREGROUND)
        flood(self.canvas, ink, self.cursor, colour, over=over)

    def _line_fill(self, ink: Ink | None, side: int, over: bool, both_ways: bool) -> None:
        """Leaves the ends as the last two points, which is how programs measure a run, with no ink."""
        x, y = self.cursor
        run = fillable_run(self.canvas, self.cursor, self._colours.graphics_colour(side), over=over)
        if run:
            left, right = run[0] if both_ways else x, run[1]
            if ink:
                self.canvas.spans(ink, [(y, left, right)])
            self.previous = left, y
            self.place_cursor(right, y)
        elif both_ways:
            self.previous = x, y - 1
        else:
            self.previous = x, y
            self.place_cursor(x - 1, y)
