"""Looking at a stopped program's values, and changing them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import islice

from bbcbasic.debugging.places import Mistaken
from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.engine.reporting import show_value
from bbcbasic.errors import Fault, Left, Quit
from bbcbasic.program.loading.characters import describe_missing
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.image import LONGEST_TEXT
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.program.tokens.tokeniser import tokenise
from bbcbasic.runtime.flow import control
from bbcbasic.runtime.state import Ended, Restarted
from bbcbasic.runtime.storage import references
from bbcbasic.runtime.storage.arrays import Array
from bbcbasic.runtime.storage.cells import INNERMOST_CALL
from bbcbasic.runtime.stored_program import TYPED_LINE, TYPED_TEXT
from bbcbasic.syntax import nodes
from bbcbasic.syntax.parser import parse_expression, parse_parameters
from bbcbasic.syntax.reader import read_statement
from bbcbasic.values.dynamic import Value

_MOST_ELEMENTS = 100
_ELEMENTS_IN_A_LIST = 8
_STATEMENTS = nodes.Assignment, nodes.ArrayAssignment, nodes.PseudoAssignment, nodes.Call
_CALLING_OR_WAITING = [TOKEN[word] for word in ("FN", "PROC", "EVAL", "USR", "INKEY", "INKEY$")]


class Inspector:
    """Its methods raise BasicError or Mistaken, and then leave the variables as they were."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter
        self._dispatcher = interpreter.dispatcher
        self._state = interpreter.state
        self._variables = interpreter.variables
        self._tokenise = cache(self._tokens_of)  # A condition is evaluated again and again.

    def expressions(self, text: str) -> list[tuple[str, nodes.Expression]]:
        """Those in a list with commas, once it is known to be well formed."""
        tokens, at, found = self._tokenise(text, start=False), 0, []
        while True:
            node, end, _ = parse_expression(tokens, at)
            for part in nodes.nodes_in(node):
                if isinstance(part, nodes.Faulty):
                    raise part.fault()
            found.append((expand_tokens(tokens[at:end]).strip(), node))
            if tokens[end] == scans.CR:
                return found
            if tokens[end] != ord(","):
                raise Fault.SYNTAX()
            at = end + 1

    def evaluate(self, expression: str) -> Value:
        state = self._state
        with self._aside(expression):
            state.stack.open_call(control.EXPRESSION, control.NOWHERE, state.values.height())
            self._dispatcher.run(state.evaluator.of_text(expression))
            return state.values.pop_value()

    def show(self, text: str) -> str:
        """The values of a list of expressions or whole arrays; after `~`, in hexadecimal."""
        if text.startswith("~"):
            return ", ".join(f"&{self.evaluate(f'STR$~({each})')}" for each, _ in self.expressions(text[1:]))
        return ", ".join(
            self._show_variable(node.name, _MOST_ELEMENTS)
            if isinstance(node, nodes.WholeArray)
            else show_value(self.evaluate(expression))
            for expression, node in self.expressions(text)
        )

    def is_statement(self, text: str) -> bool:
        """Whether it is one that `obey` takes: an assignment, or a procedure's call."""
        tokens = self._tokenise(text, start=True)
        statement = read_statement(tokens, 0)
        return isinstance(statement.node, _STATEMENTS) and tokens[statement.end] == scans.CR

    def obey(self, text: str) -> None:
        """It runs as a typed line, in place of any from which the program was called."""
        state, ram = self._state, self._interpreter.machine.memory.ram
        call, typed = state.cells.integers[INNERMOST_CALL], ram[TYPED_TEXT : TYPED_LINE + ram[TYPED_LINE + 3]]
        with self._aside(text):
            state.program.type_line(self._tokenise(text, start=True)[:-1])
            try:
                self._dispatcher.run(state.labels.of(TYPED_TEXT))
            except Ended:
                if state.cells.integers[INNERMOST_CALL] != call:
                    raise
            finally:
                state.program.type_line(bytes(typed))

    def locals(self, routine: str) -> list[str]:
        """A routine's parameters and LOCALs; or outside any, every variable."""
        definition = self._state.program.definition(routine)
        if definition is None:
            return self.globals()
        parameters, _, _ = parse_parameters(self._interpreter.machine.memory.ram, definition)
        names = [
            each.target.name for each in parameters if isinstance(each.target, nodes.Name | nodes.WholeArray)
        ]
        for reference in reversed(list(self._state.stack.locals())):
            is_cell = reference & references.KIND < references.BYTE_AT
            if is_cell and (variable := self._variables.at(reference >> references.KIND_BITS)):
                names.append(variable.name)
        return self._list([name for name in dict.fromkeys(names) if name in self._variables])

    def globals(self) -> list[str]:
        """Every variable, but for @% and the resident integers that are zero."""
        variables = self._variables
        return self._list(
            [
                name
                for name, value in variables.items()
                if not variables.is_resident(variables.named(name)) or (value and name != "@%")
            ]
        )

    def _list(self, names: list[str]) -> list[str]:
        return [
            f"{name}{')' * name.endswith('(')} = {self._show_variable(name, _ELEMENTS_IN_A_LIST)}"
            for name in names
        ]

    def _show_variable(self, name: str, most: int) -> str:
        if name not in self._variables:
            raise Fault.UNKNOWN_ARRAY()
        value = self._variables[name]
        if not isinstance(value, Array):
            return show_value(value)
        if not value.shape:
            return "undimensioned"
        shown = [
            show_value(self._variables.read(cell, value.suffix)) for cell in islice(value.elements, most)
        ]
        bounds = ",".join(str(size - 1) for size in value.shape)
        return f"{', '.join(shown)}{', ...' * (len(value.elements) > most)} (DIM {bounds})"

    def _tokens_of(self, text: str, *, start: bool) -> bytes:
        try:
            source = text.encode("latin-1")
        except UnicodeEncodeError as error:
            raise Mistaken(f"Not understood: {describe_missing(text[error.start])}") from None
        if len(source) > LONGEST_TEXT:
            raise Mistaken(f"A line may have {LONGEST_TEXT} characters.")
        return tokenise(source, start=start, numbers=False, lowercase=self._state.lowercase) + b"\r"

    @contextmanager
    def _aside(self, text: str) -> Iterator[None]:
        tokens = self._tokenise(text, start=False)
        try:
            with ExitStack() as stack:
                if any(token in tokens for token in _CALLING_OR_WAITING):
                    stack.enter_context(self._variables.restored_on_failure())
                    stack.enter_context(self._interpreter.machine.clock.going(True))  # or no wait would end
                stack.enter_context(self._dispatcher.aside())
                yield
        except (Ended, Restarted, Quit):
            self._interpreter.machine.host.notice("The routine has ended the program.")
            raise Left from None
