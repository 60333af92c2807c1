import numpy as np
import pytest
from bbcrun_command import RHEOLISM
from hypothesis import given, settings
from hypothesis import strategies as st

from bbcbasic import Session
from bbcbasic.frontends.terminal.layout import Layout
from bbcbasic.frontends.terminal.painter import Painter
from vdu import Vdu

RED, WHITE = 0xFF0000, 0xFFFFFF


def view_of(statements, columns, rows):
    basic = Session()
    basic.execute(statements)
    return Layout().view(basic.vdu, 0, columns, rows)


def text_of(view):
    return ["".join(map(chr, row)).rstrip() for row in view.characters]


def half_blocks(view):
    """The colour of each half of each cell."""
    upper = np.where(view.characters == ord("▀"), view.foreground, view.background)
    return np.stack([upper, view.background], axis=1).reshape(-1, upper.shape[1])


@pytest.mark.parametrize(
    ("mode", "columns", "shown"), [(12, 80, "Hi£"), (9, 80, "H i £"), (9, 79, "Hi£"), (2, 80, "H   i   £")]
)
def test_with_the_modes_rows_a_cell_is_a_row(mode, columns, shown):
    view = view_of(f'MODE {mode}:COLOUR 1:PRINT TAB(0,31)"Hi£";', columns, 40)
    assert text_of(view) == [""] * 31 + [shown]
    assert view.foreground[31, 0] == RED


def test_a_screen_of_text_shows_the_rows_round_the_cursor():
    view = view_of("FOR i=1 TO 40:PRINT ;i:NEXT", 80, 23)
    assert text_of(view) == [*map(str, range(19, 41)), ""]
    assert view.cursor == (0, 22)


def test_a_screen_of_graphics_is_halved_with_its_text_laid_over():
    view = view_of('MODE 9:OFF:GCOL 1:RECTANGLE FILL 0,0,1279,511:PRINT "SCORE"\'"120"', 80, 23)
    assert view.characters.shape == (16, 40)
    assert text_of(view)[:3] == ["SCORE", "120", ""]
    assert (view.background[8:] == RED).all()


def test_rows_of_a_conversation_never_run_together():
    view = view_of('GCOL 1:RECTANGLE FILL 0,0,1279,511:PRINT 42\'">";', 80, 23)
    assert (text_of(view)[:2], view.cursor) == (["        42", ">"], (1, 1))


def test_a_tall_mode_is_halved_again_and_not_cut():
    blocks = half_blocks(view_of("MODE 21:OFF:RECTANGLE 0,0,1279,1023", 80, 23))
    assert blocks.shape == (32, 80)
    assert (blocks[[0, -1]] == WHITE).all()


def test_a_thin_line_is_not_lost():
    blocks = half_blocks(view_of("MODE 12:OFF:LINE 0,0,1279,1023", 80, 23))
    assert (blocks == WHITE).any(axis=0).all()


def test_too_much_text_over_graphics_stays_readable():
    view = view_of('GCOL 1:RECTANGLE FILL 640,0,639,1023:FOR i=1 TO 20:PRINT "line ";i:NEXT', 80, 23)
    assert [row[:7].rstrip() for row in text_of(view)[:20]] == [f"line {n}" for n in range(1, 21)]


def test_rheolisms_whole_well_fits_24_rows_and_its_brick_keeps_its_shape():
    shapes = set()
    for fallen in range(1, 6):
        basic = Session(seed=2)
        basic.load(RHEOLISM)
        basic.run(keys=f"{{idle {fallen}}}{{stop}}")
        blocks = half_blocks(Layout().view(basic.vdu, 0, 80, 23))
        palette = np.array([red << 16 | green << 8 | blue for red, green, blue in basic.vdu.palette])
        assert (blocks == palette[basic.vdu.pixels[::8, ::8]]).all()
        brick = np.argwhere((blocks != 0) & (blocks != WHITE))
        shapes.add((brick - brick.min(axis=0)).tobytes())
    assert len(shapes) == 1


def test_only_changed_cells_are_sent():
    screen, layout, painter = Vdu(), Layout(), Painter(lambda colour: "5;1")
    screen.write(b"first")
    assert "first" in painter.paint(layout.view(screen, 0, 80, 32), "", 80, 32)
    assert painter.paint(layout.view(screen, 0, 80, 32), "", 80, 32) == ""
    screen.write(b"Z")
    update = painter.paint(layout.view(screen, 0, 80, 32), "", 80, 32)
    assert "Z" in update
    assert len(update) < 60


@settings(max_examples=60)
@given(st.integers(0, 49), st.binary(max_size=60), st.integers(1, 140), st.integers(1, 80))
def test_any_screen_fits_any_terminal_as_printable_characters(mode, stream, columns, rows):
    screen = Vdu(mode)
    screen.write(stream)
    view = Layout().view(screen, 0, columns, rows)
    height, width = view.characters.shape
    assert height <= rows
    assert width <= columns
    assert view.cursor is None or (0 <= view.cursor[0] < width and 0 <= view.cursor[1] < height)
    assert Painter(lambda colour: "5;1").paint(view, "", columns, rows).replace("\x1b[", "").isprintable()


@settings(max_examples=40)
@given(st.integers(16, 330), st.integers(32, 500), st.sampled_from(["2", "32K", "16M"]), st.integers(2, 70))
def test_a_mode_of_any_size_and_depth_is_shown_in_its_colours(pairs, height, colours, rows):
    scene = 'GCOL 128,255,255,255:CLG:GCOL 0,0,0:CIRCLE FILL 0,0,9:PRINT "a";'
    view = view_of(f'MODE "X{2 * pairs} Y{height} C{colours}":{scene}', 100, rows)
    assert len(view.characters) <= rows
    assert WHITE in view.background
