"""Sorting, messages, the territory and OS_PrettyPrint, beyond their recordings."""

import struct
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from riscos_rig import BUFFER, Rig, fails

BLOCK, OTHER = BUFFER + 0x400, BUFFER + 0x800


def sort_records(keys):
    """Each record is a key and its first place."""
    rig = Rig()
    rig.memory.write(OTHER, b"".join(struct.pack("<2i", key, place) for place, key in enumerate(keys)))
    rig.sys("OS_HeapSort", len(keys), BUFFER | 1 << 30, 3, 0, OTHER, 8)
    return list(struct.iter_unpack("<2i", rig.memory.read(OTHER, 8 * len(keys))))


@given(st.lists(st.integers(-3, 3), max_size=20))
def test_a_sort_orders_the_records_and_loses_none(keys):
    records = sort_records(keys)
    assert [key for key, _ in records] == sorted(keys)
    assert sorted(records, key=lambda record: record[1]) == [(key, place) for place, key in enumerate(keys)]


def test_a_heapsort_turns_equal_records_round_by_one():
    assert [place for _, place in sort_records([7] * 5)] == [1, 2, 3, 4, 0]


def rig_with_messages(text):
    Path("Messages").write_bytes(text)
    rig = Rig()
    rig.sys("MessageTrans_OpenFile", BLOCK, "Messages", 0)
    return rig


def test_an_error_is_looked_up_into_the_buffer_given():
    rig = rig_with_messages(b"Bad:No %0 at 100%%\n")
    rig.memory.write(OTHER, b"\x2a\0\0\0Bad\0")
    with fails("No luck at 100%") as caught:
        rig.sys("MessageTrans_ErrorLookup", OTHER, BLOCK, 0, 0, "luck")
    assert caught.value.number == 42
    assert rig.sys("XMessageTrans_ErrorLookup", OTHER, BLOCK, BUFFER, 10, "luck").r[0] == BUFFER
    assert rig.memory.read(BUFFER, 10) == b"\x2a\0\0\0No lu\0"


def test_closing_messages_gives_their_memory_back():
    rig = rig_with_messages(b"T:text\n")
    first = rig.sys("MessageTrans_Lookup", BLOCK, "T").r[2]
    rig.sys("MessageTrans_CloseFile", BLOCK)
    with fails("Message token T not found"):
        rig.sys("MessageTrans_Lookup", BLOCK, "T")
    rig.sys("MessageTrans_OpenFile", BLOCK, "Messages", 0)
    assert rig.sys("MessageTrans_Lookup", BLOCK, "T").r[2] == first


@pytest.mark.parametrize(
    ("number", "members", "others"), [(1, "AÉ\x81", "a1\xd7"), (4, "!£", "a "), (7, "0fF", "gG")]
)
def test_classes_of_character(number, members, others):
    rig = Rig()
    table = rig.memory.read(rig.sys("Territory_CharacterPropertyTable", -1, number).r[0], 32)
    assert [c for c in members + others if int.from_bytes(table, "little") >> ord(c) & 1] == list(members)


def test_a_date_is_read_from_text():
    rig = Rig()
    rig.sys("Territory_ConvertTimeStringToOrdinals", -1, 3, "Tue, 14-mar-1995.10:20:30", BUFFER)
    assert struct.unpack("<7i", rig.memory.read(BUFFER, 28)) == (0, 30, 20, 10, 14, 3, 1995)
    with fails("Bad time string"):
        rig.sys("Territory_ConvertTimeStringToOrdinals", -1, 1, "noon", BUFFER)


def test_a_token_that_holds_itself_is_refused():
    rig = Rig()
    rig.memory.write(BUFFER, b"\4\x1b\1\0\0")
    with fails("Expansion too complex"):
        rig.sys("OS_PrettyPrint", "\x1b\1", BUFFER)
