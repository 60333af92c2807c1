import re

from bbcbasic.bundled import LANGUAGE_REFERENCE
from bbcbasic.program.tokens.keywords import KEYWORDS


def test_every_keyword_has_a_row():
    forms = re.findall(r"^\| (`.*?`) \|", LANGUAGE_REFERENCE.read_text(encoding="latin-1"), re.MULTILINE)
    described = set(re.findall(r"[A-Z]{2,}\$?", " ".join(forms)))
    assert {keyword.word.rstrip("(") for keyword in KEYWORDS} - described == set()
