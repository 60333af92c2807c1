"""The words of the `bbcrun` command, checked and turned into values."""

import argparse
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

LEAST_MEMORY, MOST_MEMORY = 8 * 2**10, 2**28
LARGEST_SCALE = 8
SLOWEST, FASTEST = 0.001, 1000


class Refusal(Exception):
    """The call is wrong, or a file cannot be used. The message is one line, and the exit status 2."""


class Options(argparse.Namespace):
    program: str | None
    """A path; or "-" for standard input, or "-e" for `text`."""
    text: list[str] | None
    arguments: list[str]
    example: str | None
    """The name asked for, or "" to list them all."""
    version: bool
    front_end: str | None
    quit: bool
    scale: int | None
    fullscreen: bool
    font: Path | None
    machine: str | None
    pace: str | None
    speed: float
    seed: int | None
    keys: str | None
    stop_after: float | None
    show_errors: bool
    watch: bool
    debug: bool
    profile: bool
    crunched: bool
    lowercase: bool
    root: Path | None
    boot: bool
    disc: Path | None
    memory: int
    quota: int
    time_limit: float | None
    picture: Path | None
    screenshot: Path | None
    vdu_log: Path | None
    record: Path | None
    record_sound: Path | None

    @property
    def has_file(self) -> bool:
        return self.program not in (None, "-") and self.text is None


def parse_options(words: Sequence[str]) -> Options:
    words = list(words)
    end = words.index("--") if "--" in words else len(words)
    options = Options()
    _, unknown = _parser().parse_known_intermixed_args(words[:end], options)
    if unknown:
        raise Refusal(f"{unknown[0]} is not an option (see bbcrun --help); a program's own go after --")
    if options.example == "" and options.arguments:  # another option stood before the name
        options.example = options.arguments.pop(0)
    options.arguments = [*options.arguments, *words[end + 1 :]]
    if options.text is not None:
        options.program = "-e"
    else:
        options.program = options.arguments.pop(0) if options.arguments and options.example is None else None
    return options


class OptionParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message.removeprefix('argument ')} (see {self.prog} --help)")


def _parser() -> OptionParser:
    parser = OptionParser(
        prog="bbcrun",
        usage="bbcrun [OPTIONS] [PROGRAM [ARG...]]",
        description="Run a BBC BASIC V program or an !Application, as an Archimedes would. "
        "With no PROGRAM, give the > prompt; with -, read it from standard input.",
        epilog="Words after PROGRAM that are not options, and all after --, are the program's own. "
        "Exit status: 0 for a normal end, 1 for a BASIC error or a limit, 2 for a wrong call, "
        "130 for Ctrl-C.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("arguments", nargs="*", default=[], help=argparse.SUPPRESS)
    add("--version", action="store_true", help="show the version and exit")
    add = parser.add_mutually_exclusive_group().add_argument
    add("-e", dest="text", action="append", metavar="TEXT", help="run this text; each -e is a line")
    add("--example", nargs="?", const="", metavar="NAME", help="run a bundled program, or list them")

    showing = parser.add_argument_group("showing (default: a window, else the terminal, else text)")
    front_ends = showing.add_mutually_exclusive_group()
    for name, meaning in (
        ("window", "open a window"),
        ("terminal", "draw the screen in this terminal"),
        ("text", "use standard input and output"),
        ("headless", "as --text on a virtual clock: waits take no time, and a run repeats exactly"),
    ):
        front_ends.add_argument(f"--{name}", dest="front_end", action="store_const", const=name, help=meaning)
    add = showing.add_argument
    add("--quit", action="store_true", help="leave when PROGRAM ends, and do not go on to the prompt")
    add("--scale", type=_scale, metavar="N", help="open the window at N times 640x512")
    add("--fullscreen", action="store_true", help="fill the display")
    add("--font", type=Path, metavar="FILE", help="a RISC OS system font file")

    add = parser.add_argument_group("running").add_argument
    add("--machine", choices=("archimedes", "bbc"), help="the computer to be (default: archimedes)")
    add(
        "--pace",
        choices=("full", "arm2", "bbc"),
        help="run statements at that machine's rate (default: full; for a BBC Micro that is shown, bbc)",
    )
    add("--speed", type=_speed, default=1.0, metavar="FACTOR", help="run the clock faster or slower")
    add("--seed", type=_seed, metavar="N", help="start RND as RND(-N) would (default: random; headless, 1)")
    add("--keys", metavar="SCRIPT", help="the program's only keyboard, such as '44{idle 30}{stop}'")
    add("--stop-after", type=_positive, metavar="SECONDS", help="end normally at this time on the clock")
    add("--crunched", action="store_true", help="read keywords inside names")
    add("--lowercase", action="store_true", help="read lower-case keywords")

    writing = parser.add_argument_group("writing a program")
    add = writing.add_argument
    add("--watch", action="store_true", help="run PROGRAM again each time it is saved")
    add("--show-errors", action="store_true", help="write each error on standard error, trapped or not")
    add = writing.add_mutually_exclusive_group().add_argument
    add("--debug", action="store_true", help="stop before the first statement, with a console")
    add("--profile", action="store_true", help="end with the dearest routines and lines, on standard error")

    add = parser.add_argument_group("files and limits").add_argument
    add("--root", type=Path, metavar="DIR", help="the filing system (default: this folder, or the !App)")
    add("--boot", action="store_true", help="start as Shift-Break does, with the disc's !BOOT")
    add("--disc", type=Path, metavar="IMAGE", help="a .ssd, .dsd, .adf or .adl image as the filing system")
    add("--memory", type=_memory, default=8 * 2**20, metavar="SIZE", help="BASIC's memory (default: 8M)")
    add(
        "--quota",
        type=_size,
        default=2**30,
        metavar="SIZE",
        help="disc space for a run (default: 1G)",
    )
    add("--time-limit", type=_positive, metavar="SECONDS", help="stop the program after this much real time")

    add = parser.add_argument_group("recording").add_argument
    add("--picture", type=Path, metavar="F.png", help="the final screen, at its true shape")
    add("--screenshot", type=Path, metavar="F.png", help="the final screen, one PNG pixel to each of its own")
    add("--record", type=Path, metavar="F.gif", help="what was shown")
    add("--record-sound", type=Path, metavar="F.wav", help="what was heard")
    add("--vdu-log", type=Path, metavar="FILE", help="every byte sent to the VDU drivers")
    return parser


def _positive(word: str) -> float:
    try:
        value = float(word)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError(f"{word!r} is not a number above 0")
    return value


def _speed(word: str) -> float:
    if not SLOWEST <= (speed := _positive(word)) <= FASTEST:
        raise argparse.ArgumentTypeError(f"{word} is not from {SLOWEST} to {FASTEST}")
    return speed


def _whole_number(word: str, least: int, most: int) -> int:
    if not re.fullmatch(r"-?[0-9]{1,12}", word) or not least <= int(word) <= most:
        raise argparse.ArgumentTypeError(f"{word!r} is not a whole number from {least} to {most}")
    return int(word)


def _scale(word: str) -> int:
    return _whole_number(word, 1, LARGEST_SCALE)


def _seed(word: str) -> int:
    return _whole_number(word, -(2**31), 2**31 - 1)


def _size(word: str) -> int:
    match = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]+)?) ?([KMG]?)(?:I?B)?", word.upper())
    if not match:
        raise argparse.ArgumentTypeError(f"{word!r} is not a size such as 640K or 8M")
    return int(float(match[1]) * 1024 ** ("", "K", "M", "G").index(match[2]))


def _memory(word: str) -> int:
    size = _size(word)
    if not LEAST_MEMORY <= size <= MOST_MEMORY:
        raise argparse.ArgumentTypeError(f"{word} is not from {LEAST_MEMORY >> 10}K to {MOST_MEMORY >> 20}M")
    return size
