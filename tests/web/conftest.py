"""Real Chromium, and a plain file server on the loopback that sends no special headers."""

import os
import shutil
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from web_rig import Visit

from bbcbasic.bundled import PROGRAMS
from bbcbasic.tools.cli import main

# Chromium is to look up no host, for itself or for a page.
QUIET = (
    *("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
PHONE = {
    "viewport": {"width": 390, "height": 720},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """A folder, and its address."""
    folder = tmp_path_factory.mktemp("served")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def publish(served):
    """`bbctool publish`, into a new sub-folder with a space in its name. Gives the page's address."""
    root, address = served

    def run(*words):
        folder = Path(tempfile.mkdtemp(dir=root), "my page")
        assert main(["publish", *map(str, words), "-o", str(folder)]) == 0
        return f"{address}/{folder.parent.name}/my%20page/"

    return run


@pytest.fixture(scope="session")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    assert chromium, "these tests need Chromium: put it on PATH, or name it with CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visitor(browser):
    """Makes a Visit in a browser profile of its own."""
    visits = []

    def make(*, phone=False, **options):
        visits.append(Visit(browser.new_context(**(PHONE if phone else {}), **options).new_page()))
        return visits[-1]

    yield make
    for visit in visits:
        visit.page.context.close()
        assert visit.faults == []


@pytest.fixture(scope="session")
def rheolism(publish):
    return publish(PROGRAMS / "rheolism.bas", "--offline", "--pace=arm2", "--buttons=4 5 6")


@pytest.fixture(scope="session")
def open_page(browser, rheolism):
    return Visit(browser.new_page()).open(rheolism)


@pytest.fixture
def visit(open_page):
    """One page serves most tests, as starting Python takes seconds."""
    yield open_page
    open_page.page.evaluate("player.stop()")
    faults, open_page.faults[:] = list(open_page.faults), []
    assert faults == []
