"""What PRINT, INPUT and the screen statements send to the VDU."""

import pytest

from bbcbasic.errors import BasicError
from bbcbasic.keywords.graphics import GraphicsKeywords
from bbcbasic.machine import reading
from bbcbasic.runtime.inputting import Input, read_item
from bbcbasic.runtime.printing import Printer


class Wire:
    """The two calls of a Machine that these statements make."""

    def __init__(self, *lines):
        self.sent = bytearray()
        self.write = self.sent.extend
        self.read_line = iter(lines).__next__


def test_width_breaks_a_line_only_when_another_character_comes():
    printer = Printer(wire := Wire())
    printer.width = 3
    printer.string("abcdef")
    assert (wire.sent, printer.count) == (b"abc\n\rdef", 3)
    printer.width = 2
    printer.string("")
    printer.string("g")
    assert (wire.sent, printer.count) == (b"abc\n\rdef\n\rg", 1)


def test_fields_and_tabs():
    printer = Printer(wire := Wire())
    printer.value("a", 0x904, 4, False)
    printer.comma(0x904)
    printer.comma(0x904)
    printer.value(255.5, 0x904, 4, True)
    printer.tab(-1)
    printer.tab(2)
    printer.value(7, 0x904, 0, False)
    assert wire.sent == b"a     FF\n\r  7"


def test_one_line_feeds_several_variables_until_a_prompt(monkeypatch):
    monkeypatch.setattr(reading, "input_line", lambda wire: wire.read_line())
    wire = Wire("1,, x ,dropped", "2.5")
    statement = Input(wire, Printer(wire))
    assert [statement.number(True, False), statement.number(True, False), statement.string(True, False)] == [
        1,
        0,
        "x ",
    ]
    statement.drop_line()
    assert statement.number(False, False) == 2.5
    assert wire.sent == b"?"


def test_quoted_items():
    assert read_item('x, "a,""b"junk,c', 2) == ('a,"b', 14)
    with pytest.raises(BasicError, match="Missing"):
        read_item('"a""', 0)


@pytest.mark.parametrize(
    ("statement", "operands", "sent"),
    [
        (GraphicsKeywords.plot, (69, 40000, -1), "19 45 40 9c ff ff"),
        (GraphicsKeywords.plot, (256 + 69, 0, 0), ""),
        (GraphicsKeywords.palette, (259, -2), "13 03 fe ff ff ff"),
        (GraphicsKeywords.gcol_tint, (1, 135, 192), "12 01 87 17 11 03 c0 00 00 00 00 00 00"),
        (GraphicsKeywords.rectangle, (True, 10, 20, 50), "19 04 0a 00 14 00 19 65 3c 00 46 00"),
        (
            GraphicsKeywords.ellipse,
            (False, 640, 512, 300, 100, 0.5),
            "19 04 80 02 00 02 19 04 32 03 00 02 19 c5 47 03 a8 02",
        ),
    ],
)
def test_screen_statements(statement, operands, sent):
    statement(GraphicsKeywords(wire := Wire()), *operands)
    assert wire.sent.hex(" ") == sent
