"""The `bbcrun` command: options in, one machine and one front end out."""

import gc
from collections.abc import Sequence

__all__ = ["main"]

INTERRUPTED = 130


def main(words: Sequence[str] | None = None) -> int:
    gc.set_threshold(20_000)  # Compiled code is many small objects that last, and is slow to look through.
    try:
        # Imported here, so that Ctrl-C gives no traceback while the modules load.
        from bbcbasic.cli.command import run_command

        return run_command(words)
    except KeyboardInterrupt:
        return INTERRUPTED
