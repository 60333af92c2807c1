"""Text, checked step by step against a model that knows only of a grid of character cells."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from vdu_streams import characters, tab, text_window, vdu23

from vdu import Vdu
from vdu.text.font import drawn_glyphs

COLUMNS, ROWS = 20, 32  # MODE 2
DELAY_NEWLINE, LEFTWARDS, UPWARDS, VERTICAL, NO_SCROLL, NO_ADVANCE = 1, 2, 4, 8, 16, 32

GLYPHS = np.zeros((256, 8, 8), bool)
for code, rows in drawn_glyphs().items():
    GLYPHS[code] = [[row >> 7 - bit & 1 for bit in range(8)] for row in rows]


class Model:
    """A cell is a character, a foreground and a background.

    The movement flags only turn the window round: through `turned`, text always runs right and then down.
    """

    def __init__(self):
        self.foreground, self.background = 7, 0
        self.cells = np.full((ROWS, COLUMNS, 3), self.blank)
        self.window = np.s_[0:ROWS, 0:COLUMNS]
        self.flags = self.x = self.y = 0
        self.pending = False

    @property
    def blank(self):
        return 32, 0, self.background

    def turned(self, grid):
        grid = grid[self.window][:: -1 if self.flags & UPWARDS else 1, :: -1 if self.flags & LEFTWARDS else 1]
        return grid.swapaxes(0, 1) if self.flags & VERTICAL else grid

    @property
    def page(self):
        return self.turned(self.cells)

    @property
    def width(self):
        return self.page.shape[1]

    @property
    def height(self):
        return self.page.shape[0]

    def reframe(self, window, flags):
        """The cursor keeps its place on the screen if that is in the window, and otherwise goes home."""
        marks = np.zeros((ROWS, COLUMNS), bool)
        self.turned(marks)[self.y, self.x] = True
        self.window, self.flags = window, flags
        if self.turned(marks).any():
            ((self.y, self.x),) = np.argwhere(self.turned(marks))
        else:
            self.go_to(0, 0)

    def go_to(self, x, y):
        self.x, self.y, self.pending = x, y, False

    def scroll(self, grid, step):
        grid[:] = np.roll(grid, step, axis=0)
        grid[0 if step > 0 else -1] = self.blank

    def change_row(self, step):
        if 0 <= self.y + step < self.height or self.flags & NO_SCROLL:
            self.y = (self.y + step) % self.height
        else:
            self.scroll(self.page, -step)

    def newline(self):
        self.go_to(0, self.y)
        self.change_row(1)

    def release_newline(self):
        if self.pending:
            self.newline()

    def forward(self):
        self.release_newline()
        self.x += 1
        if self.x == self.width:
            self.newline()

    def back(self):
        if self.pending:
            self.pending = False
        elif self.x:
            self.x -= 1
        else:
            self.x = self.width - 1
            self.change_row(-1)

    def print(self, code):
        self.release_newline()
        self.page[self.y, self.x] = code, self.foreground, self.background
        if self.flags & NO_ADVANCE:
            return
        if self.flags & DELAY_NEWLINE and self.x == self.width - 1:
            self.pending = True
        else:
            self.forward()

    def pixels(self):
        codes, foregrounds, backgrounds = self.cells.transpose(2, 0, 1)
        cells = np.where(GLYPHS[codes], foregrounds[..., None, None], backgrounds[..., None, None])
        return cells.swapaxes(1, 2).reshape(ROWS * 8, COLUMNS * 8)


class TextScreen(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.vdu, self.model = Vdu(2), Model()

    def send(self, *codes):
        self.vdu.write(bytes(codes))

    @initialize(flags=st.sampled_from([0, DELAY_NEWLINE]) | st.integers(0, 63), size=st.integers(0, 4))
    def start_with_text_to_move_about(self, flags, size):
        """Small windows put the cursor at an edge most of the time."""
        self.text_runs_on_and_wraps(bytes(range(33, 127)) * 2)
        if size:
            self.a_window_must_be_on_the_screen(3, 2, size - 1, size - 1)
        self.flags_turn_the_window_and_leave_the_cursor(flags)

    @rule(text=characters)
    def text_runs_on_and_wraps(self, text):
        self.vdu.write(text)
        for code in text:
            self.model.print(code)

    @rule()
    def text_fills_the_row(self):
        self.text_runs_on_and_wraps(b"#" * (self.model.width - self.model.x))

    @precondition(lambda self: self.model.pending)
    @rule()
    def no_longer_delaying_releases_the_newline(self):
        self.flags_turn_the_window_and_leave_the_cursor(self.model.flags - DELAY_NEWLINE)

    @rule(code=st.sampled_from([8, 9, 10, 11]), times=st.sampled_from([1, 2, 35]))
    def the_cursor_steps_wraps_and_scrolls(self, code, times):
        model = self.model
        for _ in range(times):
            self.send(code)
            if code < 10:
                model.back() if code == 8 else model.forward()
            else:
                model.change_row(1 if code == 10 else -1)

    @rule(code=st.sampled_from([12, 13, 30]))
    def return_home_and_clear(self, code):
        self.send(code)
        self.model.go_to(0, self.model.y if code == 13 else 0)
        if code == 12:
            self.model.page[:] = self.model.blank

    @rule()
    def delete_steps_back_and_blanks(self):
        self.send(127)
        model = self.model
        if not model.flags & NO_ADVANCE:
            model.back()
        model.page[model.y, model.x] = model.blank

    @rule(colour=st.integers(0, 255))
    def colours_from_128_are_backgrounds(self, colour):
        self.send(17, colour)
        setattr(self.model, "background" if colour >= 128 else "foreground", colour % 16)

    @precondition(lambda self: not self.model.flags & (LEFTWARDS | UPWARDS))
    @rule(x=st.integers(-1, 2) | st.integers(0, 20), y=st.integers(0, 1) | st.integers(0, 32))
    def tab_outside_the_window_does_nothing(self, x, y):
        model = self.model
        x, y = abs(model.width - x), abs(model.height - y)  # Mostly at the far edges.
        self.vdu.write(tab(x, y))
        if x < model.width and y < model.height:
            model.go_to(x, y)
        elif x == model.width and y < model.height and model.flags & DELAY_NEWLINE:
            model.x, model.y, model.pending = x - 1, y, True

    @precondition(lambda self: self.model.flags & (DELAY_NEWLINE | LEFTWARDS | UPWARDS) == DELAY_NEWLINE)
    @rule()
    def tab_one_column_too_far_leaves_a_newline_pending(self):
        self.tab_outside_the_window_does_nothing(0, 1)

    @rule(left=st.integers(0, 20), top=st.integers(0, 32), wide=st.integers(-1, 19), high=st.integers(-1, 9))
    def a_window_must_be_on_the_screen(self, left, top, wide, high):
        right, bottom = (left + wide) % 256, (top + high) % 256
        self.vdu.write(text_window(left, bottom, right, top))
        if left <= right < COLUMNS and top <= bottom < ROWS:
            self.model.reframe(np.s_[top : bottom + 1, left : right + 1], self.model.flags)

    @rule(margin=st.integers(0, 2))
    def a_window_round_the_cursor_leaves_it_there(self, margin):
        column, row = self.vdu.display.cursor
        self.a_window_must_be_on_the_screen(max(column - 1, 0), max(row - 1, 0), margin + 1, margin + 1)

    @rule()
    def vdu_26_restores_the_window(self):
        self.send(26)
        self.model.window = np.s_[0:ROWS, 0:COLUMNS]
        self.model.go_to(0, 0)

    @rule(flags=st.integers(0, 63))
    def flags_turn_the_window_and_leave_the_cursor(self, flags):
        self.vdu.write(vdu23(16, flags, 0))
        self.model.reframe(self.model.window, flags)
        if not flags & DELAY_NEWLINE:
            self.model.release_newline()

    @rule(whole_screen=st.booleans(), direction=st.integers(0, 3))
    def scrolling_leaves_the_cursor(self, whole_screen, direction):
        self.vdu.write(vdu23(7, whole_screen, direction))
        grid = self.model.cells if whole_screen else self.model.cells[self.model.window]
        self.model.scroll(grid.swapaxes(0, 1) if direction < 2 else grid, -1 if direction % 2 else 1)

    @rule()
    def clearing_to_the_end_leaves_the_cursor(self):
        self.vdu.write(vdu23(8, 5, 10))
        model = self.model
        model.page[model.y, model.x + model.pending :] = model.page[model.y + 1 :] = model.blank

    @invariant()
    def the_screen_is_the_model(self):
        assert (self.vdu.pos, self.vdu.vpos) == (self.model.x + self.model.pending, self.model.y)
        assert np.array_equal(self.vdu.pixels, self.model.pixels())


TestTextScreen = TextScreen.TestCase
TestTextScreen.settings = settings(max_examples=80, stateful_step_count=25)
