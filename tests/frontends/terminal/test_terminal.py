"""The real terminal front end, through a pseudo-terminal."""

import codecs
import os
import re
import select
import signal
import struct
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from bbcrun_command import RHEOLISM, program, spawn

termios = pytest.importorskip("termios")
fcntl = pytest.importorskip("fcntl")

ITEM = re.compile(r"\x1b\[([?<>]?[\d;]*)([A-Za-z])|\x1bP.*?\x1b\\|(.)", re.DOTALL)
LEAVE_SCREEN = "\x1b[?1049l"


class Terminal:
    """Enough of a terminal to know the character and background colour of each cell."""

    def __init__(self, words, size):
        self.master, self.slave = os.openpty()
        self.received = ""
        self._decoder = codecs.getincrementaldecoder("utf-8")()
        self.resize(*size)
        self.settings_before = termios.tcgetattr(self.slave)
        self.process = spawn(
            *words,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def resize(self, columns, rows):
        self.columns, self.rows = columns, rows
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, text):
        data = text.encode()
        while data:
            self._receive(0)
            data = data[os.write(self.master, data[:512]) :]

    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.text
            self._receive(0.05)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def finish(self):
        self.wait_until(lambda: self.process.poll() is not None)
        self._receive(0)
        assert termios.tcgetattr(self.slave) == self.settings_before
        assert "Traceback" not in self.received
        return self.process.returncode

    def _receive(self, seconds):
        while select.select([self.master], [], [], seconds)[0]:
            text = self._decoder.decode(os.read(self.master, 2**16))
            self.received += text
            if "\x1b[6n" in text:
                os.write(self.master, b"\x1b[1;1R")
            seconds = 0

    @property
    def cells(self):
        cells, row, column, paper = {}, 0, 0, None
        for parameters, final, character in ITEM.findall(self.received.partition(LEAVE_SCREEN)[0]):
            if final == "H":
                row, column = (int(number) - 1 for number in parameters.split(";"))
            elif final == "J":
                cells.clear()
            elif final == "m" and not parameters.startswith("38"):
                paper = parameters.removeprefix("48;2;")
            elif character:
                cells[row, column] = character, paper
                column += 1
        return cells

    @property
    def text(self):
        cells = self.cells
        return "\n".join(
            "".join(cells.get((row, column), " ")[0] for column in range(self.columns)).rstrip()
            for row in range(self.rows)
        )


@contextmanager
def terminal(*words, size=(80, 24)):
    opened = Terminal(words, size)
    try:
        yield opened
    finally:
        with suppress(ProcessLookupError):
            opened.process.kill()
        opened.process.wait()
        os.close(opened.master)
        os.close(opened.slave)


def test_the_prompt_edits_takes_a_long_paste_and_follows_a_resize():
    with terminal() as screen:
        screen.wait_for("\n>")
        screen.send('PRINT "£";6*\x1b[D\x1b[C8\x7f7\r')
        screen.wait_for("\n£42\n")
        screen.send("\x1b[200~" + "".join(f"{n} t%+={n}\r" for n in range(2, 1001)) + "\x1b[201~")
        screen.send('1 t%=1\r1001 PRINT "sum ";t%\rRUN\r')
        screen.wait_for("sum 500500")
        screen.resize(100, 40)
        screen.wait_until(lambda: screen.text.split("\n")[31] == " " * 10 + ">")
        screen.send("QUIT\r")
        assert screen.finish() == 0
        assert LEAVE_SCREEN in screen.received


def test_rheolism_plays_at_80_by_24():
    def brick():
        colourless = ("0;0;0", "255;255;255", "0", "7")
        return [column for (_, column), (_, paper) in screen.cells.items() if paper not in colourless]

    with terminal("--seed=2", RHEOLISM) as screen:
        screen.wait_until(brick)
        screen.send("4" * 8)
        screen.wait_until(lambda: min(brick(), default=0) == 20 + 15)
        screen.send("\x1b")
        screen.wait_for("type RUN")
        screen.wait_for("Escape")
        screen.send("\x03")
        assert screen.finish() == 130


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_restores_the_terminal(stop):
    with terminal(program('PRINT "busy"', "GOTO 20")) as screen:
        screen.wait_for("busy")
        screen.process.send_signal(stop)
        assert screen.finish() == 128 + stop
        assert LEAVE_SCREEN in screen.received


def test_with_quit_the_screen_and_the_error_stay_and_no_control_code_gets_out():
    name = program('PRINT "shown";CHR$155;"5n":VDU 27,91,53,110', 'ERROR 1,"bad"+CHR$155')
    with terminal("--quit", name) as screen:
        assert screen.finish() == 1
        afterwards = screen.received.partition(LEAVE_SCREEN)[2]
        assert "shown" in afterwards
        assert "bad\ufffd at line 20" in afterwards
        assert "\x9b" not in screen.received
        assert "\x1b[5n" not in screen.received


def test_the_kitty_protocol_gives_held_keys():
    name = program(
        'PRINT "ready":k=GET:REPEAT UNTIL INKEY-1',
        'PRINT "down":REPEAT UNTIL NOT INKEY-1',
        'PRINT "up":k=GET',
    )
    with terminal(name) as screen:
        screen.wait_for("ready")
        screen.send("\x1b[?0u")
        screen.wait_until(lambda: "\x1b[>31u" in screen.received)
        screen.send("\x1b[32u\x1b[32;1:3u\x1b[57441;2u")
        screen.wait_for("down")
        screen.send("\x1b[57441;1:3u")
        screen.wait_for("\nup")
        screen.send("\x1b[99;5u")
        assert screen.finish() == 130
        assert "\x1b[<u" in screen.received
        assert "--window" not in screen.received


def test_without_it_shift_is_explained_once_and_the_mouse_works():
    name = program("MOUSE ON:REPEAT k=INKEY-1:MOUSE x,y,b:UNTIL b", 'PRINT ;x;",";y;",";b')
    with terminal(name, size=(80, 33)) as screen:
        screen.wait_for("needs --window")
        screen.send("\x1b[<0;1;32M")
        screen.wait_for("8,16,4")
        screen.send("QUIT\r")
        assert screen.finish() == 0
        assert screen.received.partition(LEAVE_SCREEN)[2].count("needs --window") == 1


def test_ctrl_l_arrives_and_alt_with_a_key_does_not_stop_the_program():
    with terminal(program('PRINT "ready":PRINT ;GET;",";GET;",";GET:k=GET')) as screen:
        screen.wait_for("ready")
        screen.send("\x0c\x1bx\x1b[108;5u")
        screen.wait_for("12,120,12")


def test_a_lost_terminal_unwinds():
    with terminal("--vdu-log=log", program('PRINT "busy"', "GOTO 20")) as screen:
        screen.wait_for("busy")
        with open(os.devnull) as null:
            os.dup2(null.fileno(), screen.master)
        screen.process.wait()
    assert Path("log").read_bytes() == b"busy\n\r"


def test_text_leaves_editing_to_the_terminal():
    with terminal("--text") as screen:
        screen.wait_until(lambda: screen.received.endswith(">"))
        screen.send("INPUT a$:PRINT a$;CHR$155\n")
        screen.wait_until(lambda: screen.received.endswith("?"))
        screen.send("hi\n\x04")
        assert screen.finish() == 0
        assert screen.received.endswith(">INPUT a$:PRINT a$;CHR$155\r\n?hi\r\nhi\ufffd\r\n>\r\n")


def test_a_function_that_the_debugger_calls_does_not_draw_on_the_console():
    with terminal("--terminal", "--debug", program("END", 'DEF FNf:PRINT "x":=41+INKEY 5')) as opened:
        opened.wait_until(lambda: "(debug) " in opened.received)
        before = len(opened.received)
        opened.send("p FNf\n")
        opened.wait_until(lambda: "40" in opened.received[before:])
        assert "\x1b" not in opened.received[before:]
        opened.send("quit\n")
        assert opened.finish() == 0


def test_watching_with_no_prompt_shows_the_error_until_it_is_mended():
    with terminal("--terminal", "--watch", "--quit", program("REM", "x=SQR-4")) as opened:
        opened.wait_for("p.bas:2: Negative root. -4 has no square root.")
        program('PRINT "mended"')
        opened.wait_until(lambda: "mended" in opened.text and "Negative" not in opened.text)


def test_an_output_is_refused_before_the_terminal_is_taken():
    with terminal("--terminal", "--picture=missing/p.png", program("END")) as opened:
        assert opened.finish() == 2
        assert LEAVE_SCREEN not in opened.received
