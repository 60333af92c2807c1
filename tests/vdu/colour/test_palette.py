"""The palette, checked step by step against a model of the video chip's sixteen registers."""

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from vdu_streams import byte, speckled

STARTING_COLOURS = {0: [0, 7], 1: [0, 1, 3, 7], 2: range(16), 9: range(16)}
colours = st.tuples(byte, byte, byte)


def standard(number):
    """Both phases."""
    steady = np.array([255 * (number >> gun & 1) for gun in range(3)])
    return [steady, 255 - steady if number >= 8 else steady]


class Registers(RuleBasedStateMachine):
    def __init__(self, mode):
        super().__init__()
        self.mode, self.vdu = mode, speckled(mode)
        self.pixels = self.vdu.pixels
        self.vdu_20_restores_the_defaults()

    def shown(self, phase):
        if self.mode != 13:
            return self.registers[:, phase]
        # A value's top four bits go straight to the guns.
        values = np.arange(256)[:, None]
        own = values >> [4, 5, 7] & [1, 3, 1]
        return self.registers[values[:, 0] % 16, phase] & [0x77, 0x33, 0x77] | own * [0x88, 0x44, 0x88]

    @rule()
    def vdu_20_restores_the_defaults(self):
        self.vdu.write(b"\x14")
        self.border = (0, 0, 0)
        if self.mode == 13:
            levels = [(n & 3) + np.array([n & 4, 0, n >> 1 & 4]) for n in range(16)]
            self.registers = 17 * np.array([[level, level] for level in levels])
        else:
            self.registers = np.array([standard(number) for number in STARTING_COLOURS[self.mode]])

    @rule(logical=byte, number=st.integers(0, 15), unused=colours)
    def a_standard_colour_flashes_from_8_except_among_256(self, logical, number, unused):
        self.vdu.write(bytes([19, logical, number, *unused]))
        self.registers[logical % len(self.registers)] = standard(number % 8 if self.mode == 13 else number)

    @rule(logical=byte, kind=st.sampled_from([16, 17, 18]), top_bit=st.sampled_from([0, 128]), colour=colours)
    def red_green_and_blue_set_both_phases_or_one(self, logical, kind, top_bit, colour):
        self.vdu.write(bytes([19, logical, kind + top_bit, *colour]))
        self.registers[logical % len(self.registers), {16: [0, 1], 17: 0, 18: 1}[kind]] = colour

    @rule(logical=byte, kind=st.just(24) | st.integers(19, 127), colour=colours)
    def other_kinds_leave_the_registers(self, logical, kind, colour):
        self.vdu.write(bytes([19, logical, kind, *colour]))
        self.border = colour if kind == 24 else self.border

    @invariant()
    def frames_show_the_registers_and_the_pixels_stay(self):
        assert np.array_equal(self.vdu.pixels, self.pixels)
        assert np.array_equal(self.vdu.palette, self.shown(0))
        assert self.vdu.colour_map.border == (self.border, self.border)
        for phase, time in enumerate((0, 50)):
            expected = self.shown(phase) @ [0x10000, 0x100, 1]
            assert np.array_equal(self.vdu.display.frame(time, cursor=False)[:4], expected[self.pixels[:4]])


@pytest.mark.parametrize("mode", [*STARTING_COLOURS, 13])
@pytest.mark.hypothesis
def test_the_palette_follows_the_model(mode):
    run_state_machine_as_test(
        lambda: Registers(mode), settings=settings(max_examples=8, stateful_step_count=20)
    )
