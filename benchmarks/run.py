"""Times each benchmark as a whole process, beside Matrix Brandy if it is installed. Unix only.

python benchmarks/run.py [--runs N] [NAME...]
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

FOLDER = Path(__file__).parent
BBCRUN = str(Path(sys.executable).with_name("bbcrun"))
IN_THE_MEAN = ["graphics", "mandelbrot", "memory", "recursion", "sieve", "sort", "spaghetti", "strings"]
NOT_FOR_BRANDY = {"arm", "sprites"}
# Kilobytes on Linux, and bytes on macOS.
RSS_UNITS_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(command: list[str], folder: Path) -> Run:
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        text = output.read().decode()
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / RSS_UNITS_A_MEGABYTE, text)


def quickest(commands: list[list[str]], folder: Path, runs: int) -> list[Run]:
    """The commands take turns, so that a busy spell of the machine slows them alike."""
    rounds = [[measure(command, folder) for command in commands] for _ in range(runs)]
    return [min(each) for each in zip(*rounds, strict=True)]


def compare(name: str, folder: Path, brandy: str | None, runs: int) -> tuple[bool, float | None]:
    """Print one row. Gives whether the result was right, and the ratio."""
    shutil.copy(FOLDER / f"{name}.bas", folder)
    (folder / "run.bas").write_text(f'*SPOOL out.txt\n*REFRESH OFF\nCHAIN "{name}.bas"\n')
    commands = [[BBCRUN, "--headless", f"{name}.bas"]]
    if brandy and name not in NOT_FOR_BRANDY:
        commands.append([brandy, "-quit", "run.bas"])
    ours, *theirs = quickest(commands, folder, runs)
    right = ours.output.splitlines()[-1:] == (FOLDER / f"{name}.out").read_text().splitlines()[-1:]
    row, ratio = f"{name:12}{ours.seconds:9.2f}{ours.megabytes:6.0f}", None
    for peer in theirs:
        ratio = ours.seconds / peer.seconds
        row += f"{peer.seconds:10.2f}{peer.megabytes:6.0f}{ratio:7.2f}"
    print(row + ("" if right else "  WRONG RESULT"), flush=True)
    return right, ratio


def start_up(folder: Path, runs: int) -> None:
    (folder / "one.bas").write_text("10 PRINT 1\n")
    commands = [[BBCRUN, "--headless", "one.bas"], [sys.executable, "-c", "import lark, numpy"]]
    ours, floor = quickest(commands, folder, 3 * runs)
    ratio = ours.seconds / floor.seconds
    print(f"Start-up: {ours.seconds:.3f} s, {ratio:.2f} times that of importing lark and numpy")


def main() -> int:
    known = sorted(
        (path.stem for path in FOLDER.glob("*.bas")), key=lambda name: (name not in IN_THE_MEAN, name)
    )
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--runs", type=int, default=3, help="the quickest of this many counts")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"no benchmark named {', '.join(unknown)}")

    brandy = shutil.which("brandy")
    if not brandy:
        print(
            "Matrix Brandy (Debian's package brandy) is not installed, so there is nothing to compare with."
        )
    print(f"{'':12} bbcrun s    MB" + ("  Brandy s    MB  ratio" if brandy else ""))
    with tempfile.TemporaryDirectory() as scratch:
        results = {
            name: compare(name, Path(scratch), brandy, options.runs) for name in options.names or known
        }
        if ratios := [ratio for name, (_, ratio) in results.items() if ratio and name in IN_THE_MEAN]:
            print(f"Geometric mean of the first {len(ratios)} ratios: {geometric_mean(ratios):.2f}")
        start_up(Path(scratch), options.runs)
    return 0 if all(right for right, _ in results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
