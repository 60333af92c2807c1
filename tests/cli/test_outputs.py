"""What the command writes survives every way of leaving, and no reader can hold the command up."""

import io
import os
import signal
import subprocess
import sys
import time
import wave
from contextlib import suppress
from pathlib import Path

import pygame
import pytest
from bbcrun_command import TIME_LIMIT, program, spawn, unix_only
from PIL import Image

from bbcbasic.cli.signals import Signalled, unwinding_on_signals

OPTIONS = ["--screenshot", "--record", "--record-sound", "--vdu-log"]
ALL_OUTPUTS = [f"{option}={option[2:]}" for option in OPTIONS]
ENDINGS = ["SIGBREAK"] if sys.platform == "win32" else ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]
FLOOD = "ON ERROR GOTO 20", 'PRINT STRING$(200,"y"):GOTO 20'


def make_old_outputs():
    for option in OPTIONS:
        Path(option[2:]).write_bytes(b"old")


def outputs():
    return [Path(option[2:]).read_bytes() for option in OPTIONS]


def assert_all_are_whole():
    png, gif, wav, log = outputs()
    Image.open(io.BytesIO(png)).load()
    assert gif.endswith(b";")
    with wave.open(io.BytesIO(wav)) as sound:
        assert len(wav) == 44 + 4 * sound.getnframes()
    assert log == b"ready\n\r"
    assert not list(Path().glob(".*"))


@unix_only
@pytest.mark.parametrize("name", ENDINGS)
def test_a_burst_of_signals_ends_any_program_and_loses_nothing(name):
    make_old_outputs()
    number = getattr(signal, name)
    program("ON ERROR GOTO 30", 'f=OPENOUT "kept":BPUT#f,65:PRINT "ready"', "GOTO 30")
    with spawn("--text", *ALL_OUTPUTS, "p.bas") as process:
        assert process.stdout.readline() == b"ready\n"
        assert outputs() == [b"old"] * 4
        for _ in range(4):
            process.send_signal(number)
            time.sleep(0.003)
        # The last may come when all is done, and simply end the process.
        assert process.wait() in (128 + number, -number)
    assert Path("kept").read_bytes() == b"A"
    assert_all_are_whole()


@pytest.mark.parametrize("name", ENDINGS)
def test_a_signal_is_raised_once_and_as_what_the_compiler_lets_through(name):
    number = getattr(signal, name)
    with unwinding_on_signals():
        with pytest.raises(KeyboardInterrupt) as caught:
            signal.raise_signal(number)
        signal.raise_signal(number)
    assert caught.value.status == 128 + number


def test_a_signal_that_comes_in_a_finalizer_is_not_lost():
    class Finalized:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    with unwinding_on_signals(), pytest.raises(KeyboardInterrupt) as caught:
        Finalized()
        for _ in range(1000):
            time.sleep(0.01)
    assert caught.value.status == 128 + signal.SIGTERM


def test_pipes_wait_in_no_python_code_whose_locks_a_signal_could_break():
    script = """
import sys
from bbcbasic.frontends.streams import Printout, StandardInput
printout, typing, modules = Printout(), StandardInput(), set()
sys.setprofile(lambda frame, *_: modules.add(frame.f_globals["__name__"]))
printout.write(typing.read(30).encode())
printout.flush()
sys.setprofile(None)
print(modules & {"threading", "queue"}, "bbcbasic.frontends.pipes" in modules, end="")"""
    done = subprocess.run([sys.executable, "-c", script], input=b"x", capture_output=True, timeout=TIME_LIMIT)
    assert done.stdout == b"xset() True"


@pytest.mark.skipif(sys.platform != "win32", reason="these are the Windows console's events")
@pytest.mark.parametrize(("event", "status"), [(0, 130), (1, 149), (2, 149)], ids=["C", "Break", "close"])
def test_the_consoles_events_lose_nothing(event, status):
    """Windows delivers each by calling CtrlRoutine on a new thread."""
    script = f"""
import ctypes, os, sys, threading, time
from bbcbasic.cli import main
def deliver():
    while not os.path.exists("started"):
        time.sleep(0.05)
    time.sleep(0.2)
    ctypes.windll.kernelbase.CtrlRoutine({event})
threading.Thread(target=deliver, daemon=True).start()
sys.exit(main())"""
    name = program('PRINT "ready":CLOSE#OPENOUT "started"', "GOTO 20")
    words = [sys.executable, "-c", script, "--text", *ALL_OUTPUTS, name]
    assert subprocess.run(words, capture_output=True, timeout=TIME_LIMIT).returncode == status
    assert_all_are_whole()


def test_an_output_that_is_cut_short_leaves_the_old_file(bbcrun, monkeypatch):
    def interrupted(*_):
        raise Signalled(signal.SIGTERM)

    Path("s.png").write_bytes(b"old")
    monkeypatch.setattr(Image.Image, "save", interrupted)
    assert bbcrun("--headless", "--screenshot=s.png", program("END")).status == 143
    assert (Path("s.png").read_bytes(), sorted(os.listdir())) == (b"old", ["p.bas", "s.png"])


@unix_only
def test_a_failed_write_leaves_the_old_file():
    import resource

    make_old_outputs()
    name = program("SOUND 1,-15,89,20:k=INKEY 100")
    small_disc = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**16, 2**16))}
    _, errors = spawn("--headless", "--record-sound=record-sound", name, **small_disc).communicate()
    assert errors.startswith(b"Cannot write record-sound")
    assert outputs() == [b"old"] * 4


@pytest.mark.skipif(sys.platform != "linux", reason="needs a full device")
@pytest.mark.parametrize("option", OPTIONS)
def test_a_full_disc_is_reported(bbcrun, option):
    status, _, errors = bbcrun("--headless", f"{option}=/dev/full", program("PRINT 1:SOUND 1,-15,89,5"))
    assert status == 1
    assert errors.startswith("Cannot write")


@unix_only
def test_a_link_and_the_permissions_stay(bbcrun):
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    bbcrun("--headless", "--vdu-log=link", program("CLS"))
    assert (Path("real").read_bytes(), Path("real").stat().st_mode & 0o777) == (b"\x0c", 0o600)


def test_outputs_may_be_the_null_device(bbcrun):
    assert bbcrun("--headless", f"--vdu-log={os.devnull}", program("CLS")) == (0, "", "")


@unix_only
@pytest.mark.parametrize("option", OPTIONS)
def test_a_pipe_gets_what_a_file_does(bbcrun, option):
    bbcrun("--headless", f"{option}=file", program("CLS:SOUND 1,-15,89,20"))
    piped, errors = spawn("--headless", f"{option}=/dev/stdout", "p.bas").communicate()
    expected = bytearray(Path("file").read_bytes())
    if option == "--record-sound":
        expected[4:8] = expected[40:44] = b"\xff" * 4  # sizes that a stream cannot know
    assert (piped, errors) == (expected, b"")


def test_the_time_limit_holds_while_nobody_reads_the_output():
    with spawn("--headless", "--time-limit=0.5", program(*FLOOD)) as process:
        assert process.wait() == 1
        assert process.stderr.read().lstrip().startswith(b"Time limit")


def test_the_time_limit_holds_when_its_own_report_cannot_be_written():
    with spawn("--text", "--time-limit=0.5", program(*FLOOD), stderr=subprocess.STDOUT) as process:
        assert process.wait() == 1


@unix_only
@pytest.mark.parametrize("has_reader", [True, False])
def test_the_time_limit_holds_while_nobody_reads_the_log(bbcrun, has_reader):
    os.mkfifo("log")
    with open(os.open("log" if has_reader else os.devnull, os.O_RDONLY | os.O_NONBLOCK)):
        status, _, errors = bbcrun("--headless", "--time-limit=0.5", "--vdu-log=log", program(*FLOOD))
    assert (status, errors[:10]) == (1, "Time limit")


@pytest.fixture
def full_pipe():
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with suppress(BlockingIOError):
        while True:
            os.write(writer, bytes(4096))
    os.set_blocking(writer, True)
    yield writer
    os.close(reader)
    os.close(writer)


@unix_only
@pytest.mark.parametrize("ending", ["END", 'PRINT "y":GOTO 20'])
def test_one_ctrl_c_is_enough_while_nobody_reads(full_pipe, ending):
    name = program('PRINT "a":CLOSE#OPENOUT "started"', ending)
    with spawn("--headless", name, stdout=full_pipe) as process:
        while not os.path.exists("started") and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130


@unix_only
def test_escape_in_the_window_works_while_nobody_reads(bbcrun, full_pipe, monkeypatch):
    escape = pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0, scancode=0)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    name = program(*FLOOD)
    quiet = iter([[]] * 25)  # The program must get as far as filling the pipe.
    monkeypatch.setattr(pygame.event, "get", lambda: next(quiet, [escape]))
    status, _, errors = bbcrun("--window", "--time-limit=30", f"--vdu-log=/dev/fd/{full_pipe}", name)
    assert (status, errors[:6], "waiting for its output" in errors) == (1, "Escape", True)


def test_a_slow_reader_loses_nothing():
    with spawn("--headless", program('FOR i=1 TO 600:PRINT STRING$(199,"y"):NEXT')) as process:
        first = process.stdout.read(1)
        time.sleep(1.5)
        assert len(first + process.stdout.read()) == 600 * 200


@pytest.mark.parametrize(
    ("mode", "size"), [(0, (640, 512)), (2, (640, 512)), (9, (640, 512)), (28, (640, 480))]
)
def test_a_picture_has_the_screens_true_shape(bbcrun, mode, size):
    bbcrun("--headless", "--picture=p.png", program(f"MODE {mode}:RECTANGLE FILL 0,0,399,399"))
    with Image.open("p.png") as picture:
        left, top, right, bottom = picture.convert("L").getbbox()
        assert (picture.size, right - left, bottom - top) == (size, 200, 200)
