"""--profile, on a stopwatch that moves a second for each byte printed."""

from pathlib import Path

import pytest

from bbcbasic.frontends.text import TextFrontEnd


@pytest.fixture
def profile(bbcrun, monkeypatch):
    printed = []
    monkeypatch.setattr(TextFrontEnd, "show_text", lambda _, text: printed.append(len(text)))
    monkeypatch.setattr("bbcbasic.debugging.profiler.perf_counter", lambda: 1000.0 * sum(printed))

    def run(text, *options):
        Path("p.bas").write_text(text)
        return [
            " ".join(row.split())
            for row in bbcrun("--headless", "--profile", *options, "p.bas").errors.splitlines()
        ]

    return run


def test_the_dearest_come_first_with_their_places_and_counts(profile):
    rows = profile(
        'FOR i%=1 TO 2:PROCa:NEXT\nEND\nDEF PROCa\nVDU 65:x=FNb+FNb\nENDPROC\nDEF FNb\nPRINT "ab";\n=0\n'
    )
    assert rows[0].startswith("Profile: 20 statements in ")
    assert rows[2:4] == ["p.bas:6: 80.0% 80.0% 4 FNb", "p.bas:3: 20.0% 100.0% 2 PROCa"]
    assert rows[4].endswith("100.0% 1 the main program")
    assert rows[6:8] == ['p.bas:7: 80.0% 4 PRINT "ab";', "p.bas:4: 20.0% 4 VDU 65:x=FNb+FNb"]


def test_recursion_is_counted_once_in_the_time_in_all(profile):
    rows = profile("PROCa(3):VDU 65\nEND\nDEF PROCa(n):IF n THEN VDU 65:PROCa(n-1)\nENDPROC\n")
    assert rows[2] == "p.bas:3: 75.0% 75.0% 4 PROCa"


def test_native_code_and_libraries_are_counted(profile):
    Path("lib.bas").write_text("\nDEF PROCa:VDU 65:ENDPROC\n")
    rows = profile('LIBRARY "lib"\nFOR i%=1 TO 5000:PROCa:NEXT\n')
    assert rows[2] == "lib.bas:2: 100.0% 100.0% 5,000 PROCa"


def test_it_follows_an_errors_report(profile):
    rows = profile("GOSUB 20\n20 VDU 65:PRINT 1/0\n")
    assert rows[0] == "Division by zero at line 20"
    assert "p.bas:2: 100.0% 100.0% 1 GOSUB 20" in rows


def test_it_ends_a_run_that_is_stopped(profile):
    assert profile("REPEAT VDU 65:WAIT:UNTIL 0\n", "--stop-after=1")[2].endswith("the main program")
