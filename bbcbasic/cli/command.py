"""Where the command starts, and how each way of failing becomes one line and a status."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from bbcbasic.cli.options import Options, Refusal, parse_options
from bbcbasic.cli.signals import Signalled, unwinding_on_signals
from bbcbasic.frontends.streams import say

WRONG_CALL, OWN_FAULT = 2, 70
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""Enough to load the parser's tables, of which none is garbage."""


def run_command(words: Sequence[str] | None) -> int:
    try:
        return _obey(parse_options(sys.argv[1:] if words is None else words))
    except Refusal as refusal:
        say(f"bbcrun: {refusal}")
        return WRONG_CALL
    except Signalled as signalled:
        return signalled.status
    except MemoryError:
        say("bbcrun: the host has run out of memory")
        return 1
    except Exception as fault:
        return report_own_fault("bbcrun", fault)


def report_own_fault(command: str, fault: Exception) -> int:
    """One line in place of a traceback, unless a developer has asked for it. Gives the exit status."""
    if sys.flags.dev_mode:
        raise fault
    say(f"{command}: internal fault: {fault!r} (set PYTHONDEVMODE=1 to see where)")
    return OWN_FAULT


def _obey(options: Options) -> int:
    if options.version:
        from importlib.metadata import version

        from bbcbasic.engine.tiering import describe_engine

        return _show(f"bbcrun {version('bbcrun')}\nEngine: {describe_engine()}")
    how_to_play = ""
    if options.example is not None:
        from bbcbasic.cli.examples import find_example, list_examples

        if not options.example:
            return _show(list_examples())
        example = find_example(options.example)
        options.program, how_to_play = str(example.path), example.keys
        say(f"{example.name}: {example.summary}", *([f"Keys: {example.keys}"] if example.keys else []))
    return _run(options, how_to_play)


def _show(text: str) -> int:
    with suppress(OSError):
        os.write(1, f"{text}\n".encode())
    return 0


def _run(options: Options, how_to_play: str) -> int:
    # Both must be set before their libraries load. A pool of threads for numpy costs a tenth of the start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Nothing that the imports make is garbage, so looking through it is wasted, now and later.
    gc.disable()
    from bbcbasic.cli.run import Run

    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()
    with unwinding_on_signals():
        return Run(options, how_to_play).to_the_end()
