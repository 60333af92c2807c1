"""The web front end, with a stand-in for the page. tests/web has a real one."""

import time

import pytest

from bbcbasic.cli import browser
from bbcbasic.machine.host import Host


class FakePage:
    """Each time that the program prints a cue, it sends the next events."""

    def __init__(self, *replies, is_seen=True):
        self.updates = []
        self._replies, self._events, self._is_seen = list(replies), [], is_seen

    def post(self, message):
        self.updates.append(message)
        if "text" in message and self._is_seen:
            self._events.append(["seen"])
        if "?" in message.get("text", ""):
            self._events += self._replies.pop(0)

    def take(self, seconds):
        time.sleep(0 if self._events else seconds)
        events, self._events = self._events, []
        return events

    ticking = Host.ticking

    def delay_tick(self):
        pass

    def run(self, program, *words, **files):
        self.result = browser.run(self, ["--quit", *words, "p"], {"p": program.encode(), **files}, b"")
        return "".join(update.get("text", "") for update in self.updates)

    def last(self, kind):
        return [update[kind] for update in self.updates if kind in update][-1]


def test_keys_and_the_mouse_reach_the_program():
    page = FakePage([["point", 0.5, 1], ["button", 1, True], ["press", "z", "Z"], ["paste", "é"]])
    text = page.run('PRINT "?":A=GET:B=GET:MOUSE X,Y,Z:PRINT ;A;" ";B;" ";INKEY-98;" ";X;" ";Y;" ";Z')
    assert text == "?\n90 233 -1 640 1023 1\n"


def test_stop_ends_a_loop_that_traps_escape_and_the_last_frame_is_sent():
    page = FakePage([["stop"]])
    page.run('MODE 9:OFF:GCOL 1:POINT 0,1023\nON ERROR GOTO 3\nPRINT TAB(5,5);"?":REPEAT UNTIL FALSE')
    frame = page.last("frame")
    assert page.result == {"status": 0}
    assert (frame["width"], len(frame["pixels"]), frame["shape"]) == (320, 320 * 256, 1.25)
    assert frame["pixels"][:2].tolist() == [0xFF0000, 0]


def test_a_page_that_does_not_keep_up_gets_the_end_and_little_else():
    page = FakePage(is_seen=False)
    text = page.run('FOR I%=1 TO 400:PRINT STRING$(250,"x"):A=INKEY(0):NEXT:PRINT "end"')
    assert len(page.updates) <= 3
    assert len(page.last("text")) <= 2**16
    assert text.endswith("end\n")


def test_an_error_comes_with_its_place_and_its_rows():
    page = FakePage()
    page.run("10 REM\n20 PRINT 1/0")
    error = page.last("error")
    assert (error["number"], error["line"], error["file"], error["row"]) == (18, 20, "p", 2)
    assert error["rows"][:2] == ["Division by zero at line 20", "   20 PRINT 1/0"]
    assert page.last("notices") == []


def test_only_the_files_that_were_written_come_back():
    page = FakePage()
    page.run('BPUT#OPENOUT "new",65:BPUT#OPENUP "old","yz";:A=BGET#OPENIN "read"', old=b"x", read=b"r")
    assert {name.partition(",")[0]: data for name, data in page.last("files").items()} == {
        "new": b"A",
        "old": b"yz",
    }


@pytest.mark.parametrize("name", ["../x", "/x", ".x", "", "p/x", "a\0"])
def test_a_file_must_lie_in_the_programs_folder(name):
    page = FakePage()
    page.run("END", **{name: b""})
    assert "cannot be the name" in page.result["refusal"]
