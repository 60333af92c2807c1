"""BBC BASIC V, as an Archimedes runs it."""

from importlib import import_module
from typing import TYPE_CHECKING

from bbcbasic.errors import BasicError

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

    from bbcbasic.session import Session

__all__ = ["BasicError", "Session"]


def load_ipython_extension(shell: "InteractiveShell") -> None:
    """What `%load_ext bbcbasic` calls."""
    import_module("bbcbasic.notebook.magic").register(shell)


def __getattr__(name: str) -> object:
    # Lazy, so that the command can set up numpy's environment before numpy loads.
    if name == "Session":
        return import_module("bbcbasic.session").Session
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
