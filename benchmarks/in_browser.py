"""Times the benchmarks and some games in a published page, in a real browser, beside the desktop. Linux only.

python benchmarks/in_browser.py [--browser firefox-esr] [--runs N] [NAME...]
"""

import argparse
import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest import mock

from run import ALONE, BBCRUN, FOLDER, ONE_LINE, quickest

from bbcbasic.tools.cli import main as bbctool

GAMES = {
    "rheolism": FOLDER.parent / "programs/rheolism.bas",
    "breakout": FOLDER / "browser/breakout.bas",
    "minnow": FOLDER.parent / "programs/minnow.bas",
}
WARM_UP, PLAY = 5, 5
"""In seconds."""
PATIENCE = 300
_SETTLING_RUNS = 6
"""The first runs in a worker also load Python, and wait for the browser to optimise it."""

# Neither browser is to ask anything of another host.
CHROMIUM = ["--headless", "--no-first-run", "--disable-background-networking", "--disable-component-update"]
CHROMIUM += [
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
CHROMIUM += ["--no-sandbox"] * (os.geteuid() == 0)
FIREFOX = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'


class Cost(NamedTuple):
    """In seconds."""

    worker: float
    """Of CPU, in the thread that runs Python."""
    browser: float
    """Of CPU, in all of the browser's threads."""
    elapsed: float


class Handler(SimpleHTTPRequestHandler):
    """Serves the page, which posts each answer, and is given its next order in reply."""

    server: "Server"

    def do_POST(self) -> None:
        self.server.answers.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        order = self.server.orders.get()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(order).encode())

    def log_message(self, *_: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), partial(Handler, directory="site"))
        self.orders: Queue[object] = Queue()
        self.answers: Queue[Any] = Queue()


class Tab:
    def __init__(self, server: Server, session: int) -> None:
        self._server = server
        self._session = session

    def ask(self, order: str, name: str = "") -> Any:
        file = f"{name}.bas"
        words = ["--quit", "--pace=full", "--seed=1", *ALONE.get(name, []), file]
        job = name and {"words": words, "files": {file: Path(file).read_text("latin-1")}}
        self._server.orders.put([order, job])
        return self._server.answers.get(timeout=PATIENCE)

    def measure(self, order: str, name: str = "", after: float = 0) -> tuple[Cost, Any]:
        before, start = self._threads(), time.monotonic()
        time.sleep(after)
        answer = self.ask(order, name)
        elapsed = time.monotonic() - start
        spent = {thread: seconds - before.get(thread, 0) for thread, seconds in self._threads().items()}
        worker = max(
            seconds for (_, title), seconds in spent.items() if title in ("DedicatedWorker", "DOM Worker")
        )
        return Cost(worker, sum(spent.values()), elapsed), answer

    def _threads(self) -> dict[tuple[str, str], float]:
        """The CPU seconds of each of the browser's, by its number and name."""
        threads = {}
        for task in Path("/proc").glob("[0-9]*/task/*"):
            with contextlib.suppress(OSError):
                if os.getsid(int(task.name)) == self._session:
                    title, nanoseconds = (
                        (task / "comm").read_text().strip(),
                        (task / "schedstat").read_text().split()[0],
                    )
                    threads[task.name, title] = int(nanoseconds) / 1e9
        return threads


@contextlib.contextmanager
def new_browser(program: str) -> Iterator[Tab]:
    """With nothing cached, and Python not yet loaded."""
    with Server() as server, TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        Path(profile, "user.js").write_text(FIREFOX)
        is_firefox = "firefox" in program
        words = (
            ["--headless", "--profile", profile] if is_firefox else [*CHROMIUM, f"--user-data-dir={profile}"]
        )
        process = subprocess.Popen(
            [program, *words, f"http://127.0.0.1:{server.server_port}/"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            server.answers.get(timeout=PATIENCE)
            time.sleep(WARM_UP)  # The browser's own start is no part of ours.
            yield Tab(server, process.pid)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            server.shutdown()


def publish() -> None:
    if status := bbctool(["publish", "--offline", f"{ONE_LINE}.bas", "-o", "site"]):
        sys.exit(status)
    shutil.copy(FOLDER / "browser/program.js", "site/bbcrun")


def first_frame(title: str, program: str, runs: int) -> None:
    costs = []
    for _ in range(runs):
        with new_browser(program) as tab:
            costs.append(tab.measure("start", "rheolism")[0])
    print("First frame, {}: worker {:.2f} s, browser {:.2f} s, elapsed {:.2f} s".format(title, *min(costs)))


def loops(program: str, names: list[str], runs: int) -> bool:
    """Each run has a new machine in the same worker. Gives whether every result was right."""
    all_right = True
    print(f"\n{'':14}{'worker s':>9}{'desktop s':>11}{'ratio':>7}")
    with new_browser(program) as tab:
        idle, _ = min(tab.measure("run", ONE_LINE) for _ in range(runs + _SETTLING_RUNS))
        for name in names:
            best, text = min(tab.measure("run", name) for _ in range(runs))
            commands = [[*BBCRUN, *ALONE.get(name, []), f"{each}.bas"] for each in (name, ONE_LINE)]
            desktop, start_up = quickest(commands, runs)
            net, desktop_net = best.worker - idle.worker, desktop.seconds - start_up.seconds
            right = text.splitlines()[-1:] == desktop.output.splitlines()[-1:]
            all_right &= right
            row = f"{name:14}{net:9.2f}{desktop_net:11.2f}{net / desktop_net:7.1f}"
            print(row + ("" if right else "  WRONG RESULT"), flush=True)
    return all_right


def games(program: str, names: list[str]) -> None:
    print(f"\n{'':14}{'frames/s':>9}{'worker':>8}{'browser':>9}  (share of one core)")
    with new_browser(program) as tab:
        for name in names:
            tab.ask("start", name)
            _, before = tab.measure("frames", after=WARM_UP)
            cost, after = tab.measure("frames", after=PLAY)
            tab.ask("stop")
            rate, worker, browser = (
                each / cost.elapsed for each in (after - before, cost.worker, cost.browser)
            )
            print(f"{name:14}{rate:9.1f}{worker:8.0%}{browser:9.0%}", flush=True)


def main() -> int:
    programs = {path.stem: path for path in sorted(FOLDER.glob("*.bas"))}
    everything = programs | {path.stem: path for path in FOLDER.glob("everyday/*.bas")} | GAMES
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(["start", *everything]))
    parser.add_argument("--browser", default="chromium", help="Chromium's or Firefox's command")
    parser.add_argument("--runs", type=int, default=3, help="the quickest of this many counts")
    options = parser.parse_args()
    names = options.names or ["start", *programs, *GAMES]
    if unknown := set(names) - {"start", *everything}:
        parser.error(f"no benchmark named {', '.join(unknown)}")
    if not (browser := shutil.which(options.browser)):
        parser.error(f"{options.browser} is not installed")

    with TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for name, path in everything.items():
            shutil.copy(path, f"{name}.bas")
        Path(f"{ONE_LINE}.bas").write_text("10 PRINT 1\n")
        if "start" in names:
            # As without --offline, but with no other host.
            with mock.patch("bbcbasic.tools.publishing.runtime.compile_modules", return_value={}):
                publish()
            first_frame("from source", browser, options.runs)
            shutil.rmtree("site")
        publish()
        if "start" in names:
            first_frame("from bytecode", browser, options.runs)
        chosen = [name for name in names if name not in ("start", *GAMES)]
        all_right = not chosen or loops(browser, chosen, options.runs)
        if chosen := [name for name in names if name in GAMES]:
            games(browser, chosen)
    return 0 if all_right else 1


if __name__ == "__main__":
    sys.exit(main())
