"""What must hold of any sprite, at any depth."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from vdu_streams import MOVE, boxes, commands, gcol, graphics_window, inks, plot, shapes, vdu23

from vdu import FORMATS, MODES, Destination, Rectangle, Vdu, custom_mode
from vdu.sprites import Edges, Scaling, Sprite, Transform, editing, word_of_mode

few = settings(max_examples=60)
NAME = b"s".ljust(12, b"\0")
DEEP = [custom_mode(320, 256, FORMATS[bits])._replace(x_shift=2, y_shift=2) for bits in (16, 32)]
PLAIN = [MODES[number] for number in (9, 0, 1, 13)] + DEEP
DOUBLED = [MODES[number] for number in (2, 4, 5, 10)]

modes = st.sampled_from(PLAIN + DOUBLED)
areas = boxes(160, 256).map(lambda box: Rectangle(*box))
points = st.tuples(st.integers(-40, 150), st.integers(-40, 250))
sizes = st.tuples(st.integers(1, 45), st.integers(1, 45))
actions = st.integers(0, 7)


def screen(mode, seed=None):
    vdu = Vdu()
    vdu.select_mode(mode)
    if seed is not None:
        vdu.memory.write(0, np.random.default_rng(seed).bytes(mode.bank_bytes))
    return vdu


def noise(mode, size, seed=2):
    return np.random.default_rng(seed).integers(0, 2**mode.format.bits, size[::-1], mode.format.dtype)


def sprite_of(mode, pixels, solid=None):
    return Sprite(memoryview(bytearray(editing.from_pixels(NAME, word_of_mode(mode), pixels, solid))))


def part(vdu, area):
    return vdu.pixels[::-1][area.bottom : area.top + 1, area.left : area.right + 1]


def set_window(vdu, area):
    mode = vdu.display.mode
    shifts = (mode.x_shift, mode.y_shift) * 2
    vdu.write(graphics_window(*(edge << shift for edge, shift in zip(area, shifts, strict=True))))


@few
@given(modes, areas)
def test_get_then_put_is_the_identity(mode, area):
    source, copy = screen(mode, 1), screen(mode)
    with source.painting() as painter:
        sprite = Sprite(memoryview(painter.get(NAME, area)))
    with copy.painting() as painter:
        painter.put(sprite, area[:2], 0)
    assert np.array_equal(part(copy, area), part(source, area))
    assert np.count_nonzero(copy.pixels) == np.count_nonzero(part(source, area))


@few
@given(modes, sizes, points, areas, actions)
def test_clipping_equals_masking(mode, size, point, window, action):
    pixels, (width, height), (left, bottom) = noise(mode, size), size, point
    solid = [[window.contains(left + x, bottom + y) for x in range(width)] for y in reversed(range(height))]
    clipped, masked = screen(mode, 1), screen(mode, 1)
    set_window(clipped, window)
    with clipped.painting() as painter:
        painter.put(sprite_of(mode, pixels), point, action)
    with masked.painting() as painter:
        painter.put(sprite_of(mode, pixels, np.array(solid, np.uint8)), point, action + 8)
    assert np.array_equal(clipped.pixels, masked.pixels)


@few
@given(modes, modes, sizes, points, areas, st.sampled_from(["plain", "mask", "scaled"]))
def test_a_window_hides_part_of_a_plot_and_never_shifts_it(mode, sprite_mode, size, point, window, how):
    sprite = sprite_of(sprite_mode, noise(sprite_mode, size), noise(MODES[0], size, 3))
    table = np.arange(2**15, dtype=np.uint32) if min(mode.format.bits, sprite_mode.format.bits) <= 8 else None
    whole, clipped, expected = screen(mode, 1), screen(mode, 1), screen(mode, 1).pixels
    set_window(clipped, window)
    for vdu in whole, clipped:
        with vdu.painting() as painter:
            if how == "plain":
                painter.put(sprite, point, 8)
            elif how == "mask":
                painter.put_mask(sprite, point)
            else:
                painter.put_mapped(sprite, Scaling(4 * point[0], 4 * point[1], 7, 2, 2, 3), 8, table)
    expected[::-1][window.bottom : window.top + 1, window.left : window.right + 1] = part(whole, window)
    assert np.array_equal(clipped.pixels, expected)


@few
@given(st.sampled_from(PLAIN), sizes, points, st.integers(1, 4), actions)
def test_scaling_and_transforming_by_a_whole_factor_repeat_pixels(mode, size, point, factor, action):
    pixels, solid = noise(mode, size), noise(MODES[0], size, 3)
    sprite = sprite_of(mode, pixels, solid)
    x, y = point[0] << mode.x_shift, point[1] << mode.y_shift
    repeated = screen(mode, 1)
    with repeated.painting() as painter:
        large = sprite_of(mode, *(plane.repeat(factor, 0).repeat(factor, 1) for plane in (pixels, solid)))
        painter.put(large, point, action + 8)
    # The machine's steps are rounded, so a transform is exact only where they need not be.
    matrix = factor << 16, 0, 0, factor << 16, x << 8, y << 8
    transforms = [Transform.by_matrix(sprite, Edges.of(sprite), matrix)] * (factor != 3)
    for mapping in Scaling(x, y, factor, factor), *transforms:
        mapped = screen(mode, 1)
        with mapped.painting() as painter:
            painter.put_mapped(sprite, mapping, action + 8)
        assert np.array_equal(mapped.pixels, repeated.pixels)


def destination(vdu, mode, size):
    memory = np.zeros(2**19, np.uint32)
    memory[:4] = memory.nbytes, 0, 16, 16
    area = vdu.sprite_area(memory.view(np.uint8).data)
    return Destination(area, area.keep(editing.blank(NAME, word_of_mode(mode), b"", *size)), save_area=0)


@few
@given(
    modes,
    st.lists(shapes | inks | st.sampled_from([b"\x05ab\x04", b"\x1f\x02\x1fxy\n\n", b"\x10"]), max_size=8),
)
def test_drawing_into_a_sprite_equals_drawing_on_the_screen(mode, drawing):
    direct, indirect = screen(mode), screen(MODES[12])
    direct.write(b"".join(drawing))
    sprite = destination(indirect, mode, (mode.width, mode.height))
    indirect.switch_output(sprite)
    indirect.write(b"".join(drawing))
    assert np.array_equal(sprite.sprite.image.pixels()[:, :: mode.copies], direct.pixels)
    assert not indirect.pixels.any()


@few
@given(modes, st.tuples(st.integers(1, 20), st.integers(1, 20)), st.lists(commands, max_size=12))
def test_any_bytes_can_be_sent_to_a_small_sprite_and_stay_inside_it(mode, size, stream):
    vdu = Vdu()
    sprite = destination(vdu, mode, size)
    header, free = bytes(sprite.area.buffer[:60]), sprite.area.header[3]
    vdu.switch_output(sprite)
    vdu.write(b"".join(stream))
    assert bytes(sprite.area.buffer[:60]) == header
    assert not any(sprite.area.buffer[free : free + 4096])


def test_a_program_and_the_drivers_see_each_others_changes_to_a_destination():
    vdu = Vdu()
    sprite = destination(vdu, MODES[9], (8, 2))
    vdu.switch_output(sprite)
    vdu.write(gcol(3, 5) + plot(69, 0, 0))
    rows = sprite.sprite.image.rows
    assert rows[1, 0] == 5
    rows[1, 0] = 0x31
    assert vdu.point(4, 0) == 3
    vdu.write(plot(69, 0, 0))
    assert rows[1, 0] == 0x34


def test_vdu_bytes_alone_get_and_plot_a_sprite():
    vdu = screen(MODES[9], 1)
    vdu.write(plot(MOVE, 12, 0) + plot(MOVE, 60, 40) + vdu23(27, 1, 7) + plot(237, 400, 400))
    assert np.array_equal(part(vdu, Rectangle(100, 100, 112, 110)), part(vdu, Rectangle(3, 0, 15, 10)))
