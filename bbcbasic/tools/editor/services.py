"""Completion, hover and the way to a DEF."""

import re
from itertools import pairwise
from typing import NamedTuple

from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.keywords import COMMAND_PREFIX, KEYWORDS
from bbcbasic.prompt.help import help_as_markdown
from bbcbasic.tools.editor.spans import Span, rows_of, spans_in

_WORDS = sorted(
    {keyword.word for keyword in KEYWORDS if not keyword.token.startswith(COMMAND_PREFIX)}
    | {"BY", "REPORT$", "SUMLEN", "TIME$", "TOP"}
)
_HALF_TYPED = re.compile(rf"(?:{patterns.NAME})?$")
_LONGEST_NAME = 250


class Suggestion(NamedTuple):
    word: str
    kind: str
    """keyword, routine or variable."""
    column: int
    """It takes the place of what stands from here to the cursor."""


def completions(text: str, line: int, column: int, **reading: bool) -> list[Suggestion]:
    """The program's names and the keywords that start with what is before the cursor, in any case."""
    spans = spans_in(text, **reading)
    here = _span_at(spans, line, column - 1)
    row = "".join(rows_of(text)[line - 1 : line])
    typed = _HALF_TYPED.search(row[: column - 1][-_LONGEST_NAME:])
    if not typed or (here and here.kind in ("string", "comment")):
        return []
    defined = {span.word for span in _definitions(spans)}
    kinds = {span.word: span.kind for span in spans if span.kind == "variable" and span != here}
    kinds = dict(sorted(kinds.items())) | dict.fromkeys(sorted(defined), "routine")
    return [
        Suggestion(word, kind, min(column, len(row) + 1) - len(typed[0]))
        for word, kind in (kinds | dict.fromkeys(_WORDS, "keyword")).items()
        if word.lower().startswith(typed[0].lower())
    ]


def hover(text: str, line: int, column: int, **reading: bool) -> str | None:
    """Markdown: a keyword's HELP, or the DEF line of a routine."""
    spans = spans_in(text, **reading)
    if (span := _span_at(spans, line, column)) is None:
        return None
    if span.kind == "keyword":
        pairs = (pair for pair in pairwise(spans) if span in pair and pair[0].line == pair[1].line)
        phrases = [f"{first.word} {second.word}" for first, second in pairs if _is_phrase(first, second)]
        return next(filter(None, map(help_as_markdown, [*phrases, span.word])), None)
    if span.kind == "routine" and (found := _target(spans, span)):
        heading = rows_of(text)[found.line - 1].strip()
        return "    " + "".join(filter(str.isprintable, heading))  # Indented, it cannot be taken for markup.
    return None


def definition(text: str, line: int, column: int, **reading: bool) -> Span | None:
    """The name in a routine's DEF; or, from a GOTO or the like, the number at the start of its line."""
    spans = spans_in(text, **reading)
    span = _span_at(spans, line, column) or _span_at(spans, line, column - 1)
    return span and _target(spans, span)


def routines(text: str, **reading: bool) -> list[Span]:
    """The name in each DEF."""
    return _definitions(spans_in(text, **reading))


def _span_at(spans: list[Span], line: int, column: int) -> Span | None:
    return next(
        (span for span in spans if span.line == line and span.column <= column < span.end_column), None
    )


def _definitions(spans: list[Span]) -> list[Span]:
    return [name for word, name in pairwise(spans) if word.word == "DEF" and name.kind == "routine"]


def _target(spans: list[Span], span: Span) -> Span | None:
    if span.kind == "line":
        places = list({each.line: each for each in reversed(spans)}.values())
    else:
        places = _definitions(spans)
    return next((each for each in places if (each.kind, each.word) == (span.kind, span.word)), None)


def _is_phrase(first: Span, second: Span) -> bool:
    """Such as ON ERROR or CIRCLE FILL, and not PRINT TIME."""
    return first.word in ("ON", "CIRCLE", "ELLIPSE", "RECTANGLE", "MOUSE", "LOCAL", "RESTORE") and (
        second.kind == "keyword"
    )
