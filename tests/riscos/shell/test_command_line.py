from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from riscos_rig import BUFFER, Rig, fails

from bbcbasic.errors import BasicError, Quit
from bbcbasic.riscos.shell.command_line import find_command


@pytest.mark.parametrize(
    ("start", "name"),
    [("", "Cat"), ("l", "Load"), ("S", "Save"), ("SP", "Spool"), ("E", "Exec"), ("EC", "Echo"), ("K", "Key")],
)
def test_abbreviations(start, name):
    Rig().oscli("")
    assert find_command(Rig(), start, abbreviated=True).name == name


@pytest.mark.parametrize("line", ["touch made", "echo a; touch made", "/bin/touch made", "`touch made`"])
def test_no_host_command_runs(line):
    with suppress(BasicError):
        Rig().oscli(line)
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Desktop", "*Desktop is not supported"),
        ("Desktop", "*Desktop is not supported"),
        ("Volume", "Syntax: *Volume <1 to 127>"),
        ("FX 4,x", "Number not recognised"),
        ("FX 99", "Command not recognised"),
        ("Key 16 a", "Key number must be in the range 0-15"),
        ("RMEnsure Toolbox 1.00", "Module Toolbox 1.00 not found"),
        ("RMEnsure Toolbox 1.00 Error 7 Need <84>oolbox", "Need Toolbox"),
        ('Set a "open', "String not recognised"),
        ("Echo " + "x" * 2000, "Too long"),
    ],
)
def test_errors_name_their_cause(line, message):
    with fails(message):
        Rig().oscli(line)


def test_another_dialects_command_gets_a_hint():
    with fails("File 'REFRESH' not found") as caught:
        Rig().oscli("REFRESH OFF")
    assert "for Windows" in caught.value.hint


def test_aliases_take_arguments():
    rig = Rig()
    assert rig.star("Set Alias$Swap Echo %1 %0|MEcho %%", 'swap a "b c" d') == '"b c" a\n%d\n'
    assert rig.star("Set Alias$Echo %Echo [%*0]", "echo a  b") == "[a  b]\n"


def test_aliases_and_macros_that_never_end_are_stopped():
    with fails("Expansion too complex"):
        Rig().star("Set Alias$a a", "a")
    with fails("Expansion too complex"):
        Rig().star("SetMacro a <a>", "Echo <a>")
    with fails("Expansion too complex"):
        Rig().star(*(f"SetMacro m{n} " + f"<m{n + 1}>" * 10 for n in range(20)), "Echo <m0>")


def test_variables_cannot_fill_the_hosts_memory():
    with fails("Buffer overflow"):
        Rig().star("Set a x", *["Set a <a><a>"] * 20)
    with fails("No room for variable"):
        Rig().star(*(f"Set v{n} x" for n in range(1000)))


def test_a_macro_is_translated_when_it_is_read():
    rig = Rig()
    assert rig.star("SetMacro m <a>|G", "Set a 1", "Echo <m>", "Set a 2|M", "Show #") == (
        "1\na : 2|M\nm(Macro) : <a>|G\n"
    )
    assert rig.star("Unset #", "Show #", "Echo <Sys$Year> <Sys$Date>") == "1987 Mon,01 Jun\n"


def test_reading_variables_in_turn_and_asking_for_a_length():
    rig = Rig()
    rig.star("Set T$b two", "SetEval T$a 258")
    first = rig.sys("OS_ReadVarVal", "t$*", BUFFER, 99).r
    assert (rig.system.string_at(first[3]), rig.memory.read_word(BUFFER), first[4]) == ("T$a", 258, 1)
    second = rig.sys("OS_ReadVarVal", "t$*", BUFFER, 99, first[3]).r
    assert rig.system.string_at(second[3]) == "T$b"
    assert rig.sys("XOS_ReadVarVal", "t$*", BUFFER, 99, second[3]).overflow
    assert [rig.sys("XOS_ReadVarVal", name, 0, -1).r[2] for name in ("T$b", "none")] == [~3, 0]


@pytest.mark.parametrize(
    ("text", "translated"),
    [
        ('  "a ""b"" c" d', 'a "b" c'),
        ("|!A|!|@|?|[|a", "\xc1\x80\x7f\x1b\x01"),
        ("<&41><2_1000010> <> < a> 1<2", "AB <> < a> 1<2"),
        ("<Sys$RCLimit and more>|<a>", "256<a>"),
        ('|"|<a>', '"<a>'),
    ],
)
def test_gstrans(text, translated):
    assert Rig().variables.translate(text) == translated


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        *[("1+2*3", 7), ("(1+2)*-3", -9), ("-7/2", -3), ("-7 MOD 2", -1), ("1<<4 OR 1", 17), ("n+1", 6)],
        *[('"a"+"b"', "ab"), ('"4"+n', 9), ('"hello" LEFT 2 = "he"', -1), ("STR 12 RIGHT 1", "2")],
        *[('LEN "<n>x"', 2), ("NOT 0 AND &F", 15), ("&7FFFFFFF+1", -(2**31)), ("-1>>>28", 15)],
    ],
)
def test_expressions(expression, value):
    rig = Rig()
    rig.star("SetEval n 5", f"SetEval result {expression}")
    assert rig.variables.value("result") == value


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        *[("1+", "Missing operand"), ("1 2", "Missing operand"), ("(1", "Mismatched brackets")],
        *[("1/0", "Division by zero"), ("x", "Unknown operand"), ("(" * 99, "Expression stack overflow")],
    ],
)
def test_bad_expressions(expression, message):
    with fails(message):
        Rig().oscli(f"Eval {expression}")


def test_if():
    lines = ['If "<none>"="" Then Echo a Else Echo b', "if 0 then echo c", "IF 0 THEN ELSE Echo d"]
    assert Rig().star(*lines) == "a\nd\n"
    assert Rig().star("If 1 Then Echo e Else") == "e\n"


def test_output_can_be_redirected():
    rig = Rig()
    assert rig.star("Echo a { > out }", "Echo b { >> out }", "Echo c { > null: }", "Echo d") == "d\n"
    assert Path("out").read_bytes() == b"a \n\rb \n\r"


def test_redirection_is_not_seen_in_quotes():
    assert Rig().star('Echo "a { > out } b"') == '"a { > out } b"\n'
    assert not Path("out").exists()


def test_a_syntax_error_names_the_innermost_command():
    with fails("Syntax: *Eval <expression>"):
        Rig().star("If 1 Then Eval")


def test_show_leaves_a_macro_as_it_was_typed():
    assert Rig().star('Set a x|"|<||', "SetMacro b <a>", "Show #") == 'a : x|"|<||\nb(Macro) : <a>\n'


def test_a_control_code_is_not_translated():
    with fails("String not recognised"):
        Rig().sys("OS_GSTrans", "a\tb", BUFFER, 99)


@given(st.lists(st.sampled_from(["<a>", "<none>", "|!", "|M", '"', " ", "b", "<66>", "<", ">"]), max_size=8))
def test_gs_read_gives_what_gstrans_does(pieces):
    rig, text = Rig(), "".join(pieces)
    rig.star("Set a xyz")
    whole = rig.sys("XOS_GSTrans", text, BUFFER, 99)
    rig.memory.write_string(BUFFER + 256, text)
    step, read = rig.sys("OS_GSInit", BUFFER + 256), []
    while not (step := rig.sys("XOS_GSRead", *step.r[:3])).carry and not step.overflow:
        read.append(step.r[1])
    assert step.overflow == whole.overflow
    assert whole.overflow or bytes(read) == rig.memory.read(BUFFER, whole.r[2])


def test_an_evaluated_argument_may_be_a_string():
    rig = Rig()
    rig.star("Set a xyz")
    rig.sys("OS_ReadArgs", "n/e", "a", BUFFER, 99)
    assert rig.memory.read(BUFFER + 4, 6) == b"\1\3\0xyz"


def test_fx_3_turns_the_screen_off():
    assert Rig().star("FX 3,2", "Echo a", "FX 3", "Echo b") == "b\n"


def test_help_explains_every_command():
    rig = Rig()
    assert " Echo " in rig.star("Help").replace("\n", " ")
    assert rig.star("Help key") == "*Key <number> [<text>]\n  Sets the text that a function key types.\n"
    assert "\n  \n" not in rig.star("Help .")


def test_quit():
    with pytest.raises(Quit):
        Rig().oscli("Quit")


WORDS = st.sampled_from([*'<>|"&%*#(),-+/ ', "a", "1", "255", "99999999999", " then ", "é", "Sys$Time", "2_"])
COMMANDS = "Echo Set SetEval SetMacro Show Unset Eval If FX Key Sound Stereo ChannelVoice Error Help Pointer"


@given(st.lists(st.tuples(st.sampled_from(COMMANDS.split()), st.lists(WORDS, max_size=8)), max_size=6))
def test_any_command_line_works_or_is_a_basic_error(lines):
    rig = Rig()
    for name, words in lines:
        try:
            rig.oscli(f"{name} {''.join(words)}")
        except BasicError as error:
            assert error.message.encode("latin-1") or name == "Error"


def test_shadow_chooses_the_bank_of_later_modes():
    machine = Rig()
    for command, shadow in ("Shadow", True), ("Shadow 1", False):
        machine.star(command, "WimpMode X640 Y480 C16")
        assert (machine.vdu.pixels.shape, machine.vdu.memory.shadow) == ((480, 640), shadow)


def test_nodir_and_nolib_go_back_to_the_root():
    machine = Rig()
    machine.star("CDir games", "Lib games", "Dir games", "NoDir", "NoLib")
    assert machine.files.current == machine.files.library == machine.files.volume.root


def test_a_command_of_the_real_machine_is_not_taken_for_a_missing_file():
    with fails("*Alphabet is not supported"):
        Rig().star("Alphabet Latin1")
