from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from riscos_rig import Rig, fails

from bbcbasic.machine.memory import LARGEST_MEMORY
from bbcbasic.models import ARCHIMEDES

PAGE, SCREEN_BASE = ARCHIMEDES.memory_map.page, ARCHIMEDES.memory_map.screen

ABORT = "Internal error: abort on data transfer at &"


@given(st.integers(0, 0x9000), st.integers(-(2**31), 2**31 - 1))
def test_a_word_comes_back_from_any_address(address, word):
    memory = Rig().memory
    memory.write_word(address, word)
    assert memory.read_word(address) == word
    assert memory.read(address, 4) == word.to_bytes(4, "little", signed=True)


@pytest.mark.parametrize("address", [-1, 0x3000000, SCREEN_BASE - 1, 0x7FFFFFFF])
def test_every_access_outside_memory_aborts(address):
    memory = Rig().memory
    for access in (memory.read_byte, memory.read_word, memory.read_string):
        with fails(f"{ABORT}{address & 0xFFFFFFFF:08X}"):
            access(address)
    for store in (memory.write_byte, memory.write_word):
        with fails(f"{ABORT}{address & 0xFFFFFFFF:08X}"):
            store(address, 1)


def test_a_write_across_the_end_changes_nothing():
    memory = Rig().memory
    with fails(f"{ABORT}{memory.size:08X}"):
        memory.write(memory.size - 2, b"abcd")
    assert memory.ram[-2:] == b"\0\0"
    assert len(memory.ram) == memory.size


def test_a_string_may_end_at_the_last_byte_but_not_beyond():
    memory = Rig().memory
    memory.write(memory.size - 600, b"x" * 599 + b"\r")
    assert memory.read_string(memory.size - 600, b"\r") == "x" * 599
    with fails(f"{ABORT}{memory.size:08X}"):
        memory.read_string(memory.size - 600, b"\0")


def test_only_writes_that_touch_the_watched_range_are_reported():
    memory, seen = Rig().memory, []
    memory.watch(PAGE, PAGE + 8, lambda: seen.append(memory.read_byte(PAGE)))
    memory.write_word(PAGE - 4, -1)
    memory.write_byte(PAGE + 8, 1)
    assert seen == []
    memory.write_word(PAGE - 3, 0x07000000)
    memory.write_byte(PAGE + 7, 1)
    assert seen == [7, 7]


def test_the_screen_is_memory():
    rig = Rig()
    rig.write(bytes([22, 13]))
    rig.memory.write_word(SCREEN_BASE, 0x04030201)
    assert rig.vdu.pixels[0, :5].tolist() == [1, 2, 3, 4, 0]


@pytest.mark.parametrize("size", [0, LARGEST_MEMORY + 1])
def test_an_impossible_size_is_refused(size):
    with pytest.raises(ValueError, match="from 8K to 256M"):
        Rig(memory=size)


def test_a_borrowed_screen_is_shared_until_it_is_recalled():
    rig, recalls = Rig(), []
    memory = rig.memory
    rig.write(bytes([22, 13]))
    assert memory.borrow(PAGE, recalls.clear) is None
    recall = partial(recalls.append, "recalled")
    memory.borrow(SCREEN_BASE, recall)
    loan = memory.borrow(SCREEN_BASE + 81920 + 5, recall)
    assert (loan.first, loan.length, loan.bits) == (SCREEN_BASE + 81920, 81920, 8)
    memory.screen_buffer[loan.offset + 5] = 42
    assert (memory.read_byte(loan.first + 5), recalls) == (42, [])
    rig.write(bytes([22, 12, 22, 13]))
    assert recalls == ["recalled"]
