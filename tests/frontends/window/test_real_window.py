"""The window on a real X server, with real layouts. These need Xvfb, xdotool and setxkbmap."""

import shutil
import subprocess
from pathlib import Path

import pytest
from bbcrun_command import TIME_LIMIT, program, spawn

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap"))), reason="needs Xvfb, xdotool and setxkbmap"
)

SHIFT, ALT_GR, MENU, SPACE, RETURN = 50, 108, 135, 65, 36
"""X's numbers for places on the keyboard, as are the others below."""


def run(command):
    subprocess.run(command.split(), check=True, timeout=TIME_LIMIT)


@pytest.fixture
def server(monkeypatch):
    words = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "640x512x24"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            monkeypatch.setenv("DISPLAY", f":{int(process.stdout.readline())}")
            monkeypatch.setenv("LC_ALL", "C.UTF-8")
            monkeypatch.delenv("XMODIFIERS", raising=False)
            yield process
        finally:
            process.terminate()


def started(*words):
    process = spawn("--window", *words)
    assert process.stdout.readline() == b"ready\n"
    return process


def test_dead_keys_compose_and_fast_typing_on_us_international(server):
    run("setxkbmap us -variant intl -option compose:menu")
    with started(program('PRINT "ready":INPUT LINE a$')) as process:
        run(f"xdotool key 11 {SHIFT}+15 {SPACE} 12 48 26 {MENU} 32 54 {ALT_GR}+57")
        run("xdotool type --delay 2 HeLLoWoRLD")
        run(f"xdotool key {RETURN}")
        assert process.stdout.read().decode() == "?2^3é©ñHeLLoWoRLD\n"


@pytest.mark.parametrize(
    ("layout", "places", "numbers"),
    [("ru", "52 53", [98, 67]), ("de", "48 61 29", [80, 105, 98]), ("fr", "48 61 24", [80, 105, 66])],
)
def test_negative_inkey_finds_keys_that_the_layout_lacks(server, layout, places, numbers):
    run(f"setxkbmap {layout}")
    all_down = " AND ".join(f"INKEY-{number}" for number in numbers)
    with started("--time-limit=20", program(f'PRINT "ready":REPEAT WAIT:UNTIL {all_down}')) as process:
        run(f"xdotool keydown {places}")
        assert process.wait() == 0


@pytest.mark.parametrize("doing", ["k=GET", "REPEAT COLOUR 128+RND(7):CLS:UNTIL FALSE"])
def test_a_lost_server_unwinds(server, doing):
    with started("--screenshot=s.png", program('PRINT "ready"', doing)) as process:
        server.terminate()
        assert process.wait() == 1
        assert process.stderr.read().startswith(b"The display has gone")
    assert Path("s.png").exists()
