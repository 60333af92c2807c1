"""Acorn's Latin-1 as the UK territory sees it: cases, classes and order. A table has a byte for each code."""

import string

SAME = bytes(range(256))

# Acorn put W and Y with circumflexes at &81, &82, &85 and &86, OE at &9A and &9B, and fi and fl at &9E.
_CAPITALS = string.ascii_uppercase + "\x81\x85\x9aÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞ"
_SMALL = string.ascii_lowercase + "\x82\x86\x9bàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþ"
_ONLY_SMALL = "\x9e\x9fßÿ"
_ACCENTED = "\x81\x82\x85\x86ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöøùúûüýÿ"
_UNACCENTED = "WwYyAAAAAACEEEEIIIINOOOOOOUUUUYaaaaaaceeeeiiiinoooooouuuuyy"
_LETTERS_IN_ORDER = (
    "AaÂâÄäÁáÀàÃãÅåÆæBbCcÇçDdÐðEeÊêËëÉéÈèFf\x9e\x9fGgHhIiÎîÏïÍíÌìJjKkLlMmNnÑñOoÔôÖöÓóÒòÕõ\x9a\x9bØø"
    "PpQqRrSsßTtÞþUuÛûÜüÚúÙùVvWw\x81\x82XxYy\x85\x86ÿÝýZz"
)


def _characters(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


def _table(old: str, new: str, rest: bytes = SAME) -> bytes:
    changes = dict(zip(old.encode("latin-1"), new.encode("latin-1"), strict=True))
    return bytes(changes.get(code, usual) for code, usual in enumerate(rest))


def _ranks(order: str) -> bytes:
    """Characters that are not in the order follow it, by their codes."""
    whole = "".join(dict.fromkeys(order + _characters(0, 255)))
    return _table(whole, _characters(0, 255))


LOWER = _table(_CAPITALS, _SMALL)
UPPER = _table(_SMALL + "ÿ", _CAPITALS + "Y")
PLAIN = _table(_ACCENTED, _UNACCENTED)
VALUE = _table(string.hexdigits, _characters(0, 15) + _characters(10, 15), bytes(256))
RANK = _ranks(_characters(0, 32) + "\xa0!\"#$%&'()*+,-\xad" + _characters(46, 64) + _LETTERS_IN_ORDER)
CONTROL = _table(
    "!#$%&()*-0123456789`~\x7fØø",
    "\1\3\4\5\7\t\0\b\x1f\0\1\0\3\4\5\x1e\7\b\t`~\x7fØø",
    bytes(plain & 31 if 64 <= plain < 128 else plain for plain in PLAIN),
)
"""What each character's key gives with Ctrl."""

CLASSES = (
    _characters(0, 31) + "\x7f",
    _CAPITALS,
    _SMALL + _ONLY_SMALL,
    _CAPITALS + _SMALL + _ONLY_SMALL,
    string.punctuation + _characters(0x8C, 0x99) + "\x9c\x9d" + _characters(0xA1, 0xBF) + "\xd7\xf7",
    string.whitespace + "\xa0",
    string.digits,
    string.hexdigits,
    _ACCENTED,
    _characters(0, 255),  # those that run in the direction of writing
    "",  # and those that run against it
)
