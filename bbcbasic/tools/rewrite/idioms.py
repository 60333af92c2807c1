"""Shorter statements that do the same only where the rest of the program, or the machine, allows."""

import re
from collections.abc import Sequence

from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.syntax import nodes
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.reader import JUMP
from bbcbasic.tools.analysis.flow import constant_of, line_ends
from bbcbasic.tools.analysis.statements import BROKEN, Statement, Word, read_statement
from bbcbasic.tools.analysis.survey import Survey
from bbcbasic.tools.rewrite.certainty import Certainties
from bbcbasic.tools.rewrite.meaning import meaning, runs_basic, type_of
from bbcbasic.tools.rewrite.names import is_library
from bbcbasic.tools.rewrite.phrasing import respelt, shortened, spliced

_RESIDENT = re.compile("[A-Z]%")
_PLOT_WORDS = {4: "MOVE", 5: "DRAW"}
_BASIC_V_PLOT_WORDS = _PLOT_WORDS | {69: "POINT", 133: "FILL"}


class Rephraser:
    """`basic_v`: it may use what only BASIC V has. `may_be_basic_ii`: loops must work there too."""

    def __init__(self, survey: Survey, *, basic_v: bool, may_be_basic_ii: bool) -> None:
        self._survey = survey
        self._basic_v = basic_v
        self._certainties = Certainties(survey, may_be_basic_ii=may_be_basic_ii)
        self._idle_end = _idle_end(survey)
        self.wanted_basic_v = False
        """Whether some statement is shorter in BASIC V's words, used or not."""

    def line(self, line: int) -> list[Statement]:
        """The statements of the line with this index."""
        statements = self._survey.program[line].statements
        if any(each.kind == BROKEN for each in statements):
            return statements
        return [
            self._rephrased(line, index, statements)
            for index in range(len(statements))
            if (line, index) != self._idle_end
        ]

    def _rephrased(self, line: int, index: int, statements: Sequence[Statement]) -> Statement:
        statement = shortened(statements[index])
        if statement.kind == "NEXT":
            return _without_names(statement, self._certainties.innermost_loops(line, index))
        if statement.kind == "GOTO" and index and statements[index - 1].kind == "ELSE":
            is_plain = statement.words[1].kind == "LINE_NUMBER" and not statement.after_colon
            return statement._replace(kind=JUMP, words=statement.words[1:]) if is_plain else statement
        statement = _as_named_plot(statement, _PLOT_WORDS) or statement
        shorter = (
            self._as_increment(statement, line, index)
            or _as_named_plot(statement, _BASIC_V_PLOT_WORDS)
            or _without_action(statement)
        )
        self.wanted_basic_v |= shorter is not None
        return shorter if shorter and self._basic_v else statement

    def _as_increment(self, statement: Statement, line: int, index: int) -> Statement | None:
        """`x+=e` makes no variable, reads x after e, and makes e an integer first if x is one."""
        match statement.tree:
            case nodes.Assignment(nodes.Name(name) as target, "=", nodes.Binary() as value):
                if not (_RESIDENT.fullmatch(name) or self._certainties.exists(line, index, name)):
                    return None
            case nodes.Assignment(nodes.Element() as target, "=", nodes.Binary() as value):
                if any(isinstance(node, nodes.Function | nodes.Indirect) for node in nodes_in(target)):
                    return None
            case _:
                return None
        words = [word for word in statement.words if word.text != TOKEN["LET"]]
        equals = next(at for at, word in enumerate(words) if word.kind == "ASSIGN")
        sign = b"".join(word.text for word in words[2 * equals + 1 : 2 * equals + 2])
        if sign not in (b"+", b"-") or runs_basic(statement.tree):
            return None
        shorter = respelt(statement, spliced(words, equals, 2 * equals + 2, sign + b"="))
        if not shorter or (
            type_of(target) is not float and type_of(shorter.tree.value) is not type_of(target)
        ):
            return None
        longhand = nodes.Assignment(target, "=", nodes.Binary(sign.decode(), target, shorter.tree.value))
        is_same = meaning(longhand) == meaning(nodes.Assignment(target, "=", value))
        return shortened(shorter) if is_same and (sign == b"+" or type_of(target) is not str) else None


def _without_names(statement: Statement, loops: list[str]) -> Statement:
    """Less the names that NEXT would find on top of the stack in any case."""
    words = list(statement.words)
    if all(isinstance(slot, nodes.Name | nodes.Empty) for slot in statement.tree.arguments):
        for slot, loop in zip(statement.tree.arguments, loops, strict=False):
            if isinstance(slot, nodes.Name):
                if slot.name != loop:
                    break
                words.remove(next(word for word in words if word.kind == "NAME"))
    return respelt(statement, words) or statement


def _as_named_plot(statement: Statement, keywords: dict[int, str]) -> Statement | None:
    match statement.tree:
        case nodes.Command("PLOT", (code, _, _)) if (number := constant_of(code)) in keywords:
            return _with_keyword(statement, keywords[number])
    return None


def _without_action(statement: Statement) -> Statement | None:
    match statement.tree:
        case nodes.Command("GCOL", (action, _)) if constant_of(action) == 0:
            return _with_keyword(statement, "GCOL")
    return None


def _with_keyword(statement: Statement, keyword: str) -> Statement | None:
    """In place of the keyword and its first argument."""
    words = [Word("", TOKEN[keyword]), *statement.words[3:]]
    shorter, _ = read_statement(statement._replace(words=tuple(words)).text + b"\r", 0, None)
    if statement.words[2].text != b"," or shorter.kind != keyword:  # A name may start with BY.
        return None
    return statement._replace(kind=keyword, words=shorter.words, tree=shorter.tree)


def _idle_end(survey: Survey) -> tuple[int, int] | None:
    """The indexes of an END that the program's own end would do for."""
    code = [
        (line, index)
        for line, source in enumerate(survey.program)
        for index, statement in enumerate(source.statements)
        if statement.kind not in ("REM", "DATA")
    ]
    if len(code) < 2 or is_library(survey):
        return None
    line, index = code[-1]
    statements = survey.program[line].statements
    is_governed = index and not line_ends(statements, is_run_into=True)[index - 1]
    return code[-1] if statements[index].kind == "END" and not is_governed else None
