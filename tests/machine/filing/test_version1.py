"""What the first release stored still opens. `version1` was written by commit 8c465a1, and never changes."""

from pathlib import Path

import pytest

from bbcbasic import Session


@pytest.fixture
def basic():
    with Session(root=Path(__file__).parent / "version1") as session:
        yield session


def test_records(basic):
    basic.execute('f=OPENIN"records":INPUT#f,a%,b%,c,d,e,f$,g$,h$')
    assert [basic[name] for name in ("a%", "b%", "e", "f$", "g$", "h$")] == [
        -(2**31),
        42,
        0,
        "",
        "Café",
        "z" * 255,
    ]
    assert basic.evaluate("c=PI AND d=-1.5E-30 AND EOF#f") == -1


@pytest.mark.parametrize(("name", "addresses"), [("code", "9000 9004"), ("micro", "FFFF1900 FFFF8023")])
def test_addresses_in_a_host_name(basic, name, addresses):
    assert (
        basic.execute(f'SYS "OS_File",255,"{name}",&A000,0 TO ,,l%,e%:PRINT ;~l%;" ";~e%;$&A000')
        == addresses + "code\n"
    )


@pytest.mark.parametrize(
    ("name", "file_type"), [("sprites", 0xFF9), ("my notes/txt", 0xFFF), ("prog", 0xFFB), ("records", 0xFFD)]
)
def test_types_in_a_host_name(basic, name, file_type):
    basic.execute(f'SYS "OS_File",23,"{name}" TO ,,,,,,t%')
    assert basic["t%"] == file_type


def test_a_saved_program(basic):
    assert basic.execute('CHAIN "prog"') == "saved\n"
