import struct
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from riscos_rig import BUFFER, Rig, fails

from bbcbasic.errors import BasicError, Quit
from bbcbasic.keywords.mouse import MouseKeywords
from bbcbasic.machine.mouse import ADJUST, SELECT
from bbcbasic.riscos.rom import CALLS
from bbcbasic.riscos.swi_names import SWI_NUMBERS, swi_name, swi_number
from bbcbasic.runtime.system import OSBYTE, OSFILE, OSWORD


@pytest.mark.parametrize(
    ("name", "number"),
    [
        *[("OS_Mouse", 0x1C), ("OS_SpriteOp", 0x2E), ("OS_ReadArgs", 0x49), ("OS_ScreenMode", 0x65)],
        *[("Wimp_SlotSize", 0x400EC), ("XFont_Paint", 0x60086), ("ColourTrans_SetTextColour", 0x40761)],
    ],
)
def test_swi_names(name, number):
    assert (swi_number(name), swi_name(number)) == (number, name)


def test_no_two_swis_share_a_number():
    assert len(set(SWI_NUMBERS.values())) == len(SWI_NUMBERS)


@pytest.mark.parametrize("call", ["Wimp_Initialise", 0x400C0])
def test_a_call_that_we_lack_is_named(call):
    with fails("SWI Wimp_Initialise is not supported") as caught:
        Rig().sys(call)
    assert "desktop" in caught.value.hint


def test_the_x_form_of_a_call_that_we_lack_returns_its_error():
    rig = Rig()
    registers = rig.sys("XFont_Paint")
    assert (registers.flags, rig.memory.read_word(registers.r[0])) == (1, 0x1E6)
    assert rig.system.string_at(registers.r[0] + 4) == "SWI Font_Paint is not supported"


def test_a_vdu_command_that_we_lack_gets_one_notice():
    rig = Rig()
    rig.write(bytes([23, 26, *[0] * 8]) * 2)
    assert rig.host.notices == ["VDU 23,26 (outline fonts) is not supported"]


def test_an_unknown_number():
    with fails("SWI &CF123 not known"):
        Rig().sys(0xCF123)


@pytest.mark.parametrize(
    ("base", "text", "value", "length"),
    [(10, "&FFg", 255, 3), (16, "ffffffff", -1, 8), (0, "36_Z!", 35, 4), (2, "102", 2, 2)],
)
def test_read_unsigned(base, text, value, length):
    rig = Rig()
    rig.memory.write_string(BUFFER, text)
    assert rig.sys("OS_ReadUnsigned", base, BUFFER).r[1:3] == [BUFFER + length, value]


@pytest.mark.parametrize(
    ("size", "text"), [(1, "1 byte"), (4095, "4095 bytes"), (4096, "4 Kbytes"), (5 << 20, "5 Mbytes")]
)
def test_file_sizes(size, text):
    assert Rig().text_from("OS_ConvertFileSize", size, BUFFER, 20) == text


def test_the_command_line_and_the_exit_status():
    rig = Rig(command_line='BASIC -quit "prog" one')
    line, limit = rig.sys("OS_GetEnv").r[:2]
    assert (rig.system.string_at(line), limit) == ('BASIC -quit "prog" one', rig.memory.size)
    with pytest.raises(Quit) as caught:
        rig.sys("XOS_Exit", 0, 0x58454241, 3)
    assert caught.value.status == 3


def read_arguments(keywords, line):
    rig = Rig()
    rig.sys("OS_ReadArgs", keywords, line, BUFFER, 256)
    pointers = [rig.memory.read_word(BUFFER + 4 * n) for n in range(keywords.count(",") + 1)]
    return rig, pointers


@pytest.mark.parametrize(
    ("keywords", "line", "values"),
    [
        (",quit/k,in/a,out", 'BASIC -quit "my prog" a', ["BASIC", "my prog", "a", None]),
        ("in,out=to", "-TO b a", ["a", "b"]),
        ("in,out", "-o b -5", ["-5", "b"]),
    ],
)
def test_read_args_strings(keywords, line, values):
    rig, pointers = read_arguments(keywords, line)
    assert [rig.system.string_at(pointer) if pointer else None for pointer in pointers] == values


def test_read_args_switches_expressions_and_translations():
    rig, (all_, brief, careful, size, text) = read_arguments("all/s,brief/s,careful/s,/e,/g", "-ac 6*7 a|M")
    assert (bool(all_), brief, bool(careful)) == (True, 0, True)
    assert (rig.memory.read(size, 5), rig.memory.read(text, 4)) == (b"\0*\0\0\0", b"\2\0a\r")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        *[("", "Parameters not recognised"), ("a b", "Parameters not recognised")],
        *[("-in", "Parameters not recognised"), ("-in a -in b", "Argument repeated")],
        ("x" * 252, "Buffer overflow"),
    ],
)
def test_read_args_errors(line, message):
    with fails(message):
        read_arguments("in/a", line)


def test_pretty_print_breaks_between_words():
    rig = Rig()
    rig.write(bytes([22, 5]))
    rig.sys("OS_PrettyPrint", "the quick brown fox jumps\x1fover\rit\tall")
    assert rig.host.text == "the quick brown fox\njumps over\nit      all"


def test_sorting_words_and_records():
    rig = Rig()
    rig.memory.write(BUFFER, struct.pack("<3i", 5, -1, 2))
    rig.sys("OS_HeapSort", 3, BUFFER, 1)
    assert struct.unpack("<3i", rig.memory.read(BUFFER, 12)) == (-1, 2, 5)
    rig.memory.write(BUFFER + 100, b"pig\0Ant\0cow\0")
    rig.sys("OS_HeapSort", 3, BUFFER - 2**30, 4, 0, BUFFER + 100, 4)
    assert rig.memory.read(BUFFER + 100, 12) == b"Ant\0cow\0pig\0"


@given(st.lists(st.integers(1, 200), max_size=30), st.randoms())
def test_heap_blocks_never_overlap_and_all_comes_back(sizes, random):
    rig = Rig()
    rig.sys("OS_Heap", 0, BUFFER, 0, 8192)
    empty = rig.sys("OS_Heap", 1, BUFFER).r[2:4]
    blocks = {}
    for mark, size in enumerate(sizes):
        block = rig.sys("OS_Heap", 2, BUFFER, 0, size).r[2]
        blocks[block] = bytes([mark]) * size
        rig.memory.write(block, blocks[block])
        if random.random() < 0.4:
            rig.sys("OS_Heap", 3, BUFFER, (freed := random.choice(list(blocks))))
            del blocks[freed]
    for block, contents in blocks.items():
        assert rig.memory.read(block, len(contents)) == contents
        rig.sys("OS_Heap", 3, BUFFER, block)
    assert rig.sys("OS_Heap", 1, BUFFER).r[2:4] == empty


def test_the_module_area_gives_blocks_that_can_grow_up_to_its_size():
    rig = Rig()
    block = rig.sys("OS_Module", 6, 0, 0, 8).r[2]
    rig.memory.write_string(block, "kept")
    block = rig.sys("OS_Module", 13, 0, block, 2**20).r[2]
    assert (rig.system.string_at(block), rig.memory.read_word(block + 2**20)) == ("kept", 0)
    with fails("No room in RMA"):
        rig.sys("OS_Module", 6, 0, 0, 2**24)
    with fails("Not a heap block"):
        rig.sys("OS_Module", 7, 0, block + 4)


def test_crc_has_the_standard_check_value():
    rig = Rig()
    rig.memory.write(BUFFER, b"123456789")
    assert rig.sys("OS_CRC", 0, BUFFER, BUFFER + 9, 1).r[0] == 0xBB3D


def test_the_mouse_obeys_the_origin_and_its_rectangle_until_the_mode_changes():
    rig = Rig()
    mouse = MouseKeywords(rig)
    rig.write(struct.pack("<Bhh", 29, 100, 200))
    mouse.on()
    mouse.rectangle(0, 0, 50, 50)
    rig.mouse.move(1000, 210)
    assert rig.mouse.read()[:2] == (50, 10)
    mouse.to(-5, 20)
    assert [*rig.sys("OS_Mouse").r[:2], rig.adval(8)] == [0, 20, 20]
    rig.write(bytes([22, 12]))
    rig.mouse.move(1000, 210)
    assert (rig.mouse.read()[:2], rig.mouse.pointer) == ((1000, 210), 0)


def test_a_quick_click_is_seen_once_and_buttons_are_keys():
    rig = Rig()
    rig.mouse.press(SELECT)
    rig.mouse.release(SELECT)
    rig.mouse.press(ADJUST)
    assert [rig.mouse.read()[2] for _ in range(2)] == [5, 1]
    assert [rig.inkey(n) for n in (-10, -11, -12)] == [0, 0, -1]


def test_entry_points_take_an_address_in_one_variable_or_two():
    rig = Rig()
    rig.clock.time = 1000
    rig.system.call_entry_point(OSWORD, 1, 0x70, 0x09)
    rig.system.call_entry_point(OSWORD, 1, BUFFER, BUFFER >> 8)
    assert (rig.memory.read_word(0x970), rig.memory.read_word(BUFFER)) == (1000, 1001)
    assert rig.system.call_entry_point(OSBYTE, 0, 1, 0) == 0x600


def test_osfile_writes_its_block_back():
    rig = Rig()
    rig.files.save("data", b"12345")
    rig.memory.write(0x900, b"data\r")
    rig.memory.write_word(BUFFER, 0x900)
    assert rig.system.call_entry_point(OSFILE, 5, BUFFER, 0) & 0xFF == 1
    assert rig.memory.read_word(BUFFER + 10) == 5


FILE_CALLS = {"OS_File", "OS_Find", "OS_GBPB", "OS_FSControl", "OS_Args", "OS_CLI"}
CALLS = [
    *((number,) for number in sorted(CALLS.swis) if swi_name(number) not in FILE_CALLS),
    *((SWI_NUMBERS["OS_Byte"], number) for number in sorted(CALLS.os_bytes)),
    *((SWI_NUMBERS["OS_Word"], number) for number in sorted(CALLS.os_words)),
]
REGISTER = st.sampled_from([0, 1, 2, 3, 5, 255, 256, -1, BUFFER, 2**31 - 1, -(2**31), "", "a,b/e", "%é|<1>"])


@settings(max_examples=25, deadline=None)
@given(st.lists(REGISTER, min_size=6, max_size=6), st.binary(min_size=16, max_size=16))
def test_any_call_with_any_registers_returns_words_or_is_a_basic_error(arguments, block):
    rig = Rig()
    for call in CALLS:
        rig.memory.write(BUFFER, block)
        with suppress(BasicError, Quit):
            registers = rig.sys(*call, *arguments)
            assert all(isinstance(word, int) and -(2**31) <= word < 2**31 for word in registers.r), call


def test_system_information_agrees_with_the_machine():
    machine = Rig()
    assert machine.sys("OS_ReadSysInfo", 0).r[0] == machine.sys("OS_ReadDynamicArea", 2).r[1]
    assert machine.sys("OS_ReadSysInfo", 1).r[0] == machine.vdu.mode


def test_a_module_that_was_skipped_can_be_found():
    rig = Rig()
    with fails("Module Tracker not found"):
        rig.sys("OS_Module", 18, "Tracker")
    rig.sys("OS_Module", 1, "System:Modules.Tracker")
    assert rig.sys("OS_Module", 18, "Tracker").r[1] > rig.sys("OS_Module", 18, "Draw").r[1]
    assert "Tracker" in rig.host.notices[0]
