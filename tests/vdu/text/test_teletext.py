"""MODE 7's attributes, against a model that finds each by looking back along the row."""

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st
from vdu_streams import after, tab

from vdu.text.font import drawn_glyphs

LETTER_COLOURS, MOSAIC_COLOURS = set(range(129, 136)), set(range(145, 152))
COLOURS = LETTER_COLOURS | MOSAIC_COLOURS
FLASH, STEADY, SINGLE, DOUBLE, CONCEAL, JOINED, SEPARATED = 136, 137, 140, 141, 152, 153, 154
BLACK_BACKGROUND, NEW_BACKGROUND, HOLD, RELEASE = 156, 157, 158, 159
ACT_AT_ONCE = {STEADY, SINGLE, DOUBLE, CONCEAL, BLACK_BACKGROUND, NEW_BACKGROUND, HOLD}
OTHERS = [*sorted(ACT_AT_ONCE), FLASH, JOINED, SEPARATED, RELEASE, 128, 155]
SPACE = np.zeros((10, 8), bool)


def last(row, column, codes):
    """Where the latest of these codes to have acted is, or -1."""
    acted = range(column + (row[column] in ACT_AT_ONCE))
    return max((place for place in acted if row[place] in codes), default=-1)


def is_on(row, column, on, off):
    return last(row, column, on) > last(row, column, off)


def foreground(row, column):
    place = last(row, column, COLOURS)
    return row[place] % 8 if place >= 0 else 7


def is_mosaic(row, column):
    return bool(row[column] & 32) and is_on(row, column, MOSAIC_COLOURS, LETTER_COLOURS)


def shape(row, column):
    code = row[column]
    if is_mosaic(row, column):
        blocks = np.array([code >> bit & 1 for bit in (0, 1, 2, 3, 4, 6)], bool).reshape(3, 2)
        pixels = blocks[np.ix_([0, 0, 0, 1, 1, 1, 1, 2, 2, 2], [0] * 4 + [1] * 4)]
        if is_on(row, column, {SEPARATED}, {JOINED}):
            pixels[[2, 6, 9]] = pixels[:, [0, 4]] = False
        return pixels
    if code & 96:
        return (
            np.unpackbits(np.frombuffer(b"\0" + drawn_glyphs()[code & 127] + b"\0", np.uint8)).reshape(10, 8)
            > 0
        )
    # A control code shows the last mosaic, unless something since has made it forgotten.
    for place in range(column, -1, -1):
        if is_mosaic(row, place):
            return shape(row, place)
        not_held = not row[place] & 96 and not is_on(row, place, {HOLD}, {RELEASE})
        resized = is_double(row, place) != (place > 0 and is_double(row, place - 1))
        if not_held or resized or (place < column and row[place] in LETTER_COLOURS):
            break
    return SPACE


def is_double(row, column):
    return is_on(row, column, {DOUBLE}, {SINGLE})


def cell(row, column, is_lower, hide_flashing):
    ink = shape(row, column)
    if is_double(row, column):
        ink = np.array([ink[line // 2] | ink[min((line + 1) // 2, 9)] for line in range(20)])
        ink = ink[10:] if is_lower else ink[:10]
    is_hidden = (
        is_on(row, column, {CONCEAL}, COLOURS)
        or (is_lower and not is_double(row, column))
        or (hide_flashing and is_on(row, column, {FLASH}, {STEADY}))
    )
    is_coloured = is_on(row, column, {NEW_BACKGROUND}, {BLACK_BACKGROUND})
    background = foreground(row, last(row, column, {NEW_BACKGROUND})) if is_coloured else 0
    return np.where(SPACE if is_hidden else ink, foreground(row, column), background)


# Codes with the top bit set need no translation on the way in.
codes = st.one_of(
    st.sampled_from(OTHERS),
    st.sampled_from([*MOSAIC_COLOURS, *MOSAIC_COLOURS, *LETTER_COLOURS]),
    st.sampled_from([*range(0xA4, 0xDB), *range(0xE1, 0xFB)]),
    st.sampled_from([HOLD, 0xB7]),
)
rows = st.lists(codes, min_size=12, max_size=12)
changes = st.lists(st.tuples(st.integers(0, 11), st.integers(0, 2), codes), max_size=3)


@settings(max_examples=60)
@given(st.lists(rows, min_size=3, max_size=3), changes)
@example([[145, HOLD, 0xB7, 146, 129, 147, 0xB7, DOUBLE, 0xB7, RELEASE, 148, 0xC1]] * 3, [(7, 0, SINGLE)])
@example([[DOUBLE, *[0xC1] * 11]] * 3, [])
def test_each_cell_shows_what_the_codes_before_it_say_also_after_a_change(page, changes):
    page = [list(row) for row in page]
    vdu = after(7, *(tab(0, number) + bytes(row) for number, row in enumerate(page)))
    vdu.display.frame(0)
    for column, number, code in changes:
        vdu.write(tab(column, number) + bytes([code]))
        page[number][column] = code
    lower = [False]
    for row in page[:-1]:
        lower.append(DOUBLE in row and not lower[-1])
    colours = np.array(vdu.palette) @ [0x10000, 0x100, 1]
    for time, hide_flashing in (0, False), (100, True):
        cells = [[cell(page[y], x, lower[y], hide_flashing) for x in range(12)] for y in range(3)]
        assert np.array_equal(vdu.display.frame(time, cursor=False)[:30, :96], colours[np.block(cells)])
