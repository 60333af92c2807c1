"""How much a run may add to the disc."""

from collections.abc import Iterator
from contextlib import contextmanager

from bbcbasic.machine.filing.faults import FileFault

DEFAULT_QUOTA = 2**30
ROOM_IN_MEMORY = 64 * 2**20
"""The most that can be added to a disc image, whatever the quota."""

_BLOCK = 4096


class Quota:
    """Counts growth less shrinkage. A length of None is an object that does not exist."""

    def __init__(self, size: int, *, in_memory: bool = False) -> None:
        self._lacks_memory = in_memory and size > ROOM_IN_MEMORY
        self.size = self.left = ROOM_IN_MEMORY if self._lacks_memory else size
        # A host gives even an empty folder a block. A tiny quota should still allow a few tiny files.
        self._least = min(_BLOCK, size // 16 + 1)

    def resize(self, old: int | None, new: int | None) -> None:
        least = self._least
        if old is not None and new is not None and old >= least <= new:  # as for each BPUT#
            growth = new - old
        else:
            growth = (0 if new is None else max(new, least)) - (0 if old is None else max(old, least))
        if growth <= self.left:
            self.left -= growth
        elif self._lacks_memory:
            hint = f"Writes to a disc image stay in memory, and can add {self.size >> 20}M at most."
            raise FileFault.DISC_FULL(hint=hint)
        else:
            raise FileFault.OVER_QUOTA(hint=f"A run may add {self.size:,} bytes. --quota=SIZE allows more.")

    @contextmanager
    def resizing(self, old: int | None, new: int | None) -> Iterator[None]:
        """Surrounds a change that costs nothing if it fails."""
        left = self.left
        self.resize(old, new)
        try:
            yield
        except BaseException:
            self.left = left
            raise
