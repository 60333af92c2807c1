"""The screen statements. Each is only a way of spelling VDU bytes, which it sends in the machine's order."""

from collections.abc import Callable
from operator import and_
from struct import Struct

from bbcbasic.keywords.marks import command, function
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.machine import Machine
from bbcbasic.values import integers, maths, reals

_pack_plot = Struct("<BBHH").pack
_pack_origin = Struct("<BHH").pack
_pack_palette = Struct("<BBi").pack
_ITEMS = {",": ("B", 0xFF), ";": ("H", 0xFFFF), "|": ("B9x", 0xFF)}
"""By the mark after an item of VDU: its bytes, and its mask."""

_SET_GCOL = 0x40743
_SET_TEXT_COLOUR = 0x40761
_DITHER = 0x100
_PALETTE_RGB = 16


class PlotCode:
    """What the drawing statements pass to PLOT."""

    MOVE = 4
    DRAW = 5
    DRAW_OPEN_ENDED = 13
    POINT = 69
    RECTANGLE_FILL = 101
    FILL = 133
    CIRCLE = 149
    CIRCLE_FILL = 157
    MOVE_BLOCK = 189
    COPY_BLOCK = 190
    ELLIPSE = 197
    ELLIPSE_FILL = 205
    BY = -4
    """Added to make the coordinates relative."""


class GraphicsKeywords:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def vdu(self, *codes: int) -> None:
        """The low byte of each number."""
        self._machine.write(bytes([code & 0xFF for code in codes]))

    @command("ON")
    def show_cursor(self) -> None:
        self.vdu(23, 1, 1, *bytes(7))

    @command("OFF")
    def hide_cursor(self) -> None:
        self.vdu(23, 1, 0, *bytes(7))

    @command("WAIT")
    def wait(self) -> None:
        self._machine.wait_for_vsync()

    @command("ORIGIN")
    def origin(self, x: int, y: int) -> None:
        self._machine.write(_pack_origin(29, x & 0xFFFF, y & 0xFFFF))

    @command("COLOUR")
    def colour(self, colour: int) -> None:
        self._machine.write(bytes((17, colour & 0xFF)))

    @command("GCOL")
    def gcol_plain(self, colour: int) -> None:
        self.gcol(0, colour)

    @command("GCOL")
    def gcol(self, action: int, colour: int) -> None:
        self._machine.write(bytes((18, action & 0xFF, colour & 0xFF)))

    @command("TINT")
    def tint(self, which: int, tint: int) -> None:
        self.vdu(23, 17, which, tint, *bytes(6))

    @command("COLOUR TINT")
    def colour_tint(self, colour: int, tint: int) -> None:
        self.colour(colour)
        self.tint(colour >> 7 & 1, tint)

    @command("GCOL TINT")
    def gcol_plain_tint(self, colour: int, tint: int) -> None:
        self.gcol_tint(0, colour, tint)

    @command("GCOL TINT")
    def gcol_tint(self, action: int, colour: int, tint: int) -> None:
        self.gcol(action, colour)
        self.tint(2 + (colour >> 7 & 1), tint)

    @command("COLOUR")
    def colour_rgb(self, red: int, green: int, blue: int) -> None:
        self._machine.swi(_SET_TEXT_COLOUR, Registers([_palette_entry(red, green, blue)]))

    @command("GCOL")
    def gcol_plain_rgb(self, red: int, green: int, blue: int) -> None:
        self.gcol_rgb(0, red, green, blue)

    @command("GCOL")
    def gcol_rgb(self, action: int, red: int, green: int, blue: int) -> None:
        """The action serves as the flags too, so 128 in it means the background."""
        colour = _palette_entry(red, green, blue)
        self._machine.swi(_SET_GCOL, Registers([colour, 0, 0, action | _DITHER, action & 0xFF]))

    @command("COLOUR")
    def palette(self, logical: int, physical: int) -> None:
        self._machine.write(_pack_palette(19, logical & 0xFF, physical))

    @command("COLOUR")
    def palette_rgb(self, logical: int, red: int, green: int, blue: int) -> None:
        self.vdu(19, logical, _PALETTE_RGB, red, green, blue)

    @command("PLOT")
    def plot(self, code: int, x: int, y: int) -> None:
        if 0 <= code <= 255:
            self.plot_to(code, x, y)

    @command("MOVE", given=PlotCode.MOVE)
    @command("DRAW", given=PlotCode.DRAW)
    @command("POINT", given=PlotCode.POINT)
    @command("FILL", given=PlotCode.FILL)
    @command("MOVE BY", given=PlotCode.MOVE + PlotCode.BY)
    @command("DRAW BY", given=PlotCode.DRAW + PlotCode.BY)
    @command("POINT BY", given=PlotCode.POINT + PlotCode.BY)
    @command("FILL BY", given=PlotCode.FILL + PlotCode.BY)
    def plot_to(self, code: int, x: int, y: int) -> None:
        self._machine.write(_pack_plot(25, code, x & 0xFFFF, y & 0xFFFF))

    @command("LINE")
    def line(self, x: int, y: int, to_x: int, to_y: int) -> None:
        self.plot_to(PlotCode.MOVE, x, y)
        self.plot_to(PlotCode.DRAW, to_x, to_y)

    @command("CIRCLE", given=False)
    @command("CIRCLE FILL", given=True)
    def circle(self, filled: bool, x: int, y: int, radius: int) -> None:
        self.plot_to(PlotCode.MOVE, x, y)
        self.plot_to(PlotCode.CIRCLE_FILL if filled else PlotCode.CIRCLE, x + radius, y)

    @command("RECTANGLE", given=False)
    @command("RECTANGLE FILL", given=True)
    def rectangle(self, filled: bool, x: int, y: int, width: int, height: int | None = None) -> None:
        right, top = x + width, y + (width if height is None else height)
        self.plot_to(PlotCode.MOVE, x, y)
        if filled:
            self.plot_to(PlotCode.RECTANGLE_FILL, right, top)
        else:
            for corner in (right, y), (right, top), (x, top), (x, y):
                self.plot_to(PlotCode.DRAW_OPEN_ENDED, *corner)

    @command("RECTANGLE TO", given=False)
    @command("RECTANGLE FILL TO", given=True)
    def square_to(self, filled: bool, x: int, y: int, width: int, to_x: int, to_y: int) -> None:
        self.rectangle_to(filled, x, y, width, width, to_x, to_y)

    @command("RECTANGLE TO", given=False)
    @command("RECTANGLE FILL TO", given=True)
    def rectangle_to(
        self, filled: bool, x: int, y: int, width: int, height: int, to_x: int, to_y: int
    ) -> None:
        """Copy a block of the screen, or with FILL move it."""
        self.plot_to(PlotCode.MOVE, x, y)
        self.plot_to(PlotCode.MOVE, x + width, y + height)
        self.plot_to(PlotCode.MOVE_BLOCK if filled else PlotCode.COPY_BLOCK, to_x, to_y)

    @command("ELLIPSE", given=False)
    @command("ELLIPSE FILL", given=True)
    def ellipse(self, filled: bool, x: int, y: int, a: int, b: int, angle: float | None = None) -> None:
        width, shear, height = (a, 0, b) if angle is None else _sheared(float(a), float(b), angle)
        self.plot_to(PlotCode.MOVE, x, y)
        self.plot_to(PlotCode.MOVE, x + width, y)
        self.plot_to(PlotCode.ELLIPSE_FILL if filled else PlotCode.ELLIPSE, x + shear, y + height)

    @function("POINT(")
    def point_at(self, x: int, y: int) -> int:
        return self._machine.vdu.point(x, y)

    @function("TINT(")
    def tint_at(self, x: int, y: int) -> int:
        return self._machine.vdu.tint(x, y)


def vdu_sender(machine: Machine, marks: str) -> Callable[..., None]:
    """A function that sends some items of VDU, each as the mark that follows it says."""
    formats, masks = zip(*[_ITEMS[mark] for mark in marks], strict=True)
    pack = Struct("<" + "".join(formats)).pack

    def send(*items: int) -> None:
        machine.write(pack(*map(and_, items, masks)))

    return send


def _palette_entry(red: int, green: int, blue: int) -> int:
    return integers.wrap((blue & 0xFF) << 24 | (green & 0xFF) << 16 | (red & 0xFF) << 8)


def _sheared(a: float, b: float, angle: float) -> tuple[int, int, int]:
    """A turned ellipse as PLOT wants it: half its width through the centre, and the offset of its top."""
    times = reals.multiply
    sine, cosine = maths.sin(angle), maths.cos(angle)
    rise, run = times(a, sine), times(b, cosine)
    height = maths.sqr(reals.add(times(run, run), times(rise, rise)))
    width = reals.divide(times(a, b), height)
    shear = reals.divide(times(times(reals.subtract(times(a, a), times(b, b)), sine), cosine), height)
    return reals.to_integer(width), reals.to_integer(shear), reals.to_integer(height)
