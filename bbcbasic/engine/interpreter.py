"""BASIC as the prompt and a Session see it: a program to run, lines to obey and variables to read."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bbcbasic.compiler.heat import HOT_AFTER
from bbcbasic.compiler.recursion import deep_recursion
from bbcbasic.engine.dispatcher import Dispatcher
from bbcbasic.engine.reporting import illustrate
from bbcbasic.errors import BasicError, Fault
from bbcbasic.machine.machine import Language, Machine
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.image import HEADER_SIZE, LONGEST_TEXT
from bbcbasic.runtime.control import EMPTY_STACK
from bbcbasic.runtime.state import Ended, Restarted
from bbcbasic.runtime.stored_program import TYPED_LINE
from bbcbasic.values.dynamic import Value


class Interpreter:
    """An untrapped error is raised as a BasicError, with nothing printed."""

    def __init__(
        self,
        machine: Machine,
        *,
        seed: int | None = None,
        crunched: bool = False,
        lowercase: bool = False,
        hot_after: int | None = HOT_AFTER,
    ) -> None:
        self.machine = machine
        self.crunched = crunched
        self.lowercase = lowercase
        self._dispatcher = Dispatcher(
            machine, seed=seed, crunched=crunched, lowercase=lowercase, hot_after=hot_after
        )
        self.state = state = self._dispatcher.state
        self.printer = state.printer
        self.workspace = state.workspace
        self.variables = state.variables
        self.program = state.program
        self._language = Language(state.chain, state.machine_code.call)

    @property
    def image(self) -> bytes:
        self.program.find_top()
        return self.program.image

    @property
    def room(self) -> int:
        return self.program.room

    def replace_program(self, image: bytes, tail: bytes = b"") -> None:
        self.state.replace_program(image, tail)

    def clear(self) -> None:
        self.state.clear()

    def close(self) -> None:
        """Drop all compiled code."""
        self._dispatcher.drop_code()

    def install(self, name: str) -> None:
        self.state.install(name)

    def record_error(self, error: BasicError) -> None:
        self.state.trap.note(error)

    def run(self) -> None:
        with self._running():
            self._run_from(self._restart())

    def run_typed(self, tokens: bytes) -> None:
        with self._running():
            self._type(tokens)
            self._run_from(TYPED_LINE + HEADER_SIZE)

    def evaluate(self, tokens: bytes) -> Value:
        value, *others = self.evaluate_list(tokens)
        if others:
            raise Fault.SYNTAX()
        return value

    def evaluate_list(self, tokens: bytes) -> list[Value]:
        """Expressions with commas between them."""
        results, place, text = [], TYPED_LINE + HEADER_SIZE, self.machine.memory.ram
        with self._running():
            self._type(tokens)
            while True:
                value, end = self._dispatcher.evaluate_at(place, 0)
                results.append(value)
                if text[end] in scans.SEPARATORS:
                    return results
                if text[end] != ord(","):
                    raise Fault.SYNTAX()
                place = end + 1
        raise Fault.STOPPED()  # An FN ended the program, so there is no value.

    @contextmanager
    def _running(self) -> Iterator[None]:
        try:
            with deep_recursion(), self.machine.running(self._language), suppress(Ended, Restarted):
                yield
        except BasicError as error:
            if error is self.state.trap.error:
                illustrate(error, self.state, self._dispatcher.error_place)
            raise

    def _run_from(self, place: int) -> None:
        while True:
            try:
                self._dispatcher.dispatch(place, 0, None)
            except Restarted:
                place = self._restart()

    def _restart(self) -> int:
        if not self.program.find_top():
            self.state.bad_program()
        self.clear()
        self._empty_stack()
        return self.workspace.page

    def _type(self, tokens: bytes) -> None:
        if len(tokens) > LONGEST_TEXT:
            raise BasicError(0, "Line too long")
        self.program.type_line(tokens)
        self.state.restore_data()
        self._empty_stack()

    def _empty_stack(self) -> None:
        self.state.stack.cut(EMPTY_STACK)
        self.state.trap.reset()
        self.state.assembler.close()
