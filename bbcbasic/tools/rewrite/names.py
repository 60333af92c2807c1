"""Shorter names for variables, functions and procedures, wherever nothing else knows the old ones."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, product
from typing import NamedTuple

from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.syntax import nodes
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.reader import JUMP, ON_LIST
from bbcbasic.tools.analysis.flow import always_leaves
from bbcbasic.tools.analysis.statements import BROKEN, Statement, Word
from bbcbasic.tools.analysis.survey import Hazard, Survey

_NAMED = frozenset({"NAME", "ARRAY", "WHOLE_ARRAY", "FN_NAME", "PROC_NAME"})
_PARTS = patterns.for_bytes(rf"({patterns.ROUTINE_TOKEN}?)({patterns.ROUTINE_CHARACTER}*)([%$]?\(?)(\)?)")
_STEM = patterns.for_bytes(f"{patterns.ROUTINE_CHARACTER}+")
_LOADS_LIBRARY = (TOKEN["LIBRARY"], TOKEN["OVERLAY"], TOKEN["INSTALL"])

# Capitals come last, as a listing needs more spaces round them. No keyword starts with anything else.
_SMALL = (string.ascii_lowercase + "_").encode()
_CAPITALS = string.ascii_uppercase.encode()
_READ_BY_ASSEMBLER = re.compile(rb"r\d|pc|[al]s[lr]|ror|rrx", re.IGNORECASE)


class Identifier(NamedTuple):
    stem: bytes
    family: bytes
    """What stands round the stem. `a`, `a%`, `a%(` and `FNa` have nothing to do with each other."""

    @property
    def is_routine(self) -> bool:
        return self.family in (TOKEN["FN"], TOKEN["PROC"])


def name_of(word: Word) -> Identifier | None:
    if word.kind in _NAMED and (parts := _PARTS.match(word.text)):
        return Identifier(parts[2], parts[1] + parts[3])
    return None


def is_library(survey: Survey) -> bool:
    """Whether it has routines, but a run from the top would come to no call and no jump."""
    has_routines = False
    for line in survey.program:
        if line.statements and line.statements[0].kind == "DEF":
            if not always_leaves(line.statements):
                return True
            has_routines = True  # A run steps over a routine that is all on one line.
        elif any(map(_goes_elsewhere, line.statements)):
            return False
    return has_routines


def _goes_elsewhere(statement: Statement) -> bool:
    calls = (node for node in nodes_in(statement.tree) if isinstance(node, nodes.Call))
    return statement.kind in ("GOTO", "GOSUB", JUMP, ON_LIST) or any(calls)


class Renamer:
    def __init__(self, survey: Survey) -> None:
        self.notes: list[str] = []
        self._survey = survey
        self._statements = [(line.number, each) for line in survey.program for each in line.statements]
        self._uses = Counter(name for _, each in self._statements for name in _names_in(each))
        self._unparsed_stems: set[bytes] = set()
        self._new_stems = self._choose(self._free_names())

    def rename(self, statement: Statement) -> Statement:
        return statement._replace(words=tuple(map(self._rename_word, statement.words)))

    def _rename_word(self, word: Word) -> Word:
        name = name_of(word)
        if name is None or name not in self._new_stems:
            return word
        return word._replace(text=word.text.replace(name.stem, self._new_stems[name], 1))

    def _free_names(self) -> list[Identifier]:
        """Those that can be changed, the commonest first."""
        free = [name for name, _ in self._uses.most_common() if len(name.stem) > 1]
        # A routine that is only called, or only defined, has its other half elsewhere.
        definitions = Counter(name_of(each.words[1]) for _, each in self._statements if each.kind == "DEF")
        free = [name for name in free if not name.is_routine or 0 < definitions[name] < self._uses[name]]
        if not free:
            return []
        if is_library(self._survey):
            self.notes.append("it seems to be a library, so all names are kept")
            return []
        if loader := self._first_with(_LOADS_LIBRARY):
            self.notes.append(loader.note("all names are kept"))
            return []
        if self._survey.traces:
            free = self._keep(free, (name for name in free if name.is_routine), self._survey.traces)
        if evaluator := self._evaluates_any_text():
            free = self._keep(free, (name for name in free if name.family != TOKEN["PROC"]), evaluator)
        for hazard, texts in self._unparsed_texts().items():
            stems = {stem for text in texts for stem in _stems_in(text)}
            self._unparsed_stems |= stems
            free = self._keep(free, (name for name in free if name.stem in stems), hazard)
        return free

    def _keep(self, free: list[Identifier], kept: Iterable[Identifier], hazard: Hazard) -> list[Identifier]:
        keeping = dict.fromkeys(kept)
        if keeping:
            some = ", ".join(dict.fromkeys(name.stem.decode() for name in list(keeping)[:3]))
            self.notes.append(hazard.note(f"names are kept: {some}{', ...' if len(keeping) > 3 else ''}"))
        return [name for name in free if name not in keeping]

    def _first_with(self, tokens: tuple[bytes, ...]) -> Hazard | None:
        numbers = (number for number, each in self._statements if each.text.startswith(tokens))
        return next((Hazard(number, "loads a library") for number in numbers), None)

    def _evaluated(self) -> Iterator[tuple[int, str | None]]:
        """What each EVAL is given, or None if that is worked out."""
        for number, statement in self._statements if self._survey.evaluates else ():
            for node in nodes_in(statement.tree):
                match node:
                    case nodes.Function("EVAL", (nodes.Literal(text) | nodes.Group(nodes.Literal(text)),)):
                        yield number, str(text)
                    case nodes.Function("EVAL"):
                        yield number, None

    def _evaluates_any_text(self) -> Hazard | None:
        for number, text in self._evaluated():
            if text is None or "EV" in text:
                return Hazard(number, "uses EVAL")
        return None

    def _unparsed_texts(self) -> dict[Hazard, list[bytes]]:
        """Text that may name a variable or a routine, but that cannot be changed to match."""
        found = [("uses EVAL", number, text.encode("latin-1")) for number, text in self._evaluated() if text]
        reads = any(statement.kind == "READ" for _, statement in self._statements)
        for index, line in enumerate(self._survey.program):
            if index in self._survey.verbatim:
                found.append(("is left as it is", line.number, line.text))
            for statement in line.statements:
                if statement.kind == BROKEN:
                    found.append(("has a statement that is not BASIC V", line.number, statement.plain))
                elif statement.kind == "DATA" and reads:
                    found.append(("starts DATA, whose items may be variables", line.number, statement.plain))
        first_hazard: dict[str, Hazard] = {}
        texts: dict[Hazard, list[bytes]] = {}
        for cause, number, text in found:
            texts.setdefault(first_hazard.setdefault(cause, Hazard(number, cause)), []).append(text)
        return texts

    def _choose(self, free: list[Identifier]) -> dict[Identifier, bytes]:
        supplies = {family: self._unused_stems(family) for family in {name.family for name in free}}
        chosen = {}
        for name in free:
            if len(stem := next(supplies[name.family])) < len(name.stem):
                chosen[name] = stem
        return chosen

    def _unused_stems(self, family: bytes) -> Iterator[bytes]:
        for stem in _all_stems():
            is_resident = family == b"%" and stem.isupper() and len(stem) == 1
            is_taken = Identifier(stem, family) in self._uses or stem in self._unparsed_stems
            is_accumulator = stem in (b"a", b"A") and "6502" in self._survey.processors
            if not (is_resident or is_taken or is_accumulator or _READ_BY_ASSEMBLER.match(stem)):
                yield stem


def _names_in(statement: Statement) -> Iterator[Identifier]:
    return filter(None, map(name_of, statement.words))


def _stems_in(text: bytes) -> Iterator[bytes]:
    """With no spaces, a name may follow a keyword or a mnemonic: `BNEloop`, "FNarea", "2ANDmask"."""
    for word in _STEM.findall(text):
        yield word
        yield from (word[start:] for start in range(1, len(word)) if not word[start - 1 : start].islower())
        yield from (word[start:] for start in range(1, min(len(word), len("ldreqbt") + 1)))


def _all_stems() -> Iterator[bytes]:
    yield from (bytes([letter]) for letter in _SMALL + _CAPITALS)
    for length in count(1):
        for first, *rest in product(_SMALL, *[_SMALL + string.digits.encode() + _CAPITALS] * length):
            yield bytes([first, *rest])
