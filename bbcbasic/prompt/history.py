"""The lines typed before, kept between runs."""

from contextlib import suppress
from pathlib import Path

_KEPT = 1000


def state_folder() -> Path | None:
    import platformdirs

    try:
        return platformdirs.user_state_path("bbcrun", appauthor=False)
    except RuntimeError:  # the user has no home folder
        return None


def history_file() -> Path | None:
    folder = state_folder()
    return folder and folder / "history"


class History:
    """A file that cannot be read or written costs only the history: the prompt must still work."""

    def __init__(self, path: Path | None = None) -> None:
        self.lines: list[str] = []
        """Oldest first."""
        self._path = path
        if path:
            with suppress(OSError):
                self._load(path)

    def add(self, line: str) -> None:
        if not line.strip() or not line.isprintable() or self.lines[-1:] == [line]:
            return
        self.lines.append(line)
        if self._path:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                # Appended at once, so that two prompts, or one that is killed, lose nothing.
                with self._path.open("a", encoding="utf-8") as file:
                    file.write(line + "\n")

    def _load(self, path: Path) -> None:
        lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
        self.lines = lines[-_KEPT:]
        if len(lines) > 2 * _KEPT:
            path.write_text("".join(line + "\n" for line in self.lines), encoding="utf-8")
