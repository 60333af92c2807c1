"""A program as the fewest characters that BBC Micro Bot and Owlet take for it.

They keep the low byte of each character, number a row by its place unless it has a number, and tokenise it.
So a keyword is best written as its token. But the tokeniser passes over a token without heeding it, and so a
keyword is spelt where what follows depends on that.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, islice, zip_longest

from bbcbasic.program.editing.renumbering import give_numbers
from bbcbasic.program.loading.forms import LoadError, load_program
from bbcbasic.program.loading.posts import as_characters
from bbcbasic.program.tokens.image import Line, split_image
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.pieces import pieces
from bbcbasic.program.tokens.tokeniser import decode_line_number, tokenise
from bbcbasic.tools.analysis.survey import Survey
from bbcbasic.tools.rewrite.crunch import crunch

_STEERING = {
    TOKEN[word]: spelling.encode()
    for word, spelling in {
        "DATA": "D.",
        "ELSE": "EL.",
        "ERROR": "ERR.",
        "FN": "FN",
        "GOSUB": "GOS.",
        "GOTO": "G.",
        "PROC": "PROC",
        "REM": "REM",
        "REPEAT": "REP.",
        "RESTORE": "RES.",
        "THEN": "TH.",
        "TRACE": "TR.",
    }.items()
}
"""The keywords that change how what follows is tokenised, at their shortest."""
_BEFORE_NUMBER = {piece: piece for piece in (b",", TOKEN["GOSUB"], TOKEN["GOTO"], TOKEN["RESTORE"])} | {
    TOKEN["THEN"]: TOKEN["GOTO"],
    TOKEN["ELSE"]: TOKEN["ELSE"] + TOKEN["GOTO"],
}
_AFTER_NUMBER = (b"", b":", b",", TOKEN["ELSE"])
_AT_RISK = re.compile(r"^ | $|\xad|[#@](?=\w)|&(?=lt;|gt;|amp;)", re.MULTILINE)
"""What would be trimmed, hidden, or taken for a hashtag, a mention or HTML."""
_MOVED = 0x100
_MOST_MOVES = 3


class Unpostable(Exception):
    pass


def post(lines: Sequence[Line], *, exact: bool) -> tuple[str, list[str]]:
    """The text, and notes. `exact`: it gives the very same bytes, and not only the same meaning."""
    crunched, notes = (list(lines), []) if exact else crunch(lines, machine="bbc")
    survey = Survey(crunched)
    versions = [] if exact or survey.reads_itself else _renumbered(crunched, survey)
    texts = [
        _text([Line(number, _spellable(_with_plain_numbers(text))) for number, text in each])
        for each in versions
    ]
    if found := [text for text in (*texts, _text(lines)) if text is not None]:
        return min(found, key=len), notes
    wrong = next((line for line in lines if _text([line]) is None), lines[0])
    raise Unpostable(f"line {wrong.number} cannot be written so that a post gives it back")


def _renumbered(lines: list[Line], survey: Survey) -> list[list[Line]]:
    """Numbered by place, which costs nothing; and with a first line 0, which is cheaper to jump to."""
    if survey.fixes_numbers or survey.uses_erl or survey.references - survey.index_of.keys():
        return [lines]
    later = range(20, 10 * len(lines) + 1, 10)
    firsts = [0 if 0 in survey.index_of else 10] if survey.names_line_zero else [10, 0]
    return [give_numbers(lines, [first, *later]).lines for first in firsts] if lines else []


def _with_plain_numbers(text: bytes) -> bytes:
    """GOTO takes digits as it takes any expression. THEN and ELSE do not, and need a GOTO."""
    parts = list(pieces(text))
    written = [piece for _, piece in parts]
    for at, (kind, piece) in enumerate(parts):
        before, after = b"".join(written[at - 1 : at]), b"".join(written[at + 1 : at + 2])
        if kind == "reference" and before in _BEFORE_NUMBER and after in _AFTER_NUMBER:
            written[at - 1 : at + 1] = _BEFORE_NUMBER[before], b"%d" % decode_line_number(piece)
    return b"".join(written) or b":"


def _spellable(text: bytes) -> bytes:
    """A keyword that has to be spelt must not run into the name before it."""
    if tokenise(_source(text)) == text:
        return text
    return b"".join(
        b" " * (kind == "token" and piece in _STEERING) + piece for kind, piece in pieces(text)
    ).lstrip()


def _text(lines: Sequence[Line]) -> str | None:
    """None unless it loads back as these lines."""
    rows = [
        f"{number if number != 10 * place or not text else ''}{as_characters(_source(text))}"
        for place, (number, text) in enumerate(lines, 1)
    ]
    text = _AT_RISK.sub(_move, "\n".join(rows))
    # A token that is moved shows the loader that this is a post, if nothing else does.
    moved = (f"{text[: at.start()]}{_move(at)}{text[at.end() :]}" for at in re.finditer("[\xa1-\xff]", text))
    for attempt in text, *islice(moved, _MOST_MOVES):
        try:
            loaded = load_program(f"{attempt}\n".encode(), "the post")
        except LoadError:
            continue
        if split_image(loaded.image) == list(lines):
            return attempt
    return None


def _move(character: re.Match[str]) -> str:
    return chr(ord(character[0]) + _MOVED)


def _source(text: bytes) -> bytes:
    """What the tokeniser makes into `text`, if anything does."""
    parts = list(pieces(text))
    numbered = [b"%d" % decode_line_number(piece) if kind == "reference" else piece for kind, piece in parts]
    return _spelt(text, parts, numbered) or _spelt(text, parts, [piece for _, piece in parts]) or text


def _spelt(text: bytes, parts: list[tuple[str, bytes]], source: list[bytes]) -> bytes | None:
    """Spell one more keyword before the first byte that comes out wrong, for as long as there is one."""
    starts = [0, *accumulate(len(piece) for _, piece in parts)]
    while (got := tokenise(b"".join(source))) != text:
        wrong = next(at for at, (one, other) in enumerate(zip_longest(got, text)) if one != other)
        unspelt = [at for at, piece in enumerate(source) if piece in _STEERING and starts[at] < wrong]
        if not unspelt:
            return None
        source[unspelt[-1]] = _STEERING[source[unspelt[-1]]]
    return b"".join(source)
