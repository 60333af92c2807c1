"""An animated GIF, streamed to its file a frame at a time on one fixed canvas."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

SHORTEST_DELAY = 2
"""In centiseconds. Browsers slow anything shorter down to a tenth of a second."""
LONGEST_DELAY = 65535

Colours = NDArray[np.uint32]
"""A picture whose pixels are 0xRRGGBB, with at most 256 different ones."""

_LEAVE_IN_PLACE = 1
_TRAILER = b";"


class GifWriter:
    """Each frame is held back until the next arrives, since only then is its delay known."""

    def __init__(self, file: "SupportsWrite[bytes]") -> None:
        self._file = file
        self._written: Colours | None = None
        self._held: Colours | None = None
        self._held_since = 0

    def add(self, picture: Colours, centiseconds: int) -> None:
        """Show `picture` from this time on. All pictures have one size, and times never go back."""
        if self._held is None:
            self._write_header(picture)
            self._held_since = centiseconds
        elif np.array_equal(picture, self._held):
            return
        elif centiseconds - self._held_since >= SHORTEST_DELAY:
            self._write_frame(self._held, centiseconds - self._held_since)
            self._held_since = centiseconds
        # Otherwise the held picture was too brief to show, and the new one takes over its time.
        self._held = picture

    def finish(self, centiseconds: int) -> None:
        """End the animation at this time."""
        if self._held is not None:
            self._write_frame(self._held, max(centiseconds - self._held_since, SHORTEST_DELAY))
            self._file.write(_TRAILER)

    def _write_header(self, picture: Colours) -> None:
        header, _ = GifImagePlugin.getheader(_indexed(picture), info={"loop": 0})
        self._file.write(b"".join(header))

    def _write_frame(self, picture: Colours, delay: int) -> None:
        while delay:
            part = delay if delay <= LONGEST_DELAY else min(LONGEST_DELAY, delay - SHORTEST_DELAY)
            rows, columns = self._changed_part(picture)
            pieces = GifImagePlugin.getdata(
                _indexed(picture[rows, columns]),
                (columns.start, rows.start),
                duration=part * 10,
                disposal=_LEAVE_IN_PLACE,
                include_color_table=True,
            )
            self._file.write(b"".join(pieces))
            self._written = picture
            delay -= part

    def _changed_part(self, picture: Colours) -> tuple[slice, slice]:
        """The smallest rectangle that holds every change; a frame cannot be less than one pixel."""
        if self._written is None:
            return slice(0, picture.shape[0]), slice(0, picture.shape[1])
        changed = picture != self._written
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        if not len(rows):
            return slice(0, 1), slice(0, 1)
        return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def _indexed(picture: Colours) -> Image.Image:
    colours = np.unique(picture)
    image = Image.fromarray(np.searchsorted(colours, picture).astype(np.uint8))
    image.putpalette(b"".join(int(colour).to_bytes(3) for colour in colours))
    return image
