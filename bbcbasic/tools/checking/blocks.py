"""Block IF and CASE: where the machine's scans would lead, and which have no start or no end."""

from collections.abc import Callable, Iterator, Sequence

from bbcbasic.program.tokens.keywords import BLOCK_ELSE, TOKEN
from bbcbasic.syntax.hints import Advice
from bbcbasic.syntax.reader import BLOCK_IF
from bbcbasic.tools.checking.findings import ERROR, WARNING, Flaw, Severity
from bbcbasic.tools.checking.mending import sections
from bbcbasic.tools.checking.program import Program

_THEN, _ENDIF, _OF, _ENDCASE = (TOKEN[word] for word in ("THEN", "ENDIF", "OF", "ENDCASE"))
_CLAUSES = TOKEN["WHEN"], TOKEN["OTHERWISE"]
_LINE_LEADERS = ("ENDIF", "ENDCASE", "WHEN", "OTHERWISE")


class BlockScan:
    """What `scans.block_if_part` and `scans.case_clauses` would find from every line, in one pass."""

    def __init__(
        self, texts: Sequence[bytes], opener: bytes, parts: tuple[bytes, ...], closer: bytes
    ) -> None:
        self.opens = [text.endswith(opener) for text in texts]
        firsts = [text.lstrip(b" ")[:1] for text in texts]
        self.is_part = [first in parts for first in firsts]
        self.closes = [first == closer for first in firsts]
        self.part_after: list[int | None] = [None] * len(texts)
        """The next ELSE or clause of the block that is open after each line, or else its end."""
        self.end_after: list[int | None] = [None] * len(texts)
        self.own_end: list[int | None] = [None] * len(texts)
        """The end of the block that an ELSE or a clause belongs to, though its line may open another."""
        part_at: dict[int, int] = {}
        end_at: dict[int, int] = {}
        depth = 0
        for line in reversed(range(len(texts))):
            self.part_after[line], self.end_after[line] = part_at.get(depth), end_at.get(depth)
            self.own_end[line] = end_at.get(depth - self.opens[line])
            depth -= self.opens[line] - self.closes[line]
            if self.closes[line]:
                end_at[depth] = line
            if self.closes[line] or self.is_part[line]:
                part_at[depth] = line


class Blocks:
    def __init__(self, program: Program) -> None:
        self._program = program
        texts = [line.text for line in program.lines]
        self.ifs = BlockScan(texts, _THEN, (BLOCK_ELSE,), _ENDIF)
        self.cases = BlockScan(texts, _OF, _CLAUSES, _ENDCASE)

    def flaws(self, is_run: Callable[[int], object]) -> Iterator[Flaw]:
        """`is_run` tells whether control can come to a statement."""
        program = self._program
        for section in sections(program.survey):
            sites = program.sites_in(section)
            misplaced = [site for site in sites if site.kind in _LINE_LEADERS and not site.statement.leads]
            if sum(self.ifs.opens[line] - self.ifs.closes[line] for line in section) <= 0:
                misplaced = [site for site in misplaced if site.kind != "ENDIF"]  # It does no harm.
            for site in misplaced:
                yield site.flaw(
                    WARNING, f"{site.kind} is found only at the start of a line: move it to a new one."
                )
            unsure = {site.kind for site in misplaced} | {site.kind for site in sites if site.trial.failure}
            if "ENDIF" not in unsure:
                yield from self._unmatched(section, self.ifs, is_run)
            if unsure.isdisjoint(("ENDCASE", "CASE")):
                yield from self._unmatched(section, self.cases, is_run)

    def _unmatched(self, section: range, scan: BlockScan, is_run: Callable[[int], object]) -> Iterator[Flaw]:
        """Where an end is missing, the indentation tells whose it is."""
        word = "IF" if scan is self.ifs else "CASE"
        missing = sum(scan.opens[line] - scan.closes[line] for line in section)
        opened: list[int] = []
        unclosed: list[int] = []
        is_in_stray_block = False
        for line in section:
            if scan.closes[line] or scan.is_part[line]:
                while len(unclosed) < missing and len(opened) > 1 and self._is_outdented(line, *opened[-2:]):
                    unclosed.append(opened.pop())
                if not opened:
                    if not is_in_stray_block:
                        yield self._stray(line, scan, word)
                    is_in_stray_block = scan.is_part[line]
                elif scan.closes[line]:
                    opened.pop()
            if scan.opens[line]:
                opened.append(line)
        severity = ERROR if any(self._fails(line, scan, is_run) for line in section) else WARNING
        chained = [line for line in section if scan.opens[line] and scan.is_part[line] and word == "IF"]
        if chained and missing > 0:
            hint = "ELSE IF starts another block, which needs an ENDIF of its own."
            yield self._at(chained[0], severity, hint)
            return
        for line in opened + unclosed:
            yield self._at(line, severity, f"This {word} has no END{word}: add one where its block ends.")

    def _fails(self, line: int, scan: BlockScan, is_run: Callable[[int], object]) -> bool:
        """Whether a scan that finds nothing starts on the line: where a block is skipped, or a part ends."""
        first, last = self._program.site_at(line), self._program.site_at(line + 1) - 1
        if scan.is_part[line] and scan.own_end[line] is None and is_run(first):
            return True
        if not scan.opens[line] or scan.end_after[line] is not None or last < first:
            return False
        opener = self._program.sites[last]
        is_skipped = opener.kind == BLOCK_IF and not opener.constant and scan.part_after[line] is None
        return is_skipped or opener.kind == "CASE"

    def _is_outdented(self, line: int, outer: int, inner: int) -> bool:
        return self._indent(line) <= self._indent(outer) < self._indent(inner)

    def _indent(self, line: int) -> int:
        text = self._program.lines[line].text
        return len(text) - len(text.lstrip(b" "))

    def _stray(self, line: int, scan: BlockScan, word: str) -> Flaw:
        name = self._program.sites[self._program.site_at(line)].kind.removeprefix("block ")
        hint = f"This {name} belongs to no {word}."
        if word == "IF":
            hint += " An IF goes on over several lines only if THEN is the last thing on its line."
        return self._at(line, ERROR if scan.is_part[line] and scan.own_end[line] is None else WARNING, hint)

    def _at(self, line: int, severity: Severity, hint: str) -> Flaw:
        start = self._indent(line)
        return Flaw(line, severity, Advice(hint, start, len(self._program.lines[line].text)))
