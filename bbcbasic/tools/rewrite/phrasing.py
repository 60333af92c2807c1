"""Shorter spellings of one statement. Each is tried, and kept only if the meaning is as it was."""

import decimal
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.syntax.parser import parse_expression
from bbcbasic.tools.analysis.statements import BROKEN, Statement, Word, read_statement
from bbcbasic.tools.rewrite.meaning import constant, meaning
from bbcbasic.tools.rewrite.spacing import tightened
from bbcbasic.values.dynamic import Value

Words = Sequence[Word]

_NUMERALS = ("DECIMAL", "LITERAL")
_OPENERS = ("ARRAY", "BRACKETED_FUNCTION", "STRING_PART", "TAB")
_BEFORE_CONSTANT = (b"-", TOKEN["ASC"], TOKEN["CHR$"])
_MAY_BE_IDLE = {b";": 1, b",": 1, b"+": 1, b'""': 1, b"<>": 2, TOKEN["STEP"]: 2}
"""A word, and how many go with it."""


def respelt(statement: Statement, words: Words) -> Statement | None:
    """The statement that the words make in its place, if they make a whole one."""
    text = statement._replace(words=tuple(words)).text
    reread, end = read_statement(text + b"\r", 0, None)
    if reread.kind == BROKEN or end != len(text):
        return None
    return statement._replace(words=reread.words, tree=reread.tree)


def shortened(statement: Statement) -> Statement:
    if statement.plain or statement.assembler or (wanted := meaning(statement.tree)) is None:
        return statement
    index, has_shrunk = 0, False
    while index < len(statement.words):
        for words in _trials(statement.words, index, statement.words[0].text == TOKEN["VDU"]):
            trial = respelt(statement, words)
            if trial and meaning(trial.tree) == wanted and _cost(trial) < _cost(statement):
                statement, has_shrunk = trial, True
                break
        else:
            index += 1
    return shortened(statement) if has_shrunk else statement


def _cost(statement: Statement) -> tuple[int, int]:
    """`"A"` is no shorter than `CHR$65`, but may then join another string."""
    return len(tightened(statement).text), sum(word.text == TOKEN["CHR$"] for word in statement.words)


def spliced(words: Words, start: int, stop: int, *texts: bytes) -> list[Word]:
    """With `texts` in place of some words, and spaces to keep them all apart."""
    after = [word._replace(spaced=word.kind != "GLUED_INDIRECTION") for word in words[stop : stop + 1]]
    return [*words[:start], *(Word("", text, spaced=True) for text in texts), *after, *words[stop + 1 :]]


def _trials(words: Words, index: int, is_vdu: bool) -> Iterator[list[Word]]:
    word = words[index]
    if word.text == b"(" and words[index - 1].kind not in ("FN_NAME", "PROC_NAME"):
        close = _closing_bracket(words, index)
        yield spliced(spliced(words, close, close + 1), index, index + 1)
    if word.text in _MAY_BE_IDLE and (word.text != b"," or index == len(words) - 1):
        yield spliced(words, index, index + _MAY_BE_IDLE[word.text])
    if word.kind in _NUMERALS or word.text in _BEFORE_CONSTANT:
        for stop in range(min(index + 3, len(words)), index, -1):
            yield from (spliced(words, index, stop, text) for text in _shorter_constants(words[index:stop]))
    if is_vdu and len(pair := words[index : index + 3]) == 3 and pair[1].text == b",":
        low, high = _value(pair[:1]), _value(pair[2:])
        if isinstance(low, int) and isinstance(high, int):
            yield spliced(words, index, index + 4, b"%d;" % (low & 0xFF | (high & 0xFF) << 8))


def _closing_bracket(words: Words, index: int) -> int:
    steps = ((word.text == b"(" or word.kind in _OPENERS) - (word.text == b")") for word in words[index:])
    return index + list(accumulate(steps)).index(0)


def _value(words: Words) -> Value | None:
    if words[-1].kind not in _NUMERALS:
        return None
    text = words[0].text
    for before, word in pairwise(word for word in words if word.text != b";"):
        is_next_item = before.kind in _NUMERALS and word.text[:1] in (b'"', TOKEN["CHR$"])  # of a PRINT
        text += (b"+" if is_next_item else b" ") + word.text
    node, end, _ = parse_expression(text + b"\r", 0)
    return constant(node) if end == len(text) else None


def _shorter_constants(words: Words) -> list[bytes]:
    value = _value(words)
    spellings = [] if value is None else list(_spellings(value))
    if len(words) == 1 and words[0].kind == "DECIMAL" and isinstance(value, float):
        spellings += _real_spellings(words[0].text.decode())
    size = sum(len(word.text) + 1 for word in words) - 1
    return sorted((text for text in spellings if len(text) < size), key=len)


def _spellings(value: Value) -> Iterator[bytes]:
    if isinstance(value, str):
        yield b'"%s"' % value.replace('"', '""').encode("latin-1")
    elif value == -1:
        yield TOKEN["TRUE"]
    elif value == int(value) and abs(value) < 2**31:
        yield from (b"%d" % value, b"&%X" % (int(value) & 0xFFFFFFFF), *_real_spellings(str(int(value))))


def _real_spellings(digits: str) -> list[bytes]:
    """The same decimal without idle zeros, with a point or with an exponent."""
    try:
        number = decimal.Decimal(digits).normalize(decimal.Context(prec=len(digits)))
    except decimal.InvalidOperation:  # BASIC also takes `.` and `1E`.
        return []
    negative, figures, exponent = number.as_tuple()
    whole, _, fraction = f"{abs(number):f}".partition(".")
    forms = f"{whole.lstrip('0')}.{fraction}", f"{''.join(map(str, figures))}E{exponent}"
    return [b"-" * negative + form.encode() for form in forms if form != "."]
