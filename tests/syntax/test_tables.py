"""The parser's tables are shipped, so they must be those of the grammars."""

import subprocess
import sys

import pytest

from bbcbasic.syntax.make_tables import GRAMMARS, tables_text


@pytest.mark.parametrize("grammar", GRAMMARS, ids=lambda grammar: grammar.parent.name)
def test_tables_are_fresh(grammar):
    is_fresh = grammar.with_suffix(".json").read_text(encoding="utf-8") == tables_text(grammar)
    assert is_fresh, "run: python -m bbcbasic.syntax.make_tables"


def test_parsing_does_not_wait_for_lark():
    script = "import sys, bbcbasic.syntax.reader, bbcbasic.cpu.arm.assembler; sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
