"""The graphics cursor and its history, checked step by step against a model."""

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from vdu_streams import EOR, POINT, RECTANGLE, every_graphics_mode, gcol, origin, plot

from vdu import Vdu

RELATIVE = -4
offsets = st.integers(-7, 7) | st.integers(-300, 300)


class CursorHistory(RuleBasedStateMachine):
    """The cursor is kept in units from the origin, and the last three points in pixels."""

    def __init__(self, mode):
        super().__init__()
        self.vdu = Vdu(mode)
        self.pixel = np.array([1 << self.vdu.display.mode.x_shift, 1 << self.vdu.display.mode.y_shift])
        self.flipped = np.zeros(self.vdu.pixels.shape[::-1], bool)
        self.vdu.write(gcol(EOR, 1))
        self.vdu_26_forgets_everything()
        self.a_new_origin_keeps_the_pixel_and_drops_the_fraction(641, 511)
        self.an_absolute_plot_counts_from_the_origin(POINT, 0, 0)

    def arrive(self, code, units):
        self.units = units
        self.points = [*self.points[1:], (units + self.origin) // self.pixel]
        if code in (POINT, RECTANGLE):
            corners = self.points[-1 if code == POINT else -2 :]
            (left, bottom), (right, top) = np.min(corners, 0).clip(0), (np.max(corners, 0) + 1).clip(0)
            self.flipped[left:right, bottom:top] ^= True

    # Every kind of plot but the line fills, with no ink; and two with ink.
    codes = st.sampled_from([POINT, RECTANGLE]) | st.sampled_from(
        [code for code in range(4, 256, 8) if code not in (76, 92, 108, 124)]
    )

    @rule(code=codes, x=offsets, y=offsets)
    def an_absolute_plot_counts_from_the_origin(self, code, x, y):
        self.vdu.write(plot(code, x, y))
        self.arrive(code, np.array([x, y]))

    @rule(code=codes, x=offsets, y=offsets, times=st.integers(1, 4))
    def relative_plots_add_up_their_fractions_of_a_pixel(self, code, x, y, times):
        for _ in range(times):
            self.vdu.write(plot(code + RELATIVE, x, y))
            self.arrive(code, self.units + np.array([x, y]))

    @rule(x=st.integers(-50, 1300), y=st.integers(-50, 1100))
    def a_new_origin_keeps_the_pixel_and_drops_the_fraction(self, x, y):
        self.vdu.write(origin(x, y))
        self.origin = np.array([x, y])
        self.units = self.points[-1] * self.pixel - self.origin

    @rule()
    def a_character_moves_only_the_newest_point(self):
        self.vdu.write(bytes([23, 16, 64, *bytes(7)]) + b"\x05 \x04")
        self.points[-1] = self.points[-1] + [8, 0]
        self.units = self.points[-1] * self.pixel - self.origin

    @rule()
    def vdu_26_forgets_everything(self):
        self.vdu.write(b"\x1a")
        self.origin = self.units = np.zeros(2, int)
        self.points = [self.origin] * 3

    @invariant()
    def the_variables_and_pixels_are_the_models(self):
        variables = self.vdu.variables()
        assert [variables[n] for n in range(136, 146)] == [*self.origin, *self.units, *np.ravel(self.points)]
        assert self.vdu.last_points == (*self.points[1] * self.pixel - self.origin, *self.units)
        assert np.array_equal(self.vdu.pixels[::-1].T != 0, self.flipped)


@every_graphics_mode
@pytest.mark.hypothesis
def test_plots_follow_the_model(mode):
    run_state_machine_as_test(
        lambda: CursorHistory(mode), settings=settings(max_examples=8, stateful_step_count=20)
    )
