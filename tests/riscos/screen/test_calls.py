"""The screen's SWIs and OS_Bytes, where no recorded case shows them."""

from struct import pack, unpack

import numpy as np
import pytest
from vdu_streams import POINT, RECTANGLE, after, plot, shape, tab, vdu23

from bbcbasic.errors import BasicError
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.riscos.swi_names import swi_number
from vdu import Vdu

BLOCK = 0x10000
ORANGE, NAVY = 0x0088FF00, 0x88000000


def machine_in(mode):
    machine = Machine(ARCHIMEDES)
    machine.write(bytes([22, mode]))
    return machine


def call(machine, name, *values):
    registers = Registers(values)
    machine.swi(swi_number(name), registers)
    return registers


def variables(machine, *numbers):
    machine.memory.write(BLOCK, pack(f"<{len(numbers) + 1}i", *numbers, -1))
    call(machine, "OS_ReadVduVariables", BLOCK, BLOCK)
    return unpack(f"<{len(numbers)}i", machine.memory.read(BLOCK, 4 * len(numbers)))


def colour_at_origin(machine):
    return machine.vdu.palette[machine.vdu.pixels[-1, 0]]


def test_os_plot_takes_sixteen_bits():
    machine = machine_in(9)
    call(machine, "OS_Plot", POINT, 65536 + 40, 40)
    call(machine, "OS_Plot", 256 + POINT, 80, 80)
    assert (machine.vdu.point(40, 40), machine.vdu.point(80, 80)) == (7, 0)


@pytest.mark.parametrize(("mode", "shown"), [(13, (238, 170, 34)), (9, (255, 255, 0)), (0, (255, 255, 255))])
def test_colourtrans_picks_the_nearest_colour_and_gcol_takes_over_again(mode, shown):
    machine = machine_in(mode)
    call(machine, "ColourTrans_SetGCOL", 0x22AAEE00, 0, 0, 0, 0)
    machine.write(plot(POINT, 0, 0))
    assert colour_at_origin(machine) == shown
    machine.write(bytes([18, 0, 0]) + vdu23(17, 2, 0) + plot(POINT, 0, 0))
    assert colour_at_origin(machine) == (0, 0, 0)


def test_colourtrans_sets_backgrounds_and_actions():
    machine = machine_in(13)
    call(machine, "ColourTrans_SetTextColour", NAVY, 0, 0, 128)
    machine.write(bytes([17, 3, 12]))
    assert colour_at_origin(machine) == (0, 0, 136)
    call(machine, "ColourTrans_SetGCOL", 0x8800, 0, 0, 128, 3)
    machine.write(b"\x10")
    assert colour_at_origin(machine) == (136, 0, 136)


def test_colourtrans_follows_the_palette():
    machine = machine_in(9)
    assert call(machine, "ColourTrans_ReturnGCOL", ORANGE).r[0] == 3
    assert call(machine, "ColourTrans_ReturnOppGCOL", ORANGE).r[0] == 12
    machine.write(bytes([19, 12, 16, 255, 128, 0]))
    assert call(machine, "ColourTrans_ReturnGCOL", ORANGE).r[0] == 12
    assert call(machine, "ColourTrans_ReturnGCOLForMode", ORANGE, -1, -1).r[0] == 12
    assert call(machine, "ColourTrans_ReturnGCOLForMode", ORANGE, 12, 0).r[0] == 3
    machine.memory.write(BLOCK, pack("<4I", 0, ORANGE, NAVY, 0))
    assert call(machine, "ColourTrans_ReturnColourNumberForMode", ORANGE, 1, BLOCK).r[0] == 1
    with pytest.raises(BasicError, match="Bad MODE"):
        call(machine, "ColourTrans_ReturnGCOLForMode", ORANGE, 99, 0)


def test_a_gcol_number_is_a_colour_and_a_tint():
    machine = machine_in(13)
    for gcol in range(0, 256, 7):
        value = call(machine, "ColourTrans_GCOLToColourNumber", gcol).r[0]
        call(machine, "ColourTrans_SetColour", gcol, 0, 0, 0, 0)
        machine.write(plot(POINT, 0, 0))
        assert (machine.vdu.point(0, 0), machine.vdu.tint(0, 0)) == (gcol >> 2, gcol % 4 * 64)
        assert call(machine, "ColourTrans_ColourNumberToGCOL", value).r[0] == gcol


def test_os_setcolour_takes_a_pattern_of_eight_words():
    machine = machine_in(13)
    machine.memory.write(BLOCK, bytes(range(32)))
    call(machine, "OS_SetColour", 0x30, BLOCK)
    machine.write(b"\x10")
    assert np.array_equal(machine.vdu.pixels, np.tile(np.arange(32).reshape(8, 4), (32, 80)))


def test_os_setcolour_sets_and_reads_text_colours():
    machine = machine_in(13)
    call(machine, "OS_SetColour", 0x50, 77)
    machine.write(b"\x0c")
    assert machine.vdu.pixels[0, 0] == call(machine, "OS_SetColour", 0xD0).r[1] == 77


def test_the_pattern_origin_is_the_same_by_swi():
    drawing = bytes([18, 64, 0]) + shape(RECTANGLE, [(0, 0), (99, 99)])
    machine = machine_in(0)
    call(machine, "OS_SetECFOrigin", 2, 4)
    machine.write(drawing)
    assert np.array_equal(machine.vdu.pixels, after(0, vdu23(17, 6, 2, 0, 4, 0), drawing).pixels)
    assert not np.array_equal(machine.vdu.pixels, after(0, drawing).pixels)


def test_the_border_is_a_palette_entry():
    machine = machine_in(9)
    machine.write(bytes([19, 0, 24, 1, 2, 3]))
    assert call(machine, "OS_ReadPalette", 0, 24).r[2:4] == [0x03020118] * 2


def test_removed_cursors_nest():
    machine = machine_in(9)
    seen = []
    for name in "Remove", "Remove", "Restore", "Restore":
        call(machine, f"OS_{name}Cursors")
        seen.append(machine.vdu.display.cursor)
    assert seen == [None, None, None, (0, 0)]


def test_a_half_received_command_can_be_counted_and_abandoned():
    machine = machine_in(9)
    machine.write(bytes([25, 4]))
    assert call(machine, "OS_Byte", 218, 0, 255).r[1] == 252
    machine.oscli("FX 218")
    machine.write(b"abc")
    assert machine.vdu.pos == 3


@pytest.mark.parametrize(("command", "restored"), [("FX20", [65]), ("FX25", [65, 200]), ("FX25,6", [200])])
def test_characters_can_be_restored(command, restored):
    machine = machine_in(9)
    machine.write(vdu23(65, 1) + vdu23(200, 1))
    machine.oscli(command)
    assert [code for code in (65, 200) if machine.vdu.definition(code) == Vdu().definition(code)] == restored


def test_modes_can_be_checked_selected_and_asked_about():
    machine = machine_in(9)
    assert not call(machine, "OS_CheckModeValid", 128 + 28).carry
    assert call(machine, "OS_CheckModeValid", 50).r[:2] == [-1, 0]
    assert call(machine, "OS_ReadModeVariable", 99, 1).carry
    assert call(machine, "OS_ReadModeVariable", -1, 13).carry
    call(machine, "OS_ScreenMode", 0, 49)
    assert call(machine, "OS_ScreenMode", 1).r[1] == 49
    assert variables(machine, 11, 12, 256, 257) == (319, 479, 39, 59)


def test_fx_114_makes_every_mode_a_shadow_mode():
    machine = machine_in(9)
    (usual,) = variables(machine, 148)
    machine.oscli("FX 114")
    machine.write(bytes([22, 9]))
    assert variables(machine, 148, 149) == (usual + 40960,) * 2


def test_os_word_22_moves_the_display():
    machine = machine_in(13)
    machine.write(bytes([17, 128 + 3]) + tab(0, 1) + b" ")
    machine.memory.write(BLOCK, pack("<BI", 2, 8 * 320))
    call(machine, "OS_Word", 22, BLOCK)
    assert machine.vdu.pixels[:8, :8].all()
    assert np.diff(variables(machine, 148, 149)) == 8 * 320


def test_flash_periods_and_the_dot_length_read_back():
    machine = machine_in(9)
    assert call(machine, "OS_Byte", 9, 5).r[1] == 25
    assert [call(machine, "OS_Byte", number, 0, 255).r[1] for number in (194, 195)] == [25, 5]
    machine.oscli("FX 163,242,12")
    assert call(machine, "OS_Byte", 163, 242, 65).r[1] & 63 == 12
