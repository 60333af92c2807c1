"""A statement's words with the fewest spaces, or with enough to read."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from bbcbasic.cpu.mos6502 import mnemonics
from bbcbasic.program.tokens.keywords import INFIX_WORDS, SPELLING
from bbcbasic.tools.analysis.statements import Statement, Word, read_statement

_OPERAND_KINDS = frozenset(
    {"NAME", "WHOLE_ARRAY", "FN_NAME", "PROC_NAME", "DECIMAL", "LITERAL", "LINE_NUMBER", "REGISTER"}
    | {"PLAIN_FUNCTION", "PSEUDO_VARIABLE"}
)
_MNEMONIC_KINDS = frozenset(
    {"OPERATION", "MOVE_OPERATION", "TEST", "MUL", "MLA", "SINGLE_TRANSFER", "BLOCK_TRANSFER", "BRANCH"}
    | {"SWI", "ADR", "DIRECTIVE", "ALIGN"}
    | mnemonics.TERMINALS
)
_REGISTER_KINDS = frozenset({"REGISTER", "ACCUMULATOR", "ACCUMULATOR_OR_NAME"})
_FUNCTION_KINDS = frozenset({"PREFIX_FUNCTION", "FILE_FUNCTION", "FILE_POINTER", "SPC", "SHIFT"})


def tightened(statement: Statement) -> Statement:
    """Every space goes. Then one comes back wherever the parser first misreads, until it does not."""
    words = [word._replace(spaced=False) for word in statement.words]
    for index, (before, word) in enumerate(pairwise(words), 1):
        # In a listing, a capital here might complete a keyword: MOV End would be MOVE nd.
        if before.kind in _MNEMONIC_KINDS and word.kind not in _REGISTER_KINDS and word.text[:1].isupper():
            words[index] = word._replace(spaced=True)
    while len(words) > 1 and (wrong := _first_misread(statement._replace(words=tuple(words)))) is not None:
        index, swallows_next = wrong
        index += swallows_next
        if index >= len(words) or words[index].spaced:
            return statement
        words[index] = words[index]._replace(spaced=True)
    return statement._replace(words=tuple(words))


def can_run_on(before: Statement, gap: bytes, rest: bytes) -> bool:
    """Whether a statement still ends where it did, with only `gap` between it and the rest of the line."""
    reread, _ = read_statement(before.text + gap + rest + b"\r", 0, before.assembler)
    return _spellings(reread.words) == _spellings(before.words)


def _first_misread(statement: Statement) -> tuple[int, bool] | None:
    """The index of the word, and whether it ran on into the next."""
    reread, _ = read_statement(statement.text + b"\r", 0, statement.assembler)
    pairs = zip_longest(_spellings(statement.words), _spellings(reread.words), fillvalue=("", b""))
    for index, (wanted, got) in enumerate(pairs):
        if wanted != got:
            return index, len(got[1]) > len(wanted[1])
    return None


def _spellings(words: Sequence[Word]) -> list[tuple[str, bytes]]:
    return [(word.kind, word.text) for word in words]


def loosened(statement: Statement) -> Statement:
    """Spaces are put round keywords. Those that the author put in stay, as one."""
    words = list(statement.words[:1])
    for before, word in pairwise(statement.words):
        words.append(word._replace(spaced=word.spaced or _wants_space(before, word)))
    return statement._replace(words=tuple(words))


def _wants_space(before: Word, after: Word) -> bool:
    if _is_infix(before) or _is_infix(after) or {before.kind, after.kind} & _MNEMONIC_KINDS:
        return True
    if after.text in (b",", b";", b")", b"#") or before.text.endswith(b"(") or before.text[:1] == b"~":
        return False
    if before.kind in _OPERAND_KINDS or before.text == b")":
        return (_is_keyword(after) or after.text[:1].isalpha()) and before.text[:1] != b'"'
    if before.kind in _FUNCTION_KINDS:
        return after.text != b"("
    return _is_keyword(before) and before.kind not in ("BRACKETED_FUNCTION", "STRING_PART", "TAB")


def _is_keyword(word: Word) -> bool:
    return word.kind == "BY" or (word.text[0] >= 0x7F and word.kind not in ("FN_NAME", "LINE_NUMBER"))


def _is_infix(word: Word) -> bool:
    return SPELLING.get(word.text) in INFIX_WORDS and word.kind != "PREFIX_FUNCTION"
