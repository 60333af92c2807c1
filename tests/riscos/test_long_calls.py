"""A call whose work grows with its arguments can be stopped, or refuses them at once."""

import struct

import pytest
from riscos_rig import BUFFER, Listener, Rig, fails

from bbcbasic.errors import Halt
from bbcbasic.machine import machine
from bbcbasic.machine.filing import handles

TEXT, LENGTH = 0x20000, 60_000
LONG_CALLS = [
    ("OS_Write0", TEXT),
    ("OS_WriteN", TEXT, LENGTH),
    ("OS_PrettyPrint", TEXT),
    ("OS_HeapSort", 100, BUFFER, 1),
    ("OS_HeapSort", 3, BUFFER, 4),
    ("OS_CRC", 0, TEXT, TEXT + LENGTH, 1),
    ("OS_ReadVduVariables", TEXT, TEXT),
    ("OS_CLI", "Show"),
    ("OS_CLI", "Eval LEN many"),
    ("OS_GSTrans", "<many>", BUFFER, 256),
    ("OS_ReadVarVal", "many", BUFFER, 256, 0, 3),
]


class Interrupter(Listener):
    """Acts on the machine's fifth look at the host, as if each had been asked for by a tick."""

    looks = 0

    def refresh(self):
        self.looks += 1
        self.rig.attention = True
        if self.looks == 5:
            self.act()


def interrupted_rig():
    rig = Rig(host=Interrupter(), memory=2**18)
    rig.memory.write(TEXT, b"word " * (LENGTH // 5))
    rig.memory.write(BUFFER, struct.pack("<100i", *range(TEXT, TEXT + 500, 5)))
    rig.variables.set("many", "<nothing>" * 1000, macro=True)
    rig.host.rig, rig.attention = rig, True
    return rig


@pytest.mark.parametrize("call", LONG_CALLS, ids=str)
def test_escape_stops_it(call, monkeypatch):
    monkeypatch.setattr(machine, "ESCAPE_GRACE", 0)
    rig = interrupted_rig()
    rig.host.act = lambda: setattr(rig.keyboard, "escape_pending", True)
    with fails("Escape"):
        rig.sys(*call)


@pytest.mark.parametrize("call", LONG_CALLS, ids=str)
def test_the_time_limit_stops_even_its_x_form(call):
    rig = interrupted_rig()
    rig.host.act = lambda: setattr(rig, "_limit", machine.TimeLimit(0))
    with pytest.raises(Halt):
        rig.sys("X" + call[0], *call[1:])


def test_a_short_call_leaves_escape_pending(monkeypatch):
    monkeypatch.setattr(machine, "ESCAPE_GRACE", 3600)
    rig = Rig()
    rig.keyboard.escape_pending = rig.attention = True
    assert rig.star("Echo <Sys$RCLimit>").strip() == "256"
    assert rig.keyboard.escape_pending


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (("OS_SubstituteArgs", TEXT + 100_000, BUFFER, 2**31 - 1, TEXT, 60_000), "Buffer overflow"),
        (("OS_SubstituteArgs", "a", BUFFER, 256, TEXT, 120_000), "Too long"),
        (("OS_GSTrans", TEXT, BUFFER, 256), "Too long"),
        (("OS_ReadArgs", TEXT + 100_000, "a", BUFFER, 256), "Too long"),
        (("OS_CLI", "big " + "x" * 200), "Buffer overflow"),
    ],
    ids=str,
)
def test_too_much_text_is_refused(call, message):
    rig = Rig(memory=2**18)
    rig.memory.write(TEXT, b"%0" * 60_000)
    rig.variables.set("Alias$big", "%0" * 30_000)
    with fails(message):
        rig.sys(*call)


def test_strings_that_start_alike_are_sorted_by_their_ends():
    rig = Rig()
    addresses = [BUFFER + 256 * place for place in (1, 2, 3)]
    for address, end in zip(addresses, "Cab", strict=True):
        rig.memory.write_string(address, "x" * 200 + end)
    rig.memory.write(BUFFER, struct.pack("<3i", *addresses))
    rig.sys("OS_HeapSort", 3, BUFFER, 4)
    assert rig.memory.read(BUFFER, 12) == struct.pack("<3i", *addresses[1:], addresses[0])


def test_redirected_output_stops_at_the_largest_file(monkeypatch):
    monkeypatch.setattr(handles, "LARGEST_FILE", 1000)
    rig = Rig()
    rig.variables.set("Alias$chat", "Echo <Sys$DateFormat>\r" * 100 + "Set finished 1")
    assert rig.sys("XOS_CLI", "chat { > log }").overflow
    assert rig.variables.get("finished") is None
