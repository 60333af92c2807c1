"""Programs as people keep them: tokenised in either form, or as text. Content tells them apart, not name."""

import re
from typing import NamedTuple

from bbcbasic.program.loading.rows import Unloadable
from bbcbasic.program.loading.russell import split_russell
from bbcbasic.program.tokens.image import (
    HIGHEST_LINE_NUMBER,
    LONGEST_TEXT,
    BadProgram,
    Line,
    join_lines,
    split_image,
)

DEFAULT_LIMIT = 8 * 2**20
_BASIC_NAMES = (".bas", ".bbc", ",fd1", "/bas", "/bbc")  # RISC OS writes a slash for the host's dot
_NUMBERED_TEXT = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:#!.*)?(?:\s|\xc2?\xa0|NEW\b)*(?:>[^\r\n]*[\r\n]\s*){0,9}\d"
)

Where = tuple[str, ...] | str
"""A place in the filing system, or a host's absolute path."""


class LoadError(Exception):
    """Why a file cannot be loaded, in one line that names it."""


class Loaded(NamedTuple):
    image: bytes
    notes: list[str]
    """What was done to the file that its owner should know, each a line that names it."""
    tail: bytes = b""
    """What a tokenised file holds after the program's end, which the machine loads at TOP."""
    messages: tuple[str, ...] = ()
    """What the machine's TEXTLOAD prints."""
    data: bytes = b""
    """The whole file."""
    is_text: bool = False
    is_post: bool = False
    """It was a post to BBC Micro Bot, and so was written for that machine."""
    rows: tuple[tuple[int, int], ...] = ()
    """For a listing, each line's number and the line of the file on which it starts."""


class Origin(NamedTuple):
    """The file that a program was loaded from or saved to, as it then was."""

    name: str
    where: Where
    data: bytes
    image: bytes
    is_text: bool


def is_program(data: bytes, name: str) -> bool:
    """Whether LOAD, CHAIN and LIBRARY take the file. Anything else is `Bad program`."""
    if name.lower().endswith(_BASIC_NAMES):
        return True
    try:
        return read_tokenised(data) is not None or _NUMBERED_TEXT.match(data) is not None
    except Unloadable:
        return False


def load_program(
    data: bytes, name: str, *, crunched: bool = False, lowercase: bool = False, limit: int = DEFAULT_LIMIT
) -> Loaded:
    """The program in a file of any form, if it needs no more than `limit` bytes. Raises LoadError."""
    try:
        _check_size(len(data), limit)
        loaded = read_tokenised(data) or _read_text(data, crunched, lowercase)
        _check_size(len(loaded.image), limit)
    except Unloadable as refusal:
        place = f"{name}, line {refusal.row}" if refusal.row else name
        raise LoadError(f"{place}: {refusal.cause}") from None
    return loaded._replace(data=data, notes=[f"{name}: {note}" for note in loaded.notes])


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Unloadable(0, f"it is larger than BASIC's memory ({limit} bytes are free); see --memory")


def _read_text(data: bytes, crunched: bool, lowercase: bool) -> Loaded:
    from bbcbasic.program.loading.text_form import read_listing

    lines, sources, notes, failures, is_post = read_listing(data, crunched=crunched, lowercase=lowercase)
    messages = () if failures is None else (*map(str, failures), "Program renumbered")
    rows = tuple((line.number, source.row.place) for line, source in zip(lines, sources, strict=True))
    return Loaded(join_lines(lines), notes, messages=messages, is_text=True, is_post=is_post, rows=rows)


def read_tokenised(data: bytes) -> Loaded | None:
    """None if the file is not tokenised. Raises Unloadable if it is, but is damaged."""
    try:
        image = join_lines(split_image(data))
        return Loaded(image, [], data[len(image) :])
    except BadProgram as error:
        acorn = error
    try:
        return _from_russell(split_russell(data))
    except BadProgram as error:
        russell = error
    # A listing may begin with a blank line, and so with 0D too; but its next byte is then a text one.
    is_text = 0 not in data and (data[1:2].isspace() or data[1:2] >= b" ") and len(acorn.lines) < 3
    if data.startswith(b"\r") and not is_text and len(acorn.lines) >= len(russell.lines):
        raise _damaged(acorn, data)
    if russell.lines and 0 in data[:3]:
        raise _damaged(russell, data)
    return None


def _damaged(error: BadProgram, data: bytes) -> Unloadable:
    place = f"after line {error.lines[-1].number}" if error.lines else "in its first line"
    fault = "truncated or damaged" if len(data) - error.offset < 256 else "damaged"
    return Unloadable(0, f"Bad program: the tokenised file is {fault} {place}")


def _from_russell(lines: list[Line]) -> Loaded:
    for place, line in enumerate(lines, 1):
        if len(line.text) > LONGEST_TEXT:
            raise Unloadable(place, f"Line too long: with Acorn's tokens it is over {LONGEST_TEXT} bytes")
    # Acorn's form has no way to store a higher number: its high byte would be the end mark.
    stored = [Line(min(number, HIGHEST_LINE_NUMBER), text) for number, text in lines]
    notes = (
        [] if stored == lines else [f"line numbers above {HIGHEST_LINE_NUMBER} became {HIGHEST_LINE_NUMBER}"]
    )
    return Loaded(join_lines(stored), notes)
