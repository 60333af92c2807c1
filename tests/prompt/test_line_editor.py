"""The interactive prompt, driven by keys and read back from the screen's pixels."""

from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.machine.host import Host
from bbcbasic.machine.keys import KEY_NUMBERS
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.program.loading.forms import load_program
from bbcbasic.prompt.history import History
from bbcbasic.prompt.prompt import Prompt


class Paste(str):
    pass


class Typist(Host):
    """Gives one key, or one paste, whenever the machine waits. Anything but a key's name is typed out."""

    def __init__(self, machine, script):
        self.keyboard = machine.keyboard
        self.steps = iter(
            [
                key
                for item in script
                for key in ([item] if isinstance(item, Paste) or item in KEY_NUMBERS else item)
            ]
        )

    def wait_for_key(self, seconds):
        step = next(self.steps, None)
        if step is None:
            self.keyboard.end_input()
        elif isinstance(step, Paste):
            self.keyboard.paste(step)
        else:
            self.keyboard.strike(*((step, "") if len(step) > 1 else ("", step)))


def sit_at_prompt(*script, history=None, image=None):
    machine = Machine(ARCHIMEDES, host=lambda machine: Typist(machine, script))
    interpreter = Interpreter(machine)
    if image:
        interpreter.replace_program(image)
    Prompt(interpreter).interact(history)
    return interpreter


def screen(*script, **options):
    cells = sit_at_prompt(*script, **options).machine.vdu.display.cells(0).characters
    return "\n".join("".join(map(chr, row)).rstrip() for row in cells).rstrip().split("\n")


def test_page_up_starts_copying_from_the_screen():
    keys = ["PRINT 6*7\r", "PRINT 1+", "pageup", "left", "end", "end", "\r"]
    assert screen(*keys) == [">PRINT 6*7", "        42", ">PRINT 1+42", "        43", ">"]


def test_moving_inserting_and_deleting():
    keys = ["RINT 1+x", "left", "delete", "23", "backspace", "home", "P", "end", "0\r"]
    assert screen(*keys) == [">PRINT 1+20", "        21", ">"]


def test_deleting_by_word_and_to_either_end():
    assert screen("oops\x15PRINT 1 wrong\x17+2junk", *["left"] * 4, "\x0b\r")[0] == ">PRINT 1 +2"


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(["x" * 70, "ab", "left", "left", "home", "end", "backspace", "delete"]), max_size=8
    )
)
def test_the_screen_shows_the_line_that_is_entered_even_when_it_wraps(keys):
    shown = screen("VDU 31,0,30\r", *keys, "home", "REM\r", history=Path("history"))
    entered = History(Path("history")).lines[-1]
    start = next(index for index, row in enumerate(shown) if row.startswith(">REM"))
    assert "".join(shown[start:-1]) == ">" + entered


def test_history_is_stepped_through_and_keeps_the_unfinished_line():
    keys = ["a=1\r", "b=22\r", "c=", "up", "up", "up", "down", "down", "3\r", "up", "up", "\r"]
    assert screen(*keys) == [">a=1", ">b=22", ">c=3", ">b=22", ">"]


def test_history_is_kept_between_runs_but_pastes_stay_out_of_it():
    path = Path("state", "history")
    sit_at_prompt('PRINT "£"\r', Paste("10 a\n20 b\n"), history=path)
    assert screen("up", "\r", history=path) == ['>PRINT "£"', "£", ">"]


def test_a_history_that_cannot_be_written_does_no_harm():
    Path("file").touch()
    assert screen("a=1\r", "up", "\r", history=Path("file", "history")) == [">a=1", ">a=1", ">"]


def test_a_long_history_is_cut_down():
    Path("history").write_text("".join(f"{number}\n" for number in range(2500)))
    assert History(Path("history")).lines == Path("history").read_text().split()
    assert Path("history").read_text().startswith("1500\n")


def test_tab_completes_a_keyword_or_lists_the_choices():
    assert screen("pri\t 1\r")[0] == ">PRINT 1"
    assert screen("REM END\t") == [">REM END", "END ENDCASE ENDIF ENDPROC ENDWHILE", ">REM END", ">"]
    assert screen('PRINT "pri\t"\r')[1] == "pri"


def test_a_paste_loses_nothing_and_its_tabs_do_not_complete():
    listing = "".join(f'{number}\tMOV\tR0,#"£{"x" * (number % 90)}"\n' for number in range(300))
    assert sit_at_prompt(Paste(listing)).image == load_program(listing.encode(), "").image


def test_edit_puts_a_line_in_the_editor():
    assert screen("30 P.1\r", "EDIT 30\r", "+1\r", "RUN\r")[2:5] == [">30 PRINT1+1", ">RUN", "         2"]


def test_edit_alone_takes_the_line_that_failed():
    assert screen("30 oops\r", "RUN\r", "EDIT\r", "\r")[2:] == [
        "Mistake at line 30",
        "   30 oops",
        "      ^",
        "oops is not a keyword, and has no = after it to make an assignment.",
        ">EDIT",
        ">30 oops",
        ">",
    ]


def test_editing_a_crunched_line_keeps_its_keywords():
    def crunched(text):
        return load_program(text, "", crunched=True).image

    assert sit_at_prompt("EDIT 1\r", "1\r", image=crunched(b"1IFdVDUd")).image == crunched(b"1IFdVDUd1")


def test_escape_abandons_a_line_and_ends_auto():
    assert screen("AUTO\r", "END\r", "oops", "escape", "LIST\r") == [
        ">AUTO",
        "   10END",
        "   20oops",
        "Escape",
        ">LIST",
        "   10END",
        ">",
    ]


def test_a_hint_is_shown_under_the_report():
    assert "--lowercase" in screen("list\r")[3]


def test_the_prompt_comes_back_after_a_program_hides_it():
    interpreter = sit_at_prompt("OFF:VDU 21,23\r")
    assert interpreter.machine.vdu.display.cursor == (0, 2)


def test_ctrl_l_makes_any_screen_readable():
    spoil = "MODE 2:COLOUR 0:VDU 19,7,0;0;28,1,2,3,1,23,65,0;0;0;0;23,16,2|5:*FX 3,2\r"
    spoilt, clean = (sit_at_prompt(first, "AB\x0c\x15AC").machine.vdu for first in (spoil, "MODE 2\r"))
    assert spoilt.pixels.any()
    assert (spoilt.pixels == clean.pixels).all()
    assert spoilt.palette == clean.palette


def test_the_echo_of_a_long_line_keeps_its_number():
    for place in range(0, 60, 7):
        text = ":" * place + "oops" + ":" * (60 - place)
        rows = screen(f"1380{text}\r", "MODE 9:RUN\r")
        echo, mark = rows[rows.index("Mistake at line 1380") + 1 :][:2]
        assert echo.startswith("1380")
        assert echo[len(mark) - 1 :].startswith("oo")
        assert len(echo) < 40


def test_ctrl_d_leaves_only_from_an_empty_line():
    assert screen("a=12", "left", "\x04\r", "\x04", "never\r") == [">a=1", ">"]
