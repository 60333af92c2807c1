"""The screen in a BBC Micro's RAM, and the part of it that the 6845 shows."""

from collections.abc import Callable

import numpy as np

from vdu.bbc.layout import RAM_END, bbc_layout
from vdu.raster.formats import Pixels
from vdu.raster.memory import ScreenMemory
from vdu.raster.modes import GLYPH_HEIGHT, Mode
from vdu.raster.pixels import Raster

ROW_LENGTH, ROWS_SHOWN, START_HIGH, START_LOW = 1, 6, 12, 13  # the 6845's registers
_TELETEXT_OFFSET = 0x5400


class BbcScreen(ScreenMemory):
    """The drivers draw on pixels, and programs use bytes. Either is copied to the other when next needed.

    While `is_lent`, the bytes are the truth. A shadow screen has no bytes.
    """

    def __init__(
        self, buffer: memoryview, settle: Callable[[], None], recall: Callable[[], object], ram: bytearray
    ) -> None:
        super().__init__(buffer, settle, recall)
        self._ram = np.frombuffer(ram, np.uint8)
        self.is_lent = False

    def reset(self, mode: Mode, *, shadow: bool) -> Raster:
        raster = super().reset(mode, shadow=shadow)
        self.layout = layout = bbc_layout(mode.number)
        self.start = self.top = layout.start
        """Where the drivers take the screen to start, and where scrolling has put its top left."""
        self._row_length, self._rows_shown = layout.row_bytes, mode.rows
        self._shown_top = self.top
        self._has_moved = False
        return raster

    def mirror(self, page: Pixels | None) -> None:
        """Finish a change of mode, once the screen is clear. Teletext gives its page of codes."""
        layout = self.layout
        self._rows = layout.rows_of(Raster(self._mode, self._bank(0)).pixels) if page is None else page
        self._known_rows = self._rows.copy()
        if not self.shadow:
            self._ram[layout.start : RAM_END] = 0 if page is None else page[0, 0]
        self._known_bytes = self._bytes_from(self.top, layout.row_bytes, self._mode.rows)

    @property
    def lowest(self) -> int:
        """The lowest address that drawing can change."""
        return RAM_END if self.shadow else min(self.start, self.top)

    def store(self) -> None:
        """Bring the bytes up to date with the pixels."""
        rows = (
            slice(0, len(self._rows)) if self._has_moved else _span_of_changes(self._rows, self._known_rows)
        )
        self._has_moved = False
        if rows and not self.shadow:
            self._known_rows[rows] = self._rows[rows]
            packed = self._known_bytes[rows] = self.layout.pack(self._known_rows[rows])
            head, tail = self._in_ram(self.top + rows.start * self.layout.row_bytes, packed.size)
            head[:], tail[:] = packed.ravel()[: len(head)], packed.ravel()[len(head) :]

    def load(self) -> None:
        """Bring the pixels up to date with the bytes."""
        now = self._bytes_from(self.top, self.layout.row_bytes, self._mode.rows)
        if not self.shadow and (rows := _span_of_changes(now, self._known_bytes)):
            self._known_bytes = now
            self._rows[rows] = self._known_rows[rows] = self.layout.unpack(now[rows])
            self._changes += 1

    def draw_at(self, start: int, top: int) -> None:
        """While lent: draw on other bytes, and go on showing the same ones."""
        self.start, self.top = start % RAM_END, top % RAM_END

    def scroll(self, lines: int) -> None:
        layout = self.layout
        if layout.size > layout.row_bytes * self._mode.rows:
            self.store()  # Part of the row that leaves stays in the spare bytes.
        super().scroll(lines)
        top = self.top + lines // self._mode.cell_height * layout.row_bytes
        self._move_top(top - layout.size * ((top >= RAM_END) - (top < self.start)))

    def rewind(self) -> None:
        super().rewind()
        self._move_top(self.start)

    def _move_top(self, top: int) -> None:
        self._has_moved |= top != self.top
        self.top = self._shown_top = top % RAM_END

    # What is shown

    def set_register(self, register: int, value: int) -> None:
        unit, offset = (1, _TELETEXT_OFFSET) if self._mode.teletext else (GLYPH_HEIGHT, 0)
        high, low = divmod((self._shown_top - offset) // unit, 256)
        self._changes += 1
        if register == ROW_LENGTH:
            self._row_length = value * unit
        elif register == ROWS_SHOWN:
            self._rows_shown = value & 127
        elif register in (START_HIGH, START_LOW):
            high, low = (value & 63, low) if register == START_HIGH else (high, value)
            self._shown_top = (high << 8 | low) * unit + offset

    @property
    def shows_what_is_drawn(self) -> bool:
        return self._shown_top == self.top and self._row_length == self.layout.row_bytes

    @property
    def revision(self) -> int:
        if self.is_lent:
            self.load()
        self._changes += not self.shows_what_is_drawn
        return self._changes

    def shown_pixels(self) -> Pixels:
        if self.is_lent:
            self.load()
        mode, pixels = self._mode, super().shown_pixels()
        if not (self.shows_what_is_drawn or self.shadow or mode.teletext):
            self.store()
            rows = self.layout.rows_of(pixels)
            rows.fill(0)
            if self._row_length:
                shown = self.layout.unpack(self._bytes_from(self._shown_top, self._row_length, mode.rows))
                rows[..., : shown.shape[2]] = shown[..., : mode.width]
        pixels[self._rows_shown * mode.cell_height :] = 0
        return pixels

    def _bytes_from(self, address: int, row_bytes: int, rows: int) -> Pixels:
        data = np.concatenate(self._in_ram(address, rows * row_bytes))
        return (data if len(data) == rows * row_bytes else np.resize(data, rows * row_bytes)).reshape(
            rows, -1
        )

    def _in_ram(self, address: int, length: int) -> tuple[Pixels, Pixels]:
        """The bytes as far as the end of RAM, and those that wrap round."""
        if address >= RAM_END:
            address = (address - self.layout.size) % RAM_END
        head = self._ram[address:RAM_END][:length]
        return head, self._ram[self.layout.start : RAM_END][: length - len(head)]


def _span_of_changes(these: Pixels, those: Pixels) -> slice | None:
    """From the first row that differs to the last."""
    differ = these.view(np.uint64) != those.view(np.uint64)
    rows = differ.reshape(len(these), -1).any(axis=1).tobytes()
    return slice(rows.find(1), rows.rfind(1) + 1) if 1 in rows else None
