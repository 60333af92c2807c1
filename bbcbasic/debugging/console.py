"""--debug: the commands, read from standard input and answered on standard error."""

import re
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NamedTuple

from bbcbasic.debugging.breakpoints import Breakpoints
from bbcbasic.debugging.debugger import Debugger, Stop
from bbcbasic.debugging.inspection import Inspector
from bbcbasic.debugging.places import Mistaken, NotLoaded, address_of, first_statement
from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.engine.reporting import call_rows
from bbcbasic.errors import BasicError, Halt, Left, mark_place
from bbcbasic.frontends.base import FrontEnd
from bbcbasic.frontends.streams import say
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.image import HEADER_SIZE
from bbcbasic.runtime.stored_program import Location

_PROMPT = "(debug) "
_POLL = 0.02
_LISTED = 11
_ALL_LISTED = -1
_WORD_AND_REST = re.compile(r"([A-Za-z]+)(?![\w%$`]) *(.*)")
# A file's name may have a comma or an "if" in it, as `!RunImage,ffb:20` has. No condition has a bare colon.
_PLACE_AND_CONDITION = re.compile(r'(.+?)(?:(?: *,| +(?i:if)\b)(?![^"]*:) *(.+))?')


class _Cancelled(KeyboardInterrupt):
    """Ctrl-C at the console, which ends only the command."""


@contextmanager
def debugging(interpreter: Interpreter, front_end: FrontEnd, breakpoints: Breakpoints) -> Iterator[None]:
    """Surround runs, to stop before the first statement of each."""
    console = Console(interpreter, front_end, breakpoints)
    debugger = console.debugger

    def on_ctrl_c(number: int, frame: FrameType | None) -> None:
        if debugger.is_stopped:
            console.cancel_command()
        elif not debugger.interrupt() and callable(usual):
            usual(number, frame)

    interpreter.state.probe, front_end.input.is_shared = debugger, True
    usual = signal.signal(signal.SIGINT, on_ctrl_c)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


class _ConsoleCommand(NamedTuple):
    names: tuple[str, ...]
    argument: str
    summary: str
    obey: Callable[[str], None]


class Console:
    def __init__(self, interpreter: Interpreter, front_end: FrontEnd, breakpoints: Breakpoints) -> None:
        self.debugger = debugger = Debugger(interpreter, breakpoints, self._converse)
        self._interpreter = interpreter
        self._state = interpreter.state
        self._front_end = front_end
        self._breakpoints = breakpoints
        self._inspector = Inspector(interpreter)
        self._stop = Stop(0)
        self._is_going = self._is_obeying = self._is_cancelled = False
        self._repeatable = ""
        self._unlisted = 0
        """Where a second `list` goes on."""
        self._commands = [
            _ConsoleCommand(
                ("step", "s"), "", "run one statement, going into any call", self._going(debugger.step)
            ),
            _ConsoleCommand(
                ("next", "n"), "", "run one statement, with its calls", self._going(debugger.step_over)
            ),
            _ConsoleCommand(
                ("finish", "return", "r"), "", "run until this routine returns", self._going(debugger.finish)
            ),
            _ConsoleCommand(
                ("continue", "c", "cont"),
                "",
                "run until a breakpoint, STOP or error",
                self._going(debugger.go_on),
            ),
            _ConsoleCommand(
                ("break", "b"), "[PLACE [if CONDITION]]", "stop at PROCname, 120 or FILE:12", self._break
            ),
            _ConsoleCommand(
                ("clear", "cl", "delete"), "[NUMBER]", "remove that breakpoint, or all", self._clear
            ),
            _ConsoleCommand(("where", "w", "bt"), "", "show the calls in progress", self._where),
            _ConsoleCommand(("list", "l"), "[PLACE]", "show the lines round here", self._list),
            _ConsoleCommand(
                ("print", "p"), "EXPRESSION", "show a value, or an array such as a%()", self._print
            ),
            _ConsoleCommand(("locals",), "", "show this routine's parameters and LOCALs", self._locals),
            _ConsoleCommand(
                ("globals",), "", "show every variable", lambda _: say(*self._inspector.globals())
            ),
            _ConsoleCommand(("screen",), "", "show the text that is on the screen", self._screen),
            _ConsoleCommand(("help", "h"), "[COMMAND]", "show this list, or one row of it", self._help),
            _ConsoleCommand(("quit", "q", "exit"), "", "leave bbcrun", self._quit),
        ]

    def _converse(self, stop: Stop) -> None:
        self._stop, self._is_going, self._unlisted = stop, False, 0
        self._front_end.printout.end_line()
        with self._front_end.lending_terminal():
            self._show_stop()
            while not self._is_going:
                try:
                    self._take_command()
                except _Cancelled:
                    say("", "To leave, type quit.")
                except Mistaken as mistake:
                    say(str(mistake))
                except Halt:
                    raise
                except BasicError as error:
                    say(str(error), *filter(None, (error.detail, error.hint)))

    def cancel_command(self) -> None:
        """From a signal handler. Only a command is cut short: reading one would not survive it."""
        if self._is_obeying:
            self._is_obeying = False
            raise _Cancelled
        self._is_cancelled = True

    def _take_command(self) -> None:
        line = self._read()
        try:
            self._is_obeying = True
            self._obey(line)
        finally:
            self._is_obeying = False

    def _show_stop(self) -> None:
        _, reason, error = self._stop
        if error:
            self._front_end.show_error(error)
        elif reason:
            say(reason)
        if not (error and error.calls):
            self._show_place()
        if error:
            say("The program cannot go on, but its variables are as they were.")

    def _show_place(self) -> None:
        if location := self._state.program.locate(self._stop.address):
            row, mark = mark_place(*location.listed())
            is_first = not location.line.text[: location.offset].strip(b" :")
            say(f"{location}: in {self._routine()}", row, *([] if is_first else [mark]))

    def _read(self) -> str:
        front_end, source = self._front_end, self._front_end.input
        front_end.printout.end_line()
        self._is_cancelled = False
        say(_PROMPT, end="")
        front_end.keep_alive()
        while not (line := source.read_line(_POLL)):
            if self._is_cancelled:
                raise _Cancelled
            if source.ended:
                say("")
                self._quit("")
            front_end.keep_alive()
            self._interpreter.machine.clock.ring_alarms()  # --watch may want to start again
        if not source.is_terminal:
            say(line.strip())
        return line.strip()

    def _obey(self, line: str) -> None:
        line = line or self._repeatable
        self._repeatable = ""
        if not line:
            return
        if self._inspector.is_statement(line):
            self._inspector.obey(line)
            return
        word, rest = found.groups() if (found := _WORD_AND_REST.fullmatch(line)) else ("", "")
        if command := self._command(word):
            if rest and not command.argument:
                raise Mistaken(f"{command.names[0]} takes nothing after it. For a value, use print.")
            command.obey(rest)
        else:
            try:
                self._print(line)
            except BasicError as error:
                error.hint = error.hint or "Type help for the commands."
                raise

    def _command(self, word: str) -> _ConsoleCommand | None:
        return next((each for each in self._commands if word.lower() in each.names), None)

    def _location(self, address: int) -> Location:
        location = self._state.program.locate(address)
        if location is None:
            raise Mistaken("This place is in no line of the program.")
        return location

    def _routine(self) -> str:
        return next(self._interpreter.dispatcher.routines(self._stop.address))[0]

    # The commands

    def _going(self, how_far: Callable[[], None]) -> Callable[[str], None]:
        def go(_: str) -> None:
            if self._stop.error and how_far != self.debugger.go_on:
                raise Mistaken("The program cannot go on after its error: continue ends it.")
            how_far()
            self._is_going = True
            self._repeatable = next(each.names[0] for each in self._commands if each.obey is go)

        return go

    def _break(self, text: str) -> None:
        if not (parts := _PLACE_AND_CONDITION.fullmatch(text)):
            say(
                *(
                    map(str, self._breakpoints.by_number.values())
                    if self._breakpoints.by_number
                    else ["No breakpoints."]
                )
            )
            return
        place, condition = parts[1], parts[2] or ""
        if condition and len(self._inspector.expressions(condition)) > 1:
            raise Mistaken("A condition is one expression: join them with AND.")
        try:
            address = first_statement(self._state, address_of(self._state, place))
        except NotLoaded as absence:
            made = self._breakpoints.add(place, condition)
            say(f"{absence} {made} waits for a LIBRARY or CHAIN that has it.")
            return
        if not address:
            raise Mistaken(f"No statement comes after {place}.")
        say(f"{self._location(address)}: {self._breakpoints.add(place, condition)}")

    def _clear(self, text: str) -> None:
        breakpoints = self._breakpoints.by_number
        doomed = [each for each in breakpoints.values() if text in ("", str(each.number), each.place)]
        if not doomed:
            raise Mistaken("There is no such breakpoint: break lists them.")
        for each in doomed:
            say(f"{breakpoints.pop(each.number)} is gone.")

    def _where(self, _: str) -> None:
        say(*call_rows(self._state.program, self._interpreter.dispatcher.routines(self._stop.address)))

    def _list(self, place: str) -> None:
        text = self._interpreter.machine.memory.ram
        address = address_of(self._state, place) if place else self._unlisted or self._stop.address
        if address == _ALL_LISTED:
            raise Mistaken("That was the last line.")
        lines = list(scans.lines_from(text, self._location(address).part))
        first = sum(line < address for line in lines) - 1
        if place or not self._unlisted:
            first = max(first - _LISTED // 2, 0)
        breaks = self._breakpoints.by_address(self._state)
        for line in lines[first : first + _LISTED]:
            within = range(line + 1, line + text[line + 3] + 1)
            marks = ("B" if any(each in within for each in breaks) else " ") + (
                "->" if self._stop.address in within else "  "
            )
            location = self._location(line + HEADER_SIZE)
            row = location.file.row(location.line.number) if location.file and location.file.rows else ""
            say(f"{row:>4} {marks}{location.listed()[0]}")
        self._unlisted = lines[first + _LISTED] + HEADER_SIZE if lines[first + _LISTED :] else _ALL_LISTED
        self._repeatable = "list"

    def _print(self, text: str) -> None:
        if not text:
            raise Mistaken("print needs an expression. For the variables, use locals or globals.")
        shown = self._inspector.show(text)
        self._front_end.printout.end_line()  # A function may have printed.
        say(shown)

    def _locals(self, _: str) -> None:
        say(*self._inspector.locals(self._routine()) or [f"There are none in {self._routine()}."])

    def _screen(self, _: str) -> None:
        say(*"\n".join(row.rstrip() for row in self._interpreter.machine.vdu.text).rstrip().split("\n"))

    def _help(self, word: str) -> None:
        command = self._command(word)
        for names, argument, summary, _ in [command] if command else self._commands:
            say(f"{f'{names[0]} {argument}':29}{summary}" + (f" ({names[1]})" if names[1:] else ""))
        if not command:
            say(f"{'NAME = EXPRESSION':29}change a variable", f"{'PROCname':29}call a procedure")
            say("An empty line repeats a step or a list.")

    def _quit(self, _: str) -> None:
        raise Left(1 if self._stop.error else 0)
