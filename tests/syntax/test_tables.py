"""The parser's tables are shipped, so they must be those of the grammars."""

import subprocess
import sys

import pytest

from bbcbasic.syntax.grammar import FOLDER
from bbcbasic.syntax.make_tables import GRAMMARS, tables_text


@pytest.mark.parametrize("name", GRAMMARS)
def test_tables_are_fresh(name):
    is_fresh = (FOLDER / f"{name}.json").read_text(encoding="utf-8") == tables_text(name)
    assert is_fresh, "run: python -m bbcbasic.syntax.make_tables"


def test_parsing_does_not_wait_for_lark():
    script = "import sys, bbcbasic.syntax.reader, bbcbasic.syntax.assembler; sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
