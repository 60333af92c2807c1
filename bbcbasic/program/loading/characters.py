"""The characters of a text file, and the machine's nearest to those that word processors put in."""

import re
import unicodedata

BYTE_ORDER_MARK = "\ufeff"
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u2010\u2011\u2013\u2212", "-")
    | dict.fromkeys("\u2002\u2003\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u200b\u2060\ufeff", "")
    | {"\u2026": "..."}
)
CURLY_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e\u2033", '"'))
_ADVICE = _LOOKALIKES | CURLY_QUOTES | {0x2014: "-"}
_STRAIGHT_OR_CURLY_STRING = re.compile('("[^"]*")|[\u201c\u201d\u201e][^"\u201c\u201d]*.?')
_NOT_CODE = re.compile(r'"[^"\r\n]*"?|(?:REM|DATA)[^\r\n]*|(?<![^\r\n:])[ \d]{0,9}\*[^\r\n]*')
_WINDOWS_STRING = re.compile("[\x93\x94][^\x93\x94\r\n]*\x94")


def encoding_of(data: bytes) -> str:
    """UTF-8 where it can be. Codes 147 and 148 are Windows's quotes only where no teletext code could be."""
    try:
        data.decode()
    except UnicodeDecodeError:
        if not data.startswith(BYTE_ORDER_MARK.encode()):
            return "cp1252" if _WINDOWS_STRING.search(code_in(data.decode("latin-1"))) else "latin-1"
    return "utf-8"


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), "surrogateescape").removeprefix(BYTE_ORDER_MARK)


def code_in(text: str) -> str:
    """The text less its strings, remarks, data and star commands."""
    return _NOT_CODE.sub("", text)


def plainly(row: str) -> str:
    """The row with accents on their letters, and with plain quotes, dashes and spaces."""
    if row.isascii():
        return row
    row = unicodedata.normalize("NFC", row).translate(_LOOKALIKES)
    return _STRAIGHT_OR_CURLY_STRING.sub(_straightened, row).translate(CURLY_QUOTES)


def describe_missing(character: str) -> str:
    """Names a character that is outside Latin-1, without showing it: it might be a control."""
    described = f"U+{ord(character):04X} {unicodedata.name(character, '')}".rstrip()
    advice = _ADVICE.get(ord(character))
    return f"the machine has no character {described}" + (f"; use {advice}" if advice else "")


def _straightened(string: re.Match[str]) -> str:
    """A quote within a string is written twice."""
    return string[0].translate(dict.fromkeys(CURLY_QUOTES, '""') if string[1] else CURLY_QUOTES)
