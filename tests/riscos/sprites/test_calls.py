"""OS_SpriteOp beyond the recordings: hostile sprites, long work, and areas outside BASIC's memory."""

from pathlib import Path
from struct import pack

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from riscos_rig import Rig, fails

from bbcbasic import BasicError, Session
from vdu import Destination

AREA, AREA_SIZE, BLOCK = 0x10000, 0x2000, 0x14000
DEEP = 0x280B405B
REASONS = [*range(8, 18), *range(24, 63), 2, 3]

words = st.sampled_from(
    [0, 1, -1, 2, 8, 13, 31, 32, 44, 45, 256, 4000, 2**16, 2**31 - 1, -(2**31), AREA + 16, BLOCK, DEEP]
) | st.integers(-9, 70)


def rig_with_sprites(mode=9):
    rig = Rig()
    rig.write(bytes([22, mode]))
    rig.memory.write(AREA, pack("<4I", AREA_SIZE, 0, 16, 16))
    for name, sprite_mode, palette in ("a", 9, 0), ("b", DEEP, 0), ("c", 2, 1):
        rig.sys("OS_SpriteOp", 256 + 15, AREA, name, palette, 13, 5, sprite_mode)
        rig.sys("OS_SpriteOp", 256 + 29, AREA, name)
    return rig


calls = st.tuples(
    st.sampled_from(REASONS),
    st.sampled_from(["a", "b", "c", AREA + 16]),
    st.lists(words, min_size=5, max_size=5),
)


@settings(max_examples=300)
@given(
    st.sampled_from([9, 2, 13, 7]),
    st.dictionaries(st.integers(0, 14) | st.integers(35, 46), words, max_size=3),
    st.lists(words, min_size=8, max_size=8),
    st.lists(calls, min_size=1, max_size=8),
)
def test_any_call_on_any_bytes_works_or_gives_an_error_that_can_be_trapped(mode, damage, block, calls):
    rig = rig_with_sprites(mode)
    for index, word in damage.items():
        rig.memory.write_word(AREA + 4 * index, word)
    rig.memory.write(BLOCK, pack("<8i", *block))
    Path("a").write_bytes(rig.memory.read(AREA + 4, 900))
    for reason, sprite, rest in calls:
        is_named = isinstance(sprite, str)
        for call in (
            ("XOS_SpriteOp", reason + (256 if is_named else 512), AREA, sprite, *rest),
            ("XColourTrans_GenerateTable", AREA, sprite, -1, -1, BLOCK + 64, int(not is_named)),
            ("XOS_Write0", "text"),
        ):
            registers = rig.sys(*call)
            assert not registers.overflow or rig.memory.read_word(registers.r[0]) != 0


@pytest.mark.parametrize(("offset", "word"), [(0, 0), (16, 2**30), (20, -1), (24, 99), (32, 8000), (36, 4)])
def test_a_damaged_sprite_is_named_as_such(offset, word):
    rig = rig_with_sprites()
    rig.memory.write_word(AREA + 16 + offset, word)
    with fails("Unrecognised Sprite Data"):
        rig.sys("OS_SpriteOp", 256 + 34, AREA, "a", 0, 0, 8)


def test_each_plot_shows_what_the_sprites_memory_holds_at_the_time():
    rig = rig_with_sprites()
    for value in 3, 5, 3:
        rig.memory.write_byte(AREA + 16 + 44, value)
        rig.sys("OS_SpriteOp", 256 + 34, AREA, "a", 0, 0, 8)
        assert rig.vdu.pixels[-5, 0] == value


def test_huge_factors_cost_only_what_is_visible():
    rig = rig_with_sprites()
    rig.sys("OS_SpriteOp", 256 + 42, AREA, "a", 0, 0, 5)
    rig.memory.write(BLOCK, pack("<4i", 2**31 - 1, 2**31 - 1, 1, 1))
    rig.sys("OS_SpriteOp", 256 + 52, AREA, "a", -(2**30), -(2**30), 8, BLOCK, 0)
    assert (rig.vdu.pixels == 5).all()


def test_the_time_limit_ends_the_merging_of_very_many_sprites():
    count = 40_000
    sprites = [pack("<I12s8I", 48, b"%d" % number, 0, 0, 0, 3, 44, 44, 9, 0) for number in range(count)]
    Path("many").write_bytes(pack("<3I", count, 16, 16 + 48 * count) + b"".join(sprites))
    with pytest.raises(BasicError, match="Time limit"):
        Session(time_limit=0.2).execute('DIM a% 3E6:!a%=3E6:a%!8=16:a%!12=16:SYS "OS_SpriteOp",267,a%,"many"')


def test_an_area_may_be_in_the_module_area_and_the_systems_can_be_read():
    basic = Session()
    basic.execute('SYS "OS_Module",6,,,999 TO ,,a%:!a%=996:a%!8=16:SYS "OS_SpriteOp",265,a%')
    basic.execute('GCOL 5:POINT 0,0:SYS "OS_SpriteOp",270,a%,"dot" TO ,,p%:*SGet dot')
    assert basic.execute('SYS "OS_ReadDynamicArea",3 TO s%:PRINT ;p%!44;" ";s%!60') == "5 5\n"


def test_sinfo_says_how_full_the_system_area_is():
    assert Rig().star("SGet a", "SInfo").splitlines()[1:] == [
        "  256 Kbytes system sprites workspace",
        "  262080 byte(s) free",
        "  1 system sprite(s) defined",
    ]


def test_a_mode_change_brings_output_back_to_the_screen():
    rig = rig_with_sprites()
    rig.sys("OS_SpriteOp", 256 + 60, AREA, "b", 0)
    assert rig.vdu.mode == DEEP
    rig.write(bytes([22, 1]))
    assert rig.vdu.destination == Destination()
    assert rig.sys("OS_SpriteOp", 256 + 60, AREA, "b", 0).r[:4] == [572, 0, 0, 1]


def test_drawing_goes_on_in_a_sprite_whose_header_is_damaged():
    rig = rig_with_sprites()
    rig.sys("OS_SpriteOp", 256 + 60, AREA, "a", 0)
    rig.memory.write_word(AREA + 16, 0)
    rig.sys("ColourTrans_SetGCOL", 0xFF00)
    rig.sys("OS_Plot", 69, 0, 0)
    assert rig.vdu.point(0, 0) == 1


def test_a_save_area_must_be_unused_or_have_been_used():
    rig = rig_with_sprites()
    rig.memory.write_word(BLOCK, 7)
    with fails("Invalid save area"):
        rig.sys("OS_SpriteOp", 256 + 60, AREA, "a", BLOCK)
    rig.memory.write_word(BLOCK, 0)
    rig.sys("OS_SpriteOp", *rig.sys("OS_SpriteOp", 256 + 60, AREA, "a", BLOCK).r[:4])
    assert rig.memory.read(BLOCK, 4) == b"VOTS"


def test_tables_for_deep_sprites_outlast_one_another():
    rig = rig_with_sprites()
    for index, mode in enumerate((13, 9, 1, 13)):
        rig.sys("ColourTrans_GenerateTable", DEEP, 0, mode, 0, BLOCK + 12 * index, 0)
    tables = [rig.memory.read(rig.memory.read_word(BLOCK + 12 * index + 4), 2**15) for index in range(4)]
    assert [np.frombuffer(table, np.uint8).max() for table in tables] == [255, 15, 3, 255]
