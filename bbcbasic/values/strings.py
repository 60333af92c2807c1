"""The string functions, and the assigning forms of LEFT$, MID$ and RIGHT$, which return the new string."""

from bbcbasic.values import refusals

LONGEST = 255


def join(a: str, b: str) -> str:
    if len(a) + len(b) > LONGEST:
        refusals.too_long(len(a) + len(b))
    return a + b


def length(text: str) -> int:
    return len(text)


def equal(a: str, b: str) -> bool:
    return a == b


def less(a: str, b: str) -> bool:
    return a < b


def left(text: str, count: int) -> str:
    return text[:count] if count >= 0 else text


def all_but_last(text: str) -> str:
    """LEFT$ with one argument."""
    return text[:-1]


def right(text: str, count: int = 1) -> str:
    return text[-count:] if count > 0 else ""


def mid(text: str, start: int, count: int = -1) -> str:
    if start > 0:
        start -= 1
    elif start < 0:
        return ""
    return text[start : start + count] if count >= 0 else text[start:]


def instr(text: str, wanted: str, start: int = 1) -> int:
    return text.find(wanted, start - 1 if 1 <= start <= LONGEST else 0) + 1


def repeat(count: int, text: str) -> str:
    """STRING$."""
    if count * len(text) > LONGEST:
        refusals.too_long(count * len(text))
    return text * count


def asc(text: str) -> int:
    return ord(text[:1]) if len(text) else -1


def chr_(code: int) -> str:
    return chr(code & 0xFF)


def assign_mid(text: str, new: str, start: int, count: int = -1) -> str:
    """MID$(text,start,count)=new. It never changes the length, and a count of 0 acts as 1."""
    offset = start - 1 if 1 <= start <= LONGEST else 0
    if offset >= len(text):
        return text
    new = left(new, count if count else 1)[: len(text) - offset]
    return text[:offset] + new + text[offset + len(new) :]


def assign_left(text: str, new: str, count: int = -1) -> str:
    return assign_mid(text, new, 1, count)


def assign_right(text: str, new: str, count: int = -1) -> str:
    """RIGHT$(text,count)=new, which does nothing if the new end is longer than the text."""
    new = left(new, count)
    return text[: len(text) - len(new)] + new if len(new) <= len(text) else text
