"""Where VDU 5 puts characters, checked step by step against a model."""

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from vdu_streams import EOR, MOVE, after, gcol, graphics_window, plot, tab, vdu23

LEFT, BOTTOM, NO_ADVANCE, NO_WRAP = 100, 90, 32, 64
FOREGROUND, BACKGROUND = 3, 4
sizes = st.sampled_from([13, 8, 5]) | st.integers(1, 20)


class Lettering(RuleBasedStateMachine):
    """Places are pixels across and down from the window's top left. A direction is an axis and a sign."""

    def __init__(self, flags):
        super().__init__()
        self.vdu = after(9, vdu23(16, flags), gcol(EOR, FOREGROUND), gcol(EOR, 128 + BACKGROUND), b"\x05")
        across, down = (0, -1 if flags & 2 else 1), (1, -1 if flags & 4 else 1)
        self.along, self.onward = (down, across) if flags & 8 else (across, down)
        self.flags, self.size, self.spacing = flags, (8, 8), (8, 8)
        self.text_cursor = self.vdu.pos, self.vdu.vpos

    @initialize(width=st.integers(20, 50), height=st.integers(20, 50))
    def a_small_window_keeps_the_cursor_near_an_edge(self, width, height):
        self.room, self.top = (width, height), BOTTOM + height - 1
        self.picture = np.zeros((height, width), int)
        self.vdu.write(graphics_window(4 * LEFT, 4 * BOTTOM, 4 * (LEFT + width - 1), 4 * self.top))
        self.move(0, 0)

    def is_inside(self, place):
        return all(0 <= at < room for at, room in zip(place, self.room, strict=True))

    def start(self, axis, sign):
        self.place[axis] = 0 if sign > 0 else self.room[axis] - self.size[axis]

    def step(self, direction, way):
        axis, sign = direction[0], direction[1] * way
        was_inside = self.is_inside(self.place)
        self.place[axis] += sign * self.spacing[axis]
        if was_inside and not self.is_inside(self.place) and not self.flags & NO_WRAP:
            self.start(axis, sign)
            if direction == self.along:
                self.step(self.onward, way)

    def cell(self):
        """The visible pixels of the character at the cursor, each with its row and column in the glyph."""
        (x, y), (width, height) = self.place, self.size
        for i, j in np.ndindex(width, height):
            if self.is_inside((x + i, y + j)):
                yield (y + j, x + i), 8 * j // height, (8 * i + 7) // width

    @rule(x=st.integers(-9, 55), y=st.integers(-9, 55))
    def move(self, x, y):
        self.vdu.write(plot(MOVE, 4 * (LEFT + x), 4 * (self.top - y)))
        self.place = [x, y]

    @rule(text=st.lists(st.integers(33, 126), min_size=1, max_size=8))
    def only_a_characters_set_bits_are_plotted(self, text):
        self.vdu.write(bytes(text))
        for code in text:
            glyph = self.vdu.definition(code)
            for pixel, row, column in self.cell():
                self.picture[pixel] ^= FOREGROUND * (glyph[row] >> 7 - column & 1)
            if not self.flags & NO_ADVANCE:
                self.step(self.along, 1)

    @rule(code=st.sampled_from([8, 9, 10, 11]), times=st.sampled_from([1, 7]))
    def steps_go_by_the_spacing_and_wrap_only_from_inside(self, code, times):
        self.vdu.write(bytes([code] * times))
        for _ in range(times):
            self.step(self.along if code < 10 else self.onward, 1 if code in (9, 10) else -1)

    @rule()
    def delete_steps_back_and_stores_the_background(self):
        self.vdu.write(b"\x7f")
        if not self.flags & NO_ADVANCE:
            self.step(self.along, -1)
        for pixel, _, _ in self.cell():
            self.picture[pixel] = BACKGROUND

    @rule(code=st.sampled_from([12, 13, 30]))
    def return_home_and_clear(self, code):
        self.vdu.write(bytes([code]))
        self.start(*self.along)
        if code != 13:
            self.start(*self.onward)
        if code == 12:
            self.picture ^= BACKGROUND

    @rule(pos=st.integers(0, 7), vpos=st.integers(0, 7))
    def tab_counts_spacings_from_home_with_no_limit(self, pos, vpos):
        self.vdu.write(tab(pos, vpos))
        for (axis, sign), count in (self.along, pos), (self.onward, vpos):
            self.start(axis, sign)
            self.place[axis] += sign * count * self.spacing[axis]

    @rule(which=st.sampled_from([2, 4, 6]), width=sizes, height=sizes)
    def size_and_spacing_are_set_apart(self, which, width, height):
        self.vdu.write(vdu23(17, 7, which, width, 0, height, 0))
        self.size = (width, height) if which & 2 else self.size
        self.spacing = (width, height) if which & 4 else self.spacing
        self.move(3, 3)
        self.only_a_characters_set_bits_are_plotted(b"R")

    @invariant()
    def the_screen_is_the_model(self):
        (x, y), (width, height) = self.place, self.room
        assert self.vdu.last_points[2:] == (4 * (LEFT + x), 4 * (self.top - y))
        assert np.array_equal(self.vdu.pixels[255 - self.top :, LEFT:][:height, :width], self.picture)
        assert (self.vdu.pos, self.vdu.vpos) == self.text_cursor


@pytest.mark.parametrize("flags", [*range(0, 16, 2), NO_ADVANCE, NO_WRAP])
@pytest.mark.hypothesis
def test_characters_follow_the_model(flags):
    run_state_machine_as_test(
        lambda: Lettering(flags), settings=settings(max_examples=8, stateful_step_count=25)
    )
