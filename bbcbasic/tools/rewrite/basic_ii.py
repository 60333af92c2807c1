"""What BASIC V has and a real BBC Micro, with BASIC II, has not."""

import re
from collections.abc import Iterator

from bbcbasic.program.tokens.keywords import SPELLING
from bbcbasic.syntax import nodes
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.reader import BLOCK_IF
from bbcbasic.tools.analysis.flow import constant_of
from bbcbasic.tools.analysis.statements import Statement
from bbcbasic.tools.analysis.survey import Survey

_LATER_TOKEN = re.compile(rb"[\x7f\xc6-\xce]")
_LATER_SIGNS = (b"+=", b"-=", b"<<", b">>", b">>>", b"|")
_LATER_STATEMENTS = frozenset(
    {"DRAW BY", "END =", "ERROR", "ERROR EXT", "LINE", "LOCAL DATA", "LOCAL ERROR", "MOVE BY", "OFF", "ON"}
    | {"ON ERROR LOCAL", "ON PROC", "RESTORE +", "RESTORE DATA", "RESTORE ERROR", "SOUND OFF", "SOUND ON"}
)
_LATER_FUNCTIONS = frozenset({"DIM(", "END", "GET$#", "MOD", "MODE", "REPORT$", "TIME$", "TRACE", "WIDTH"})
_ARGUMENTS = {"BPUT": 2, "COLOUR": 1, "GCOL": 2, "LEFT$(": 2, "PLOT": 3, "RIGHT$(": 2, "SOUND": 4}
_SHADOW = 128


def lacks(survey: Survey) -> dict[str, int]:
    """Each such thing in a program, and the first line that has it."""
    found: dict[str, int] = {}
    for line in survey.program:
        for statement in line.statements:
            for feature in _features(statement):
                found.setdefault(feature, line.number)
            if statement.kind == "[" and "ARM" in survey.processors:
                found.setdefault("ARM code", line.number)
    return found


def selects_a_mode(survey: Survey) -> bool:
    return any(statement.kind == "MODE" for line in survey.program for statement in line.statements)


def _features(statement: Statement) -> Iterator[str]:
    if statement.kind == BLOCK_IF:
        yield "a block IF"
    for word in statement.words:
        if _LATER_TOKEN.match(word.text):
            yield "ELSE at the start of a line" if word.kind == "BLOCK_ELSE" else SPELLING[word.text[:2]]
        elif word.text in _LATER_SIGNS:
            yield word.text.decode()
        elif word.kind == "LITERAL" and word.text[:1] == b"%":
            yield "binary numbers"
        elif word.kind == "LITERAL" and word.text[:1] == b"&" and word.text != word.text.upper():
            yield "lower-case hex"
    for node in nodes_in(statement.tree):
        match node:
            case nodes.Command(keyword) | nodes.On(keyword) if keyword in _LATER_STATEMENTS:
                yield f"the statement {keyword}"
            case nodes.Function(keyword) if keyword in _LATER_FUNCTIONS:
                yield f"the function {keyword}"
            case nodes.Command("MODE", (nodes.Literal(str()),)):
                yield "MODE with a string"
            case nodes.Command("MODE", (mode,)) if (number := constant_of(mode) or 0) & ~_SHADOW > 7:
                yield f"MODE {number}"
            case nodes.Command(keyword, arguments) | nodes.Function(keyword, arguments):
                if _ARGUMENTS.get(keyword, len(arguments)) != len(arguments):
                    yield f"{keyword} with {len(arguments)} argument{'s' * (len(arguments) > 1)}"
            case nodes.PseudoAssignment(nodes.Function("LEFT$(" | "MID$(" | "RIGHT$(" | "EXT" as keyword)):
                yield f"assignment to {keyword}"
            case nodes.WholeArray():
                yield "whole arrays"
            case nodes.Parameter(_, True):
                yield "RETURN parameters"
