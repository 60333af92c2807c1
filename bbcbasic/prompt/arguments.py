"""Reading what follows a command."""

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError, Fault
from bbcbasic.program.tokens.keywords import LINE_REFERENCE, TOKEN
from bbcbasic.program.tokens.tokeniser import decode_line_number
from bbcbasic.values import dynamic

_REFERENCE_SIZE = 4


class Arguments:
    """Each method takes something from the front of `rest`. As on the machine, a command ends its line."""

    def __init__(self, interpreter: Interpreter, tokens: bytes) -> None:
        self._interpreter = interpreter
        self.rest = tokens

    def suffix(self, letter: bytes) -> bool:
        """The O of LISTO and TEXTSAVEO, which comes with no space before it."""
        found = self.rest.startswith(letter)
        self.rest = self.rest.removeprefix(letter)
        return found

    def take(self, token: bytes) -> bool:
        self.rest = self.rest.lstrip(b" ")
        return self.suffix(token)

    def line_number(self) -> int | None:
        self.rest = self.rest.lstrip(b" ")
        if not self.rest.startswith(LINE_REFERENCE) or len(self.rest) < _REFERENCE_SIZE:
            return None
        reference, self.rest = self.rest[:_REFERENCE_SIZE], self.rest[_REFERENCE_SIZE:]
        return decode_line_number(reference)

    def required_line_number(self) -> int:
        number = self.line_number()
        if number is None:
            raise Fault.SYNTAX()
        return number

    def start_and_step(self) -> tuple[int, int]:
        start = self.line_number()
        step = self.line_number() if self.take(b",") else None
        self.end()
        if step == 0:
            raise BasicError(0, "Silly!")
        return 10 if start is None else start, step or 10

    @property
    def at_end(self) -> bool:
        return self.rest.lstrip(b" ")[:1] in (b"", b":", TOKEN["ELSE"])

    def end(self) -> None:
        if not self.at_end:
            raise Fault.SYNTAX()

    def expressions(self, count: int) -> list[dynamic.Value]:
        found = self._interpreter.evaluate_list(self.rest)
        if len(found) != count:
            raise Fault.MISSING_COMMA() if len(found) < count else Fault.SYNTAX()
        return found

    def integer(self) -> int:
        return dynamic.to_integer(*self.expressions(1))

    def string(self) -> str:
        return dynamic.to_string(*self.expressions(1))
