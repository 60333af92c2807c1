"""Programs as they are posted to BBC Micro Bot, and as its editor, Owlet, shares them.

`ñ"HI"` is PRINT"HI": a character stands for the low byte of its code, so that a token takes one, and
a byte that would not survive posting is moved above U+00FF. A longer program is packed in base2048.
"""

import re

from bbcbasic.program.loading.characters import CURLY_QUOTES, code_in
from bbcbasic.program.loading.rows import Row, Unloadable
from bbcbasic.program.tokens.pieces import pieces
from bbcbasic.program.tokens.tokeniser import decode_line_number

_LONGEST_POST = 2**16
_EMOJI = "[\N{COMPRESSION}\N{ROCKET}\N{CLAPPER BOARD}]\ufe0f?"
_BOT = r"[@#](?i:bbcmicrobot)\b(?:@[\w.]+)?"
_TAG = r"[@#][\w@.]+(?!\S)"
_NOT_PROGRAM = re.compile(rf"\A(?:\s*{_TAG})+|(?<![ \t])[ \t]*{_BOT}(?:\s+{_TAG})*", re.ASCII)
_ASSEMBLER_COMMENT = re.compile(r"(?:\\|[ \t];).*")
_MOVED_SIGNS = "".join(chr(ord(sign) + 0x100) for sign in " #&@")
_SIGN_IN_CODE = re.compile(
    rf"{_EMOJI}|{_BOT}|\A@\w+\s|[{_MOVED_SIGNS}\u017f-\u01ff]"
    r"|(?:^|:)[ \d]*[\xd4-\xff](?![a-z\xe0-\xff]{2})",
    re.MULTILINE,
)
_MOVED_CODE = re.compile("[\u0180-\u018e\u0190\u0191\u0193-\u019f]")
"""Teletext codes and tokens as Owlet writes them, less two that are common letters."""
_PACKED = re.compile("[0-9A-Za-z\xc6-\u10ff]+")
_ONLY_WHEN_PACKED = re.compile("[\u0400-\u10ff]")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}


def post_rows(texts: list[str]) -> list[Row] | None:
    """The rows of the program in a post, or None if nothing shows that this is one."""
    post = "\n".join(texts).translate(CURLY_QUOTES)
    if len(post) > _LONGEST_POST or post.startswith("#!") or "\0" in post:
        return None
    text = _unpack(post)
    if text is None:
        if not (_SIGN_IN_CODE.search(_ASSEMBLER_COMMENT.sub("", code_in(post))) or _MOVED_CODE.search(post)):
            return None
        text = _without_tags(post)
    for entity, character in _ENTITIES.items():
        text = text.replace(entity, character)
    first = text[: len(text) - len(text.lstrip(" \t\n"))].count("\n") + 1
    rows = enumerate(text.strip(" \t\n").split("\n"), first)
    return [Row(place, row.encode("utf-16-le", "surrogatepass")[::2]) for place, row in rows]


def unpacked(data: bytes) -> bytes:
    """A post in base2048 as a plain one, whose rows can be changed singly. Any other file is unchanged."""
    text = _unpack(data.decode("utf-8-sig", "replace")) if len(data) <= _LONGEST_POST else None
    if text is None:
        return data
    return "\n".join([*map(as_characters, text.encode("latin-1").split(b"\n")), "#bbcmicrobot\n"]).encode()


def spell_for_post(tokens: bytes) -> str:
    """A line with one character for each token."""
    return "".join(
        str(decode_line_number(piece)) if kind == "reference" else as_characters(piece)
        for kind, piece in pieces(tokens)
    )


def as_characters(codes: bytes) -> str:
    """Those that would not be seen are moved above U+00FF."""
    return "".join(chr(code + 0x100 if code < 32 or 127 <= code <= 160 else code) for code in codes)


def _without_tags(post: str) -> str:
    """Less the bot's emoji, the mentions and the hashtags, but with every row in its place."""
    return _NOT_PROGRAM.sub(lambda tags: "\n" * tags[0].count("\n"), re.sub(_EMOJI, "", post))


def _unpack(post: str) -> str | None:
    text = re.sub("[\r\n]", "", _without_tags(post).strip())
    if not (_PACKED.fullmatch(text) and _ONLY_WHEN_PACKED.search(text)):
        return None
    import base2048  # type: ignore[import-untyped]

    try:
        return str(base2048.decode(text).decode("latin-1"))
    except ValueError:
        raise Unloadable(0, "it looks like a post in base2048, but is cut short or damaged") from None
