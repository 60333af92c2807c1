"""Waiting for keys and lines: GET, INKEY and INPUT, and the OS calls under them."""

from bbcbasic.errors import Halt
from bbcbasic.machine.clock import TICK
from bbcbasic.machine.keyboard import ESCAPE, RETURN
from bbcbasic.machine.machine import Machine

LONGEST_LINE = 238
_BELL, _BACKSPACE, _LINE_FEED, _CTRL_U, _DELETE = 7, 8, 10, 21, 127


def read_key(machine: Machine) -> int:
    """GET. After Escape it gives 27, and the error comes at the next `attend`."""
    character = read_character(machine)
    return ESCAPE if character is None else character


def inkey(machine: Machine, n: int) -> int:
    """INKEY. As with OS_Byte 129, only the low sixteen bits count."""
    n &= 0xFFFF
    if n < 0x8000:
        character = read_character(machine, n)
        return -1 if character is None else character
    if n == 0xFF00:
        return machine.model.os_version
    if n >= 0xFF80:
        return -machine.keyboard.is_down(n ^ 0xFFFF)
    if n > 0xFF00:
        first = machine.keyboard.first_down(n & 0x7F ^ 0x7F)
        return 0xFF if first is None else first
    return 0


def input_line(machine: Machine) -> str:
    """A line for INPUT, with echo. Escape is an error at once."""
    line = read_line(machine)
    machine.raise_escape()
    return line or ""


def read_character(
    machine: Machine, centiseconds: int | None = None, at_end: int | None = None
) -> int | None:
    """The program's next character; None when the time is up, or Escape is pending.

    `at_end` is what to give if input has ended.
    """
    keyboard = machine.keyboard
    machine.vdu.start_page()
    timed = centiseconds is not None
    character = keyboard.take(timed=timed)
    if character is None and centiseconds == 0 and not machine.clock.virtual:
        return _poll(machine)
    deadline = None if centiseconds is None else machine.clock.now() + centiseconds * TICK
    time_is_up = False
    while character is None and not keyboard.escape_pending and not time_is_up:
        more_may_come = _more_may_be_typed(machine) and not keyboard.scripted
        if not timed and not more_may_come:
            if at_end is not None:
                return at_end
            _wait_for_alarm(machine)
            character = keyboard.take(timed=timed)
            continue
        script_was_waiting = keyboard.script and keyboard.script.is_waiting
        time_is_up = machine.pause(deadline, for_key=more_may_come)
        if more_may_come or (script_was_waiting and not time_is_up):
            character = keyboard.take(timed=timed)
    if keyboard.script:
        keyboard.script.start_any_wait()  # an {idle} is over only now
    return character


def _wait_for_alarm(machine: Machine) -> None:
    """Nobody is typing, so only the end of a script's wait, or of the run, can end a read."""
    alarm = machine.clock.next_alarm
    if alarm is None:
        raise Halt("End of input", hint="The program is waiting for a key, and no more will come.")
    machine.pause(alarm)


def _poll(machine: Machine) -> int | None:
    """INKEY 0, which games call in tight loops. The 50 Hz tick sees to the sound and the time limit."""
    keyboard = machine.keyboard
    if keyboard.scripted or not _more_may_be_typed(machine):
        machine.host.wait(0)
        return None
    machine.host.wait_for_key(0)
    return keyboard.take(timed=True) if keyboard.waiting else None


def look_for_input(machine: Machine) -> None:
    """Give the host its chance to read standard input, without waiting."""
    keyboard = machine.keyboard
    if _more_may_be_typed(machine) and not keyboard.scripted and not keyboard.waiting:
        machine.pause(machine.clock.now(), for_key=True)


def read_editing_key(machine: Machine) -> str | None:
    """For the prompt: a character, one of keys.EDITING_KEYS, or None if input has ended. Escape is raised."""
    keyboard = machine.keyboard
    machine.vdu.start_page()
    while (key := keyboard.take_for_editor()) is None:
        machine.raise_escape()
        if not _more_may_be_typed(machine):
            break
        machine.pause(None, for_key=True)
    return key


def read_line(
    machine: Machine,
    limit: int = LONGEST_LINE,
    allowed: range = range(32, 256),
    mask: int | None = None,
    *,
    echo_refused: bool = True,
) -> str | None:
    """A line, echoed as it is typed, or as `mask` if that is given. None if Escape ends it."""
    line = bytearray()
    while True:
        # The last line of standard input need not end in a newline.
        key = read_character(machine, at_end=RETURN if line and not machine.keyboard.scripted else None)
        if key is None:
            return None
        if key in (RETURN, _LINE_FEED):
            machine.echo(b"\n\r")
            return line.decode("latin-1")
        if key in (_DELETE, _BACKSPACE, _CTRL_U):
            erased = len(line) if key == _CTRL_U else min(1, len(line))
            del line[len(line) - erased :]
            machine.echo(bytes([_DELETE]) * erased)
        elif len(line) >= limit:
            machine.echo(bytes([_BELL]))
        elif key in allowed:
            line.append(key)
            machine.echo(bytes([key if mask is None else mask]))
        elif echo_refused:
            machine.echo(bytes([key if mask is None else mask]))


def _more_may_be_typed(machine: Machine) -> bool:
    return machine.host.has_keyboard and not machine.keyboard.input_ended
