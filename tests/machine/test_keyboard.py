import pytest
from riscos_rig import BUFFER, Listener, Rig, fails

from bbcbasic.errors import Quit
from bbcbasic.machine.clock import TICK
from bbcbasic.machine.keyscript import parse_key_script


class Typist(Listener):
    """Gives one piece of standard input each time that the machine asks."""

    has_keyboard = True

    def __init__(self, *pieces):
        super().__init__()
        self.pieces = list(pieces)

    def wait_for_key(self, seconds):
        if self.pieces:
            self.keyboard.paste(self.pieces.pop(0))
        else:
            self.keyboard.end_input()


def with_input(*pieces):
    rig = Rig(host=Typist(*pieces))
    rig.host.keyboard = rig.keyboard
    return rig


def test_a_script_gives_keys_at_once_and_idle_reads_take_their_time():
    rig = Rig(keys="a{idle 2}{123}{idle}b{stop}")
    assert [rig.inkey(50) for _ in range(4)] == [97, -1, -1, 123]
    assert rig.clock.now() == 100 * TICK
    assert rig.read_key() == 98
    with pytest.raises(Quit):
        rig.inkey(0)


def test_a_script_holds_keys_from_the_start_or_when_a_read_passes():
    rig = Rig(keys="{+shift}a{-shift}{+space}b")
    assert (rig.inkey(-1), rig.read_key(), rig.inkey(-1), rig.inkey(-99)) == (-1, 97, -1, 0)
    assert (rig.read_key(), rig.inkey(-1), rig.inkey(-99)) == (98, 0, -1)


@pytest.mark.parametrize("script", ["{", "a{idle", "{}", "{256}", "{+nosuch}", "{idle x}", "{q}", "€"])
def test_a_bad_script_is_refused(script):
    with pytest.raises(ValueError, match="the key script has"):
        parse_key_script(script)


def test_get_after_the_script_ends_the_run():
    rig = Rig(keys="")
    assert rig.inkey(10) == -1
    with fails("End of input"):
        rig.sys("XOS_ReadC")


def test_standard_input_has_any_line_ends_and_survives_a_flush():
    rig = with_input("one\r", "\ntwo\nthr", "ee")
    assert rig.read_line() == "one"
    assert rig.read_key() == ord("t")
    rig.oscli("FX 15")
    assert [rig.read_line(), rig.read_line()] == ["wo", "three"]
    assert rig.inkey(1) == -1
    with fails("End of input"):
        rig.read_line()


def test_input_outside_latin_1_is_a_question_mark_and_a_stray_byte_is_itself():
    assert with_input("£€\udce9\n").read_line() == "£?é"


def test_a_host_that_echoes_typing_gets_no_second_echo():
    rig = with_input("hi\n")
    rig.host.echoes_typing = True
    rig.read_line()
    assert (rig.host.text, rig.vdu.vpos) == ("", 1)


def test_a_held_key_repeats_after_32_then_every_8_centiseconds():
    rig = Rig()
    rig.keyboard.key_down("a", "a")
    times = []
    for now in range(60):
        rig.clock.skip_to(now * TICK)
        times += [now] * len(rig.keys_waiting())
    assert times == [0, 32, 40, 48, 56]
    rig.keyboard.key_up("a")
    rig.clock.skip_to(200 * TICK)
    assert rig.keys_waiting() == []


def test_repeats_do_not_pile_up_and_fx_11_turns_them_off():
    rig = Rig()
    rig.keyboard.key_down("a", "a")
    for now in range(200):
        rig.clock.skip_to(now * TICK)
        rig.attend()
    assert rig.keys_waiting() == [97]
    rig.oscli("FX 11,0")
    rig.keyboard.key_down("b", "b")
    assert [rig.inkey(100) for _ in range(3)] == [98, -1, -1]


@pytest.mark.parametrize(
    ("key", "numbers"),
    [
        *[("z", {98}), ("x", {67}), ("return", {74}), ("left", {26}), ("f1", {114}), ("keypad4", {123})],
        *[("rightshift", {1, 7}), ("leftctrl", {2, 5}), ("'", {73, 80}), ("/", {105}), ("no such", set())],
    ],
)
def test_negative_inkey(key, numbers):
    rig = Rig()
    rig.keyboard.hold(key)
    assert {n for n in range(1, 129) if rig.inkey(-n)} == numbers


def test_the_quickest_tap_is_down_for_long_enough_to_be_seen():
    rig = Rig()
    rig.keyboard.key_down("space")
    rig.keyboard.key_up("space")
    assert rig.inkey(-99) == -1
    rig.clock.skip_to(5 * TICK)
    assert rig.inkey(-99) == 0


def test_a_scan_finds_the_first_key_down():
    rig = Rig()
    assert rig.sys("OS_Byte", 122).r[1] == 255
    rig.keyboard.hold("shift")
    rig.keyboard.hold("a")
    assert [rig.sys("OS_Byte", 121, n).r[1] for n in (0, 16, 66, 65 + 128)] == [0, 65, 255, 255]


@pytest.mark.parametrize(
    ("commands", "codes"),
    [
        ([], []),
        (["FX 4,1"], [136, 139]),
        (["FX 4,2", "FX 225,128"], [140, 143, 129]),
        (["KEY 1 hi|M"], [104, 105, 13]),
        (["KEY1 hi", "FX 18"], []),
        (["FX 225,2"], [0, 0x81]),
    ],
)
def test_cursor_and_function_keys(commands, codes):
    rig = Rig(keys="{left}{up}{f1}")
    rig.star(*commands)
    assert rig.keys_waiting() == codes


def test_shift_and_ctrl_change_keys():
    rig = Rig()
    rig.keyboard.key_down("leftctrl")
    rig.keyboard.strike("c", "c")
    rig.keyboard.strike("f2")
    rig.keyboard.key_up("leftctrl")
    rig.keyboard.key_down("leftshift")
    rig.keyboard.strike("f2")
    assert rig.keys_waiting() == [3, 0x92, 0x82]


def test_escape_interrupts_and_drops_what_was_typed():
    rig = Rig()
    rig.keyboard.strike("", "a")
    rig.keyboard.paste("pasted")
    rig.keyboard.strike("escape")
    assert rig.attention
    with fails("Escape"):
        rig.attend()
    rig.attend()
    assert rig.keys_waiting() == []


@pytest.mark.parametrize("command", ["FX 229,1", "FX 220,0"])
def test_escape_can_be_made_a_key(command):
    rig = Rig()
    rig.oscli(command)
    rig.keyboard.strike("escape")
    rig.attend()
    assert rig.keys_waiting() == [27]


def test_fx_200_drops_escape_from_every_source():
    rig = Rig()
    rig.oscli("FX 200,1")
    rig.keyboard.strike("escape")
    rig.sys("OS_Byte", 153, 0, 27)
    rig.keyboard.paste("a\x1bb")
    assert rig.keys_waiting() == [97, 98]
    rig.keyboard.use_script("{escape}c")
    assert rig.read_key() == 99
    assert not rig.keyboard.escape_pending


def test_fx_216_cancels_a_function_key():
    rig = Rig()
    rig.star("Key 1 abc", "FX 138,0,129")
    assert rig.read_key() == 97
    rig.oscli("FX 216")
    assert rig.keys_waiting() == []


def test_copy_reads_on_past_the_end_of_a_row_and_follows_a_scroll():
    rig = Rig(keys="{up}{up}{left}{copy}{copy}{copy}{copy}{copy}{copy}{return}")
    rig.write(bytes([28, 0, 3, 3, 0]) + b"abcdefghijkl")
    assert rig.read_line() == "defghi"
    assert not rig.vdu.is_editing


def test_copy_gives_nothing_until_a_cursor_key_is_pressed():
    assert Rig(keys="{copy}x").read_key() == ord("x")


def test_a_program_can_acknowledge_escape_itself():
    rig = Rig(keys="{escape}")
    assert rig.sys("OS_ReadC").carry
    assert rig.sys("OS_ReadEscapeState").carry
    assert [rig.sys("OS_Byte", 126).r[1] for _ in range(2)] == [255, 0]


def test_the_buffer_holds_255_bytes():
    rig = Rig()
    assert [rig.sys("OS_Byte", 138, 0, 65).carry for _ in range(256)] == [False] * 255 + [True]
    assert rig.adval(-1) == 255
    assert rig.sys("OS_Byte", 145, 0).r[2] == 65
    assert rig.adval(-1) == 254


def test_polling_the_buffer_finds_the_script():
    rig = Rig(keys="{idle}k")
    assert [rig.adval(-1) for _ in range(3)] == [0, 1, 1]
    assert rig.read_key() == ord("k")


def test_the_editor_gets_a_long_paste_whole_and_then_the_keys_struck_behind_it():
    rig = Rig(keys="not for the prompt")
    listing = "10 PRINT\t£\n" * 1000
    rig.keyboard.paste(listing)
    rig.keyboard.strike("left")
    rig.keyboard.strike("tab")
    pasted = [(rig.read_editing_key(), rig.keyboard.pasting) for _ in listing]
    assert pasted == [(character, True) for character in listing.replace("\n", "\r")]
    assert [rig.read_editing_key(), rig.read_editing_key(), rig.keyboard.pasting] == ["left", "\t", False]
    assert rig.read_editing_key() is None


def test_a_line_stops_at_238_characters():
    assert Rig(keys="x" * 300 + "{return}").read_line() == "x" * 238


def test_a_password_is_echoed_as_stars():
    rig = Rig(keys="abc{return}")
    assert rig.text_from("OS_ReadLine", BUFFER | 1 << 30, 20, 32, 255, ord("*")) == "abc"
    assert rig.host.text == "***\n"


def test_paged_mode_waits_for_a_person_only():
    class Reader(Typist):
        live = True

        def wait_for_key(self, seconds):
            self.text += "|"
            rig.keyboard.strike("space")

    text = bytes([14]) + b"x\n\r" * 40
    rig = Rig(host=Reader())
    rig.write(text)
    assert (rig.host.text.count("|"), rig.keyboard.waiting) == (1, False)
    unattended = Rig()
    unattended.write(text)
    assert unattended.host.text == "x\n" * 40
