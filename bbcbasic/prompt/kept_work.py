"""Programs that were unsaved when bbcrun was left, kept for OLD to bring back."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path

from bbcbasic.program.loading.forms import Origin
from bbcbasic.program.tokens.image import split_image
from bbcbasic.program.tokens.listing import list_line
from bbcbasic.prompt.edited_program import Unsaved
from bbcbasic.replacing import replacing

_SUFFIX = ",ffb"


class KeptWork:
    """A folder of tokenised programs, each named by when it was left, with its origin in JSON beside it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._taken: Path | None = None
        """The program that OLD last brought back. It stays until this run has dealt with it."""

    def waiting(self) -> list[Path]:
        """The programs older than any that has been taken, newest first."""
        with suppress(OSError):
            paths = sorted(self._folder.glob(f"*{_SUFFIX}"), reverse=True)
            return [path for path in paths if self._taken is None or path < self._taken]
        return []

    def keep(self, image: bytes, origin: Origin | None) -> Path:
        """Raises OSError."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        seconds, nanoseconds = divmod(time.time_ns(), 10**9)
        moment = time.strftime("%Y%m%d-%H%M%S", time.gmtime(seconds))
        path = self._folder / f"{moment}-{nanoseconds:09}-{os.getpid()}{_SUFFIX}"
        if origin:
            fields = origin._asdict() | {"data": origin.data.hex(), "image": origin.image.hex()}
            with replacing(str(_origin_file(path))) as file:
                file.write(json.dumps(fields).encode())
        with replacing(str(path)) as file:
            file.write(image)
        return path

    def read(self, path: Path) -> Unsaved:
        """Raises OSError."""
        origin = None
        with suppress(OSError, ValueError, KeyError, TypeError):  # the program is worth having without it
            fields = json.loads(_origin_file(path).read_bytes())
            data, image = bytes.fromhex(fields["data"]), bytes.fromhex(fields["image"])
            origin = Origin(str(fields["name"]), str(fields["where"]), data, image, bool(fields["is_text"]))
        return Unsaved(path.read_bytes(), origin)

    def take(self, path: Path) -> None:
        self._taken = path

    def discard_taken(self) -> None:
        if self._taken:
            with suppress(OSError):
                self._taken.unlink()
                _origin_file(self._taken).unlink()


def leave(work: Unsaved | None, kept: KeptWork | None) -> list[str]:
    """Keeps any unsaved program, and gives the lines that say so. Failing that, they are its listing."""
    farewell = []
    if work:
        try:
            if kept is None:
                raise OSError(0, "there is no home folder")
            path = kept.keep(*work)
        except OSError as problem:
            listing = [list_line(*line) for line in split_image(work.image)]
            return [
                f"bbcrun: the unsaved program cannot be kept ({problem.strerror}), so here it is:",
                *listing,
            ]
        farewell = [
            f"bbcrun: the unsaved program is kept in {path}",
            "OLD at the next prompt brings it back.",
        ]
    if kept:
        kept.discard_taken()
    return farewell


def _origin_file(path: Path) -> Path:
    return path.with_name(path.name.removesuffix(_SUFFIX) + ".json")
