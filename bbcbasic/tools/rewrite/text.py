"""Tokens as a listing that loads back. Crunched tokens need some of their spaces again for that."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest

from bbcbasic.program.loading.forms import LoadError, load_program
from bbcbasic.program.tokens.image import LONGEST_TEXT, Line, split_image
from bbcbasic.program.tokens.keywords import KEYWORDS
from bbcbasic.program.tokens.listing import expand_tokens, list_line
from bbcbasic.program.tokens.pieces import pieces
from bbcbasic.program.tokens.tokeniser import tokenise, tokenise_line

# TIME and its like have a second token for the start of a statement, but either will do there.
_TWINS = [keyword for keyword in KEYWORDS if keyword.statement_token != keyword.token]
_ONE_TOKEN_EACH = bytes.maketrans(
    b"".join(keyword.statement_token for keyword in _TWINS), b"".join(keyword.token for keyword in _TWINS)
)


def listing(lines: Sequence[Line]) -> str:
    return "".join(list_line(*line) + "\n" for line in lines)


def typable(text: bytes) -> bytes:
    """A line's tokens with what its listing needs. If that cannot fit, the loader may read it as crunched."""
    if not text:
        return b":"  # A number alone would delete the line.
    if _spelt(text)[:1].isdigit():
        text = b" " + text
    spaced = with_needed_spaces(text)
    return text if len(spaced) > LONGEST_TEXT and _same(tokenise_line(_spelt(text)).text, text) else spaced


def fits_as_text(text: bytes) -> bool:
    return len(typable(text)) <= LONGEST_TEXT


def with_needed_spaces(text: bytes) -> bytes:
    """Puts spaces by the first byte that the tokeniser gets wrong, for as long as that helps."""
    while (wrong := _first_wrong_byte(text)) is not None:
        start, end = _piece_at(text, wrong)
        for before, after in ((b" ", b""), (b"", b" "), (b" ", b" ")):
            spaced = text[:start] + before + text[start:end] + after + text[end:]
            still_wrong = _first_wrong_byte(spaced)
            if still_wrong is None or still_wrong > wrong + len(before):
                text = spaced
                break
        else:
            break
    return text


def why_it_loads_differently(lines: Sequence[Line]) -> str | None:
    """None if the listing of these lines loads back as them."""
    for line in lines:
        reloaded = tokenise_line(_spelt(line.text)).text
        if not line.text or not _same(reloaded, line.text) or any(code in line.text for code in b"\0\n\r"):
            return f"line {line.number} would not load back the same from this text"
    text = listing(lines).encode()
    try:
        loaded = split_image(load_program(text, "the text", limit=2 * len(text) + 2**10).image)
    except LoadError as error:
        return f"this would not load back: {error}"
    if [line.number for line in loaded] != [line.number for line in lines]:
        return "the line numbers are out of order, so this text would not load back the same"
    return None


def _spelt(text: bytes) -> bytes:
    return expand_tokens(text).encode("latin-1")


def _same(reloaded: bytes, text: bytes) -> bool:
    """Spaces at the end of a line are lost, which matters only to DATA."""
    kind, _ = [("", b""), *pieces(text.rstrip(b" "))][-1]
    if kind != "text" or b"\xdc" not in text:
        reloaded, text = reloaded.rstrip(b" "), text.rstrip(b" ")
    return reloaded.translate(_ONE_TOKEN_EACH) == text.translate(_ONE_TOKEN_EACH)


def _first_wrong_byte(text: bytes) -> int | None:
    wanted, got = text.translate(_ONE_TOKEN_EACH), tokenise(_spelt(text)).translate(_ONE_TOKEN_EACH)
    return next((at for at, (one, other) in enumerate(zip_longest(wanted, got)) if one != other), None)


def _piece_at(text: bytes, wrong: int) -> tuple[int, int]:
    """Where the piece that holds a byte starts and ends. A dot that would abbreviate it ends it too."""
    ends = [0, *accumulate(len(piece) for _, piece in pieces(text))]
    before = max(end for end in ends if end <= wrong)
    after = min((end for end in ends if end > wrong), default=len(text))
    dot = text.find(b".", wrong + 1, after)
    is_abbreviation = dot > 0 and text[before : before + 1] != b'"' and text[wrong:dot].isupper()
    return before, dot if is_abbreviation else after
