"""A program's image: the bytes from PAGE to TOP, and the lines in them."""

from collections.abc import Iterable
from typing import NamedTuple

EMPTY = b"\r\xff"
HEADER_SIZE = 4
LONGEST_TEXT = 255 - HEADER_SIZE
HIGHEST_LINE_NUMBER = 0xFEFF


class Line(NamedTuple):
    number: int
    text: bytes


class BadProgram(ValueError):
    """The chain of lines is broken at `offset`, after the whole `lines`."""

    def __init__(self, offset: int, lines: list[Line]) -> None:
        super().__init__("Bad program")
        self.offset = offset
        self.lines = lines


def split_image(image: bytes | memoryview) -> list[Line]:
    """The lines in the order stored. Whatever follows the end mark is ignored."""
    lines: list[Line] = []
    at = 0
    while True:
        header = image[at : at + HEADER_SIZE]
        if header[:2] == EMPTY:
            return lines
        if len(header) < HEADER_SIZE or header[0] != 13 or not HEADER_SIZE <= header[3] <= len(image) - at:
            raise BadProgram(at, lines)
        lines.append(Line(header[1] << 8 | header[2], bytes(image[at + HEADER_SIZE : at + header[3]])))
        at += header[3]


def pack_line(line: Line) -> bytes:
    return bytes([13, line.number >> 8, line.number & 255, HEADER_SIZE + len(line.text)]) + line.text


def join_lines(lines: Iterable[Line]) -> bytes:
    return b"".join(map(pack_line, lines)) + EMPTY


def program_size(lines: Iterable[Line]) -> int:
    """As SAVE writes it: each line with its header, and the end mark."""
    return sum(HEADER_SIZE + len(line.text) for line in lines) + len(EMPTY)
