"""The names in host folders, looked up without regard to case or type suffix."""

import os
from bisect import bisect_left
from functools import cached_property

from bbcbasic.machine.filing.inf import INF, inf_beside
from bbcbasic.machine.filing.names import fold, key
from bbcbasic.machine.filing.sandbox import is_hidden
from bbcbasic.machine.filing.stamps import split_suffix

_WORTH_KEEPING = 64
"""A smaller folder is read afresh each time, since two changes in one tick leave the same date on it."""


class FolderListing:
    """One folder's names."""

    def __init__(self, folder: str, names: list[str], modified: int) -> None:
        self.modified = modified
        self.in_order = sorted(names, key=_order)
        self.by_key: dict[str, set[str]] = {}
        self._folder = folder
        for name in names:
            self.by_key.setdefault(key(name), set()).add(name)

    def spellings(self, leaf: str) -> list[str]:
        """The host names that `leaf` may mean, the likeliest first."""
        names = self.by_key.get(key(leaf)) or self._by_inf_name.get(key(leaf), set())
        if split_suffix(leaf)[1]:
            names = {name for name in names if fold(name) == fold(leaf)}
        return sorted(names, key=lambda name: (name != leaf, split_suffix(name)[0] != leaf, name))

    def changed(self, name: str) -> None:
        """Note that we have just made or removed a name."""
        namesakes = self.by_key.setdefault(key(name), set())
        exists = os.path.lexists(os.path.join(self._folder, name))
        index = bisect_left(self.in_order, _order(name), key=_order)
        if exists and name not in namesakes:
            namesakes.add(name)
            self.in_order.insert(index, name)
        elif not exists and name in namesakes:
            namesakes.remove(name)
            del self.in_order[index]
        self.modified = os.stat(self._folder).st_mtime_ns

    @cached_property
    def _by_inf_name(self) -> dict[str, set[str]]:
        names = [name[: -len(INF)] for name in self.in_order if name.lower().endswith(INF)]
        infs = {name: inf_beside(os.path.join(self._folder, name)) for name in names}
        return {key(inf.name): {name} for name, inf in infs.items() if inf}


class Listings:
    """Keeps the listings of large folders, so that making n files does not read n listings."""

    def __init__(self) -> None:
        self._kept: dict[str, FolderListing] = {}

    def __getitem__(self, folder: str) -> FolderListing:
        try:
            modified = os.stat(folder).st_mtime_ns
        except FileNotFoundError:
            return FolderListing(folder, [], 0)
        listing = self._kept.pop(folder, None)
        if listing is None or listing.modified != modified:
            listing = FolderListing(
                folder, [name for name in os.listdir(folder) if not is_hidden(name)], modified
            )
        if len(listing.in_order) >= _WORTH_KEEPING:
            self._kept[folder] = listing
        return listing

    def changed(self, folder: str, name: str) -> None:
        if folder in self._kept:
            self._kept[folder].changed(name)

    def forget(self) -> None:
        self._kept.clear()


def _order(name: str) -> tuple[str, str]:
    return key(name), name
