"""Times each benchmark as a whole process, beside what it is to be compared with. Unix only.

python benchmarks/run.py [--runs N] [NAME...]
"""

import argparse
import compileall
import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from generated import LISTINGS

FOLDER = Path(__file__).resolve().parent
BBCRUN = [str(Path(sys.executable).with_name("bbcrun")), "--headless"]
FIRST_RELEASE = "8c465a1"
ALONE: dict[str, list[str]] = {"arm": [], "m6502": ["--machine=bbc"], "sprites": []}
"""The programs that Brandy cannot run, with the options that they need."""
ONE_LINE = "one-line"
# Kilobytes on Linux, and bytes on macOS.
RSS_UNITS_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


class Peer(NamedTuple):
    name: str
    command: list[str]


def measure(command: list[str]) -> Run:
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.DEVNULL
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        text = output.read().decode()
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / RSS_UNITS_A_MEGABYTE, text)


def quickest(commands: list[list[str]], runs: int) -> list[Run]:
    """The commands take turns, so that a busy spell of the machine slows them alike."""
    rounds = [[measure(command) for command in commands] for _ in range(runs)]
    return [min(each) for each in zip(*rounds, strict=True)]


def brandy() -> Peer | None:
    if not shutil.which("brandy"):
        print(
            "Matrix Brandy (Debian's package brandy) is not installed, so there is nothing to compare with."
        )
        return None
    # It is started by a program that turns off its redrawing of the window.
    starter = (
        """printf '*SPOOL out.txt\\n*REFRESH OFF\\nCHAIN "%s"\\n' "$0" >run.bas; exec brandy -quit run.bas"""
    )
    return Peer("Brandy", ["sh", "-c", starter])


def first_release() -> Peer | None:
    archive = subprocess.run(["git", "-C", FOLDER.parent, "archive", FIRST_RELEASE], capture_output=True)
    if archive.returncode:
        print(f"This is no clone that has commit {FIRST_RELEASE}, so there is nothing to compare with.")
        return None
    os.mkdir("release")
    subprocess.run(["tar", "-xC", "release"], input=archive.stdout, check=True)
    compileall.compile_dir("release", quiet=1)
    start = "import sys; sys.path.insert(0, 'release'); from bbcbasic.cli import main; sys.exit(main())"
    return Peer(FIRST_RELEASE, [sys.executable, "-c", start, "--headless"])


def table(programs: dict[str, str], peer: Peer | None, runs: int) -> bool:
    """`programs` has the last line that each must print. Gives whether they all did."""
    commands = [BBCRUN, peer.command] if peer else [BBCRUN]
    start_ups = [run.seconds for run in quickest([[*each, f"{ONE_LINE}.bas"] for each in commands], 3 * runs)]
    print(f"\n{'':14}{'MB':>5}{'whole s':>9}{'net s':>7}", end="")
    print(f"{peer.name + ' s':>11}{'net s':>7}{'whole':>7}{'net':>7}" if peer else "")
    ratios, all_right = [], True
    for name, last_line in programs.items():
        ours, *theirs = quickest([[*each, *ALONE.get(name, []), f"{name}.bas"] for each in commands], runs)
        net = max(ours.seconds - start_ups[0], 0.001)
        row = f"{name:14}{ours.megabytes:5.0f}{ours.seconds:9.2f}{net:7.2f}"
        for run in theirs:
            ratios.append((ours.seconds / run.seconds, net / (run.seconds - start_ups[1])))
            row += f"{run.seconds:11.2f}{run.seconds - start_ups[1]:7.2f}"
            row += "".join(f"{ratio:7.2f}" for ratio in ratios[-1])
        right = ours.output.splitlines()[-1:] == [last_line]
        all_right &= right
        print(row + ("" if right else "  WRONG RESULT"), flush=True)
    if ratios:
        print(
            f"{'Geometric mean':53}"
            + "".join(f"{geometric_mean(each):7.2f}" for each in zip(*ratios, strict=True))
        )
    return all_right


def start_up(runs: int) -> None:
    ours, floor = quickest(
        [[*BBCRUN, f"{ONE_LINE}.bas"], [sys.executable, "-c", "import lark, numpy"]], 3 * runs
    )
    ratio = ours.seconds / floor.seconds
    print(f"\nStart-up: {ours.seconds:.3f} s, {ratio:.2f} times that of importing lark and numpy")


def main() -> int:
    loops = {path.stem: path.read_text("latin-1") for path in sorted(FOLDER.glob("*.bas"))}
    everyday = {path.stem: path.read_text("latin-1") for path in FOLDER.glob("everyday/*.bas")} | LISTINGS
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(loops | everyday))
    parser.add_argument("--runs", type=int, default=3, help="the quickest of this many counts")
    options = parser.parse_args()
    if unknown := set(options.names) - loops.keys() - everyday.keys():
        parser.error(f"no benchmark named {', '.join(unknown)}")

    last_lines = {name: (FOLDER / f"{name}.out").read_text().splitlines()[-1] for name in loops}
    last_lines |= dict.fromkeys(everyday, "ok")
    groups = (loops.keys() - ALONE, brandy), (everyday.keys(), first_release), (ALONE.keys(), lambda: None)
    all_right = True
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for name, listing in (loops | everyday | {ONE_LINE: "10 PRINT 1\n"}).items():
            Path(f"{name}.bas").write_text(listing, "latin-1")
        for names, find_peer in groups:
            if chosen := sorted(set(names) & set(options.names or names)):
                all_right &= table({name: last_lines[name] for name in chosen}, find_peer(), options.runs)
        start_up(options.runs)
    return 0 if all_right else 1


if __name__ == "__main__":
    sys.exit(main())
