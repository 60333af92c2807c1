"""BASIC as the prompt and a Session see it: a program to run, lines to obey and variables to read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import RLock

from bbcbasic.engine.dispatcher import Dispatcher
from bbcbasic.engine.reporting import illustrate
from bbcbasic.engine.tiering import HOT_AFTER
from bbcbasic.errors import BasicError, Exit, Fault
from bbcbasic.machine.machine import Language, Machine
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.image import LONGEST_TEXT
from bbcbasic.runtime.flow import control
from bbcbasic.runtime.state import Ended, Restarted
from bbcbasic.runtime.stored_program import TYPED_TEXT
from bbcbasic.syntax.parser import parse_expression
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
        self._in_use = RLock()
        """Another thread must wait its turn, as native code would not survive it."""
        self.crunched = crunched
        self.lowercase = lowercase
        self.dispatcher = Dispatcher(
            machine, seed=seed, crunched=crunched, lowercase=lowercase, hot_after=hot_after
        )
        self.state = state = self.dispatcher.state
        self.printer = state.printer
        self.workspace = state.workspace
        self.variables = state.variables
        self.program = state.program
        self._language = Language(self.dispatcher.keywords.programs.chain, state.machine_code.call)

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
        """Free the native code and the variables. Nothing can run afterwards."""
        with self._in_use:
            self.dispatcher.tiering.close()
            self.state.cells.close()

    def install(self, name: str) -> None:
        self.dispatcher.keywords.programs.install(name)

    def record_error(self, error: BasicError) -> None:
        self.state.note_error(error)

    def run(self) -> None:
        with self._running():
            self._run_from(self._restart())

    def run_commands(self, first: str, *others: str) -> None:
        """Star commands, each after any program that the one before has started."""
        with self._running():
            self.machine.sequels += [partial(self.machine.oscli, command) for command in reversed(others)]
            self._run_with_sequels(partial(self.machine.oscli, first))

    def run_typed(self, tokens: bytes) -> None:
        with self._running():
            self._type(tokens)
            self._run_from(TYPED_TEXT)

    def evaluate(self, tokens: bytes) -> Value:
        value, *others = self.evaluate_list(tokens)
        if others:
            raise Fault.SYNTAX()
        return value

    def evaluate_list(self, tokens: bytes) -> list[Value]:
        """Expressions with commas between them."""
        results, address, text, state = [], TYPED_TEXT, self.machine.memory.ram, self.state
        with self._running():
            self._type(tokens)
            while True:
                state.stack.open_call(control.EXPRESSION, control.NOWHERE, state.values.height())
                self.dispatcher.run(state.evaluator.of_expression_at(address))
                results.append(state.values.pop_value())
                end = parse_expression(text, address).end
                if text[end] in scans.SEPARATORS:
                    return results
                if text[end] != ord(","):
                    raise Fault.SYNTAX()
                address = end + 1
        raise Fault.STOPPED()  # An FN ended the program, so there is no value.

    @contextmanager
    def _running(self) -> Iterator[None]:
        failure = None
        try:
            with self._in_use, self.machine.running(self._language), suppress(Ended, Restarted):
                self.state.clears = 0
                self.dispatcher.drop_code()
                yield
        except BasicError as error:
            if error is self.state.trap.error:
                address, failure = self.dispatcher.error_address, error
                illustrate(error, self.dispatcher.bindings, address, self.dispatcher.routines(address))
            raise
        finally:
            if self.state.probe:
                self.state.probe.end(failure)

    def _run_from(self, address: int) -> None:
        self._run_with_sequels(lambda: self.dispatcher.run(self.state.labels.of(address)))

    def _run_with_sequels(self, first: Callable[[], object]) -> None:
        """The last program to end says whether BASIC is left. An error abandons all that was to follow."""
        sequels, leaving = self.machine.sequels, None
        himem = self.workspace.himem
        sequels.append(first)
        try:
            while sequels:
                try:
                    sequels.pop()()
                except Restarted:
                    sequels.append(lambda: self.dispatcher.run(self.state.labels.of(self._restart())))
                except (Ended, Exit) as ending:
                    leaving = ending if isinstance(ending, Exit) else None
                    if sequels:  # the next program is not to go short of what this one set aside
                        self.workspace.set_himem(himem)
        except BasicError as error:
            self.state.on_error(error)
            raise
        finally:
            sequels.clear()
        if leaving:
            raise leaving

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
        self.state.stack.empty()
        self.state.trap.reset()
        self.state.assembler.close()
