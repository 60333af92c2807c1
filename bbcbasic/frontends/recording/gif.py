"""An animated GIF, streamed to its file a frame at a time on one fixed canvas."""

from typing import TYPE_CHECKING

import numpy as np
from PIL import GifImagePlugin, Image

from vdu import Picture

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

SHORTEST_DELAY = 2
"""In centiseconds. Browsers slow anything shorter down to a tenth of a second."""
LONGEST_DELAY = 65535

_LEAVE_IN_PLACE = 1
_OCTREE = Image.Quantize.FASTOCTREE
_TRAILER = b";"


class GifWriter:
    """Each frame is held back until the next arrives, since only then is its delay known."""

    def __init__(self, file: "SupportsWrite[bytes]") -> None:
        self._file = file
        self._written: Picture | None = None
        self._held: Picture | None = None
        self._held_since = 0

    def add(self, picture: Picture, centiseconds: int) -> None:
        """Show `picture` from then on. Pictures have one size, and times never go back."""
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

    def _write_header(self, picture: Picture) -> None:
        header, _ = GifImagePlugin.getheader(_indexed(picture), info={"loop": 0})
        self._file.write(b"".join(header))

    def _write_frame(self, picture: Picture, delay: int) -> None:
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

    def _changed_part(self, picture: Picture) -> tuple[slice, slice]:
        """The smallest rectangle that holds every change; a frame cannot be less than one pixel."""
        if self._written is None:
            return slice(0, picture.shape[0]), slice(0, picture.shape[1])
        changed = picture != self._written
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        if not len(rows):
            return slice(0, 1), slice(0, 1)
        return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def _indexed(picture: Picture) -> Image.Image:
    """Exact, unless there are more colours than the 256 that a frame can have."""
    colours = np.unique(picture)
    if len(colours) > 256:
        levels = picture.astype("<u4").tobytes()
        return Image.frombytes("RGB", picture.shape[::-1], levels, "raw", "BGRX").quantize(256, _OCTREE)
    image = Image.fromarray(np.searchsorted(colours, picture).astype(np.uint8))
    image.putpalette(b"".join(int(colour).to_bytes(3) for colour in colours))
    return image
