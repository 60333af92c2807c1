"""`bbctool size`: where the bytes go."""

from collections.abc import Sequence

from bbcbasic.program.tokens.image import EMPTY, HEADER_SIZE, LONGEST_TEXT, Line


def program_size(lines: Sequence[Line]) -> int:
    """As SAVE writes it: each line with its header, and the end mark."""
    return sum(HEADER_SIZE + len(line.text) for line in lines) + len(EMPTY)


def size_report(lines: Sequence[Line], tail: bytes) -> str:
    rows = [" line  bytes  room"]
    rows += [f"{number:5}{HEADER_SIZE + len(text):7}{LONGEST_TEXT - len(text):6}" for number, text in lines]
    if tail:
        rows.append(f" tail{len(tail):7}")
    rows.append(f"total{program_size(lines) + len(tail):7}")
    return "".join(row + "\n" for row in rows)
