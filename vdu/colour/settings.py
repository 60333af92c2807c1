"""The colours that text and graphics are drawn in."""

from vdu.colour.inks import Colour, Ink, make_ink
from vdu.colour.patterns import ALL_FOUR, Patterns
from vdu.raster.modes import Mode

FOREGROUND, BACKGROUND = 0, 1

Inks = tuple[None, Ink, Ink, Ink]
"""By a plot code's low two bits: none, foreground, inverse, background."""

_STORE, _INVERT = 0, 4
_DIRECT = 0x60
"""Added to an action, this picks the colour that OS_SetColour gave."""

_REMEMBERED_INKS = 1024


class ColourSettings:
    """What COLOUR, GCOL and TINT have set, and its values and inks. A pair is foreground, then background."""

    def __init__(self, mode: Mode) -> None:
        self._mode, self._format = mode, mode.format
        self.patterns = Patterns(mode, self._patterns_changed)
        self._direct: list[int | bytes] = [0, 0]
        self._inverse = make_ink(_INVERT, 0, 0, mode)
        self._remembered: dict[tuple[int | bytes, ...], Inks] = {}
        self.restore_defaults()

    def restore_defaults(self) -> None:
        white = self._format.white
        self.text = [white, 0]
        self.text_tints = [255, 0]
        self.graphics = [self._format.highest_colour if self._format.has_tints else white, 0]
        self.graphics_tints = [255, 0]
        self.actions = [0, 0]
        self.text_values = white, 0
        self._choose_inks()

    def set_text(self, colour: int) -> None:
        self.text[colour >> 7] = colour & self._format.highest_colour & 63
        self._choose_text_value(colour >> 7)

    def set_graphics(self, action: int, colour: int) -> None:
        self.actions[colour >> 7] = action
        self.graphics[colour >> 7] = colour & self._format.highest_colour
        self._choose_inks()

    def set_tint(self, which: int, tint: int) -> None:
        """0 and 1 are the text's, and 2 and 3 the graphics'."""
        if which < 2:
            self.text_tints[which] = tint
            if self._format.has_tints:
                self._choose_text_value(which)
        else:
            self.graphics_tints[which - 2] = tint
            self._choose_inks()

    def swap_text(self) -> None:
        self.text.reverse()
        if self._format.has_tints:
            self.text_tints.reverse()
        self.text_values = self.text_values[::-1]

    def set_text_value(self, side: int, value: int) -> None:
        foreground, background = self.text_values
        value &= self._format.all_bits
        self.text_values = (foreground, value) if side else (value, background)

    def set_graphics_value(self, side: int, action: int, value: int | bytes) -> None:
        self.actions[side] = _DIRECT | action & 15
        self._direct[side] = value & self._format.all_bits if isinstance(value, int) else value
        self._choose_inks()

    def _patterns_changed(self) -> None:
        self._remembered.clear()
        self._choose_inks()

    def graphics_colour(self, side: int) -> Colour:
        """What the ink would store, were its action plain."""
        pattern = self.actions[side] >> 4
        if pattern > ALL_FOUR:
            direct = self._direct[side]
            return direct if isinstance(direct, int) else self.patterns.tile_of_words(direct)
        if pattern:
            return self.patterns.tile(pattern)
        return self._format.value(self.graphics[side], self.graphics_tints[side])

    def plain_background(self) -> Ink:
        """The graphics background without its action, as block moves and VDU 127 store it."""
        return make_ink(_STORE, self.graphics_colour(BACKGROUND), 0, self._mode)

    def _choose_text_value(self, side: int) -> None:
        # The starting foreground, 255, brings a full tint of its own.
        colour = self.text[side]
        self.set_text_value(side, self._format.value(colour, colour | self.text_tints[side]))

    def _choose_inks(self) -> None:
        actions, colours, tints, direct = self.actions, self.graphics, self.graphics_tints, self._direct
        key = actions[0], actions[1], colours[0], colours[1], tints[0], tints[1], direct[0], direct[1]
        self.inks = self._remembered.get(key) or self._make_inks(key)

    def _make_inks(self, key: tuple[int | bytes, ...]) -> Inks:
        if len(self._remembered) >= _REMEMBERED_INKS:
            self._remembered.clear()
        foreground, background = self.graphics_colour(FOREGROUND), self.graphics_colour(BACKGROUND)
        inks = self._remembered[key] = (
            None,
            make_ink(self.actions[FOREGROUND], foreground, background, self._mode),
            self._inverse,
            make_ink(self.actions[BACKGROUND], background, foreground, self._mode),
        )
        return inks
