"""GCOL's actions and patterns."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from vdu_streams import after, every_graphics_mode, gcol, shapes, speckled, vdu23

ACTIONS = [
    lambda pixel, ink: ink,
    lambda pixel, ink: pixel | ink,
    lambda pixel, ink: pixel & ink,
    lambda pixel, ink: pixel ^ ink,
    lambda pixel, ink: ~pixel,
    lambda pixel, ink: pixel,
    lambda pixel, ink: pixel & ~ink,
    lambda pixel, ink: pixel | ~ink,
]


@every_graphics_mode
@pytest.mark.parametrize("action", range(16))
@settings(max_examples=4)
@given(st.integers(0, 127), st.integers(0, 3), shapes)
def test_an_action_combines_each_pixel_of_a_shape_with_the_ink(mode, action, colour, background, shape):
    # A sector's spans can overlap, and an action would then be applied twice.
    covered = after(mode, shape).pixels != 0
    once = after(mode, gcol(4, 0), shape).pixels != 0
    assume(once.sum() > 8)
    other = after(mode, gcol(0, 128 + background), b"\x10").pixels
    for pattern in range(6):
        ink = after(mode, vdu23(17, 3, 255), gcol(16 * pattern, 128 + colour), b"\x10").pixels
        vdu = speckled(mode)
        before = vdu.pixels
        vdu.write(gcol(0, 128 + background) + gcol(16 * pattern + action, colour) + shape)
        painted = covered & (ink != other) if action & 8 else covered
        expected = np.where(painted, ACTIONS[action & 7](before, ink) & len(vdu.palette) - 1, before)
        assert np.array_equal(vdu.pixels[once == covered], expected[once == covered])


@pytest.mark.parametrize("change", [vdu23(2, *range(8)), vdu23(12, *range(8)), vdu23(17, 6, 4, 0, 0, 0)])
def test_a_pattern_in_use_follows_its_definition(change):
    fill = gcol(16, 128) + b"\x10"
    late, early = after(9, fill, change, b"\x10").pixels, after(9, change, fill).pixels
    assert np.array_equal(late, early)
    assert not np.array_equal(late, after(9, fill).pixels)
