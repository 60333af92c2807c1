"""Statements side by side in the fewest bytes."""

from collections.abc import Sequence
from itertools import pairwise

from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.keywords import KEYWORDS, TOKEN
from bbcbasic.syntax.reader import ASSEMBLY, BLOCK_IF, JUMP, ON_LIST, RUNS_ON
from bbcbasic.tools.analysis.flow import changes_at_line_start
from bbcbasic.tools.analysis.statements import BROKEN, Statement
from bbcbasic.tools.rewrite.spacing import can_run_on, tightened

_THEN = TOKEN["THEN"]
# The tokeniser treats these in its own way at the start of a statement, which it must be able to see.
_SPECIAL_AT_START = (b"*", *(each.statement_token for each in KEYWORDS if each.statement_token != each.token))
_LISTS = frozenset(TOKEN[word] for word in ("DIM", "LOCAL", "NEXT", "READ", "VDU"))
_SHOWS_START = frozenset({"ELSE", "block ELSE", "OTHERWISE", "ON ERROR"})

_ITEM = f'(?:"{patterns.STRING_CONTENTS}"|[^",]*+)'
PLAIN_DATA = patterns.for_bytes(f" *+{_ITEM}(?:, *+{_ITEM})*+")
"""Items that are either quoted or have no quotes, so that every comma outside quotes ends one."""
_SPACED_ITEM = patterns.for_bytes(f" *+({_ITEM},?)")


def stripped(statements: Sequence[Statement]) -> list[Statement]:
    """Without comments, LET, or any space that can go."""
    kept = []
    for statement in statements:
        if statement.kind == "REM" or (statement.kind == "DATA" and not statement.leads):
            continue  # READ never sees DATA that does not start a line.
        if statement.kind == "DATA" and PLAIN_DATA.fullmatch(statement.plain):
            statement = statement._replace(plain=_SPACED_ITEM.sub(rb"\1", statement.plain))
        elif statement.kind == ASSEMBLY:
            statement = statement._replace(plain=b"")
        elif statement.words and statement.words[0].text == TOKEN["LET"]:
            statement = statement._replace(words=statement.words[1:])
        if statement.text:
            kept.append(tightened(statement))
    return kept


def packed(statements: Sequence[Statement]) -> bytes:
    """One line, with only the colons and THENs that it needs."""
    if not statements:
        return b""
    kinds = [statement.kind for statement in statements]
    # ON GOSUB and ON PROC come back to the next colon, even one after an ELSE.
    keeps_colons = ON_LIST in kinds and "ELSE" in kinds
    text = statements[-1].text.removesuffix(_THEN if statements[-1].kind == "IF" else b"")
    for before, after in reversed(list(pairwise(statements))):
        if before.kind == "IF" and after.kind != BROKEN:
            before = _without_then(before)
        if keeps_colons and after.after_colon:
            text = before.text + b":" + text
        elif (comma := continuation(before, after)) is not None:
            text = before.text + comma + text[1:]
        else:
            text = before.text + joint(before, after, text) + text
    return guarded(statements, text)


def guarded(statements: Sequence[Statement], text: bytes) -> bytes:
    """A colon keeps the scans from finding, at either end of a line, what they did not find before."""
    first, last = statements[0], statements[-1]
    opens_block = text.endswith((_THEN, TOKEN["OF"])) and last.kind not in (BLOCK_IF, "CASE")
    return b":" * (changes_at_line_start(first) and not first.leads) + text + b":" * opens_block


def continuation(before: Statement, after: Statement) -> bytes | None:
    """What can stand for the colon and the second keyword, if two statements can be one list: `NEXT,`."""
    if not (before.words and after.words) or before.assembler or after.assembler:
        return None
    keyword, last = before.words[0].text, before.words[-1].text
    if keyword != after.words[0].text or keyword not in _LISTS:
        return None
    if keyword == TOKEN["NEXT"]:
        return b","
    if len(before.words) == 1 or len(after.words) == 1 or " " in before.kind + after.kind:  # LOCAL DATA
        return None
    if before.words[-1].kind == "VDU_MARK":
        return b""
    return None if last == b"," else b","


def joint(before: Statement, after: Statement, rest: bytes) -> bytes:
    """The least that can stand between two statements. `rest` is the text from the second one on."""
    if before.kind == BROKEN or (after.kind == BROKEN and after.after_colon):
        return b":" * after.after_colon
    gap = b"" if before.kind in RUNS_ON and can_run_on(before, b"", rest) else b" "
    if after.kind == BROKEN:
        return gap
    needs_start = rest.lstrip(TOKEN["REPEAT"]).startswith(_SPECIAL_AT_START)
    if before.kind == "IF":
        needs_then = needs_start or after.kind == JUMP or (gap and not can_run_on(before, gap, rest))
        return _THEN if needs_then else gap
    if after.kind == "ELSE" and not before.kind.endswith("DATA"):
        return b""
    was_apart = after.after_colon or after.leads
    return b":" if gap or (needs_start and was_apart and before.kind not in _SHOWS_START) else b""


def _without_then(statement: Statement) -> Statement:
    return statement._replace(words=statement.words[:-1]) if statement.words[-1].text == _THEN else statement
