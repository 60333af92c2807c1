"""The BBC Micro, beyond what its recordings show."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from recordings import play

from bbcbasic import BasicError, Session
from bbcbasic.machine.clock import TICK, RealClock
from bbcbasic.machine.machine import Machine
from bbcbasic.models import BBC_MICRO

both_tiers = pytest.mark.parametrize("hot_after", [None, 0], ids=["cold", "native"])


def run(program, hot_after=None):
    return play({"machine": "bbc", "program": program}, hot_after)


def test_a_session_names_its_machine():
    assert Session(machine="bbc").evaluate("HIMEM") == 0x7C00
    with pytest.raises(ValueError, match="'archimedes' or 'bbc'"):
        Session(machine="spectrum")


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("?&FE30=4", "sideways"),
        ("?&FC40=1", "1 MHz bus"),
        ("?&FE80=1", "disc controller"),
        ("A%=&7F:CALL &FFF1", "disc controller"),
        ("?&FEE5=1", "Tube"),
        ("?&FE6E=&C0", "timer"),
        ("?&204=0", "IRQ1V"),
        ("P%=&900:[OPT 2:STA &207:RTS:]:CALL &900", "IRQ2V"),
        ("CALL &8023", "ROM at &8023"),
        ("?&221=9:*FX 14,5", "Event 5"),
    ],
)
def test_what_needs_an_emulator_is_named_and_cannot_be_trapped(statement, named):
    with pytest.raises(BasicError, match=named) as raised:
        Session(machine="bbc").execute(f"10 ON ERROR END\n20 {statement}\nRUN")
    assert "emulator" in raised.value.hint


def test_sys_is_refused():
    assert run('10 SYS "OS_WriteC",65').error == "On a BBC Micro, SYS is not supported at line 10"


def test_the_time_limit_stops_machine_code():
    with pytest.raises(BasicError, match="Time limit"):
        Session(machine="bbc", time_limit=0.1).execute("P%=&900:[OPT 2:JMP P%:]:CALL &900")


def test_a_reset_ends_the_run():
    assert run('10 PRINT "A":CALL !-4:PRINT "B"')[:2] == ("A\n", None)


@both_tiers
def test_pokes_and_drawing_take_turns(hot_after):
    program = "10 MODE 4:FOR I%=0 TO 30:I%?&5800=1:PLOT 69,I%DIV8*32,1023-I%MOD8*4:T%+=I%?&5800:NEXT:PRINT;T%"
    assert run(program, hot_after).output == f"{31 * 0x81}\n"


@both_tiers
def test_a_resident_integer_is_seen_as_a_loop_changes_it(hot_after):
    assert (
        run("10 FOR I%=1 TO 9:A%=I%*I%:T%+=!&404:!&408=I%:T%+=B%:NEXT:PRINT;T%", hot_after).output == "330\n"
    )


@both_tiers
def test_machine_code_can_change_the_program(hot_after):
    program = """10 REM
20 FOR I%=1 TO 2:PRINT;1:IF I%=1 THEN PROCchange
30 NEXT:END
40 DEF PROCchange:T%=PAGE:REPEAT T%+=1:UNTIL ?T%=59:P%=&900:[OPT 2:INC T%+1:RTS:]:CALL &900:ENDPROC"""
    assert run(program, hot_after).output == "1\n2\n"


@settings(max_examples=25)
@given(st.integers(0, 7), st.integers(0, 40), st.integers(0, 2**32))
def test_bytes_outlast_their_trip_through_the_pixels(mode, scrolls, seed):
    machine = run(f"10 MODE {mode}:VDU 31,0,24:PRINT STRING$({scrolls},CHR$10);").interpreter.machine
    memory, start = machine.memory, machine.memory.screen_start(mode)
    data = np.random.default_rng(seed).bytes(0x8000 - start)
    memory.write(start, data)
    machine.write(bytes([30, 11]))  # Scrolling down clears one row, and has every other packed again.
    changed = np.frombuffer(memory.read(start, len(data)), np.uint8) != np.frombuffer(data, np.uint8)
    top, row = (memory.read_word(address) & 0xFFFF for address in (0x350, 0x352))
    assert changed.any()
    assert ((np.flatnonzero(changed) + start - top) % len(data) < row).all()


def test_a_poked_ink_draws_stripes():
    assert run("10 MODE 2:?&359=&1B:MOVE 0,1023:DRAW 99,1023:PRINT;~?&3008;~?&359").output == "1B1B\n"


def test_drawing_goes_to_the_screen_that_is_poked_and_is_not_shown():
    outcome = run("10 MODE 4:?&34E=&30:?&351=&30:PLOT 69,0,1023:A%=?&3000:B%=?&5800")
    assert (outcome.interpreter.variables["A%"], outcome.interpreter.variables["B%"]) == (128, 0)
    assert not outcome.interpreter.machine.vdu.pixels.any()


def test_a_real_parameter_starts_with_its_exponent():
    program = "10 P%=&900:[OPT 2:LDA &601:STA &70:LDA &602:STA &71:LDA (&70):INC A:STA (&70):RTS:]\n"
    assert run(program + "20 x=-1.5:CALL &900,x:PRINT;x").output == "-3\n"


def test_a_program_that_would_reach_its_screen_is_loaded_lower():
    padding = "".join(f"{number} REM {'x' * 200}\n" for number in range(20, 55))
    assert run("10 MODE 2:PRINT;~PAGE\n" + padding).output == "E00\n"
    assert run("10 MODE 4:PRINT;~PAGE\n" + padding).output == "1900\n"


def test_caps_lock_makes_capitals_until_it_is_pressed():
    keyboard = run("10 END").interpreter.machine.keyboard
    keyboard.use_script(None)
    keyboard.strike("a", "a")
    keyboard.press("capslock")
    keyboard.strike("a", "A")  # The host's Caps Lock has come on.
    assert [keyboard.take(timed=True) for _ in range(2)] == list(b"Aa")


def test_a_loop_that_watches_the_clock_sees_each_value_though_the_host_stalls(monkeypatch):
    clock = Machine(BBC_MICRO, clock=RealClock, pace="bbc").clock
    moments = iter([0, 3, 3, 3, 3, 500])
    monkeypatch.setattr(clock, "now", lambda: next(moments) * TICK)
    assert [clock.time for _ in range(6)] == [0, 1, 2, 3, 3, 500]


def test_machine_code_keeps_what_it_puts_in_basics_zero_page():
    assert run("10 P%=&900:[OPT 2:LDA #65:STA 6:JSR &FFEE:LDA 6:JMP &FFEE:]:CALL &900").output == "AA"


def test_a_poke_at_d0_stops_scrolling_until_the_mode_changes():
    program = "10 ?&D0=2:VDU 31,0,24,10:A%=VPOS:MODE 7:VDU 31,0,24,10:PRINT;A%;VPOS"
    assert run(program).output == "\n\n024\n"


@pytest.mark.parametrize(("statement", "number"), [("*NOSUCH", 254), ('MODE "X640 Y480 C256"', 6)])
def test_errors_have_a_bbc_micros_numbers(statement, number):
    assert run(f"10 ON ERROR PRINT;ERR:END\n20 {statement}").output == f"{number}\n"


def test_a_loader_may_say_anything_of_tapes_and_put_page_in_the_screen():
    assert run("10 *T.\n20 *TAPE12\n30 MODE 258:HIMEM=&1100:PAGE=&5000:PRINT;~PAGE").output == "5000\n"


@pytest.mark.parametrize("claim", ["?&20E=0:?&20F=9:PRINT", '?&220=0:?&221=9:OSCLI "FX 14,4":A=INKEY(9)'])
def test_a_routine_that_fails_loses_its_vector(claim):
    basic = Session(machine="bbc")
    with pytest.raises(BasicError, match="Oh"):
        basic.execute(f"!&900=&684F0100:{claim}")
    assert basic.execute("PRINT;INKEY(9)") == "-1\n"


def test_events_keep_coming_with_no_tick_from_the_host():
    program = 'P%=&900:[OPT 2:INC &70:RTS:]:?&220=0:?&221=9:OSCLI "FX 14,4":FOR I%=1 TO 500:NEXT:PRINT;?&70>5'
    assert Session(machine="bbc").execute(program) == "-1\n"
