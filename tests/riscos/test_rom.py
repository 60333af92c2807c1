"""The table of calls: whole, with nothing defined twice, and each machine's own."""

import pkgutil
import subprocess
import sys
from importlib import import_module

import pytest

from bbcbasic import riscos
from bbcbasic.errors import BasicError
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.riscos.rom import CALLS
from bbcbasic.riscos.tables import Table


def test_every_module_of_calls_is_in_the_rom():
    modules = [
        import_module(found.name) for found in pkgutil.walk_packages(riscos.__path__, "bbcbasic.riscos.")
    ]
    assert vars(Table(*(module.table for module in modules if hasattr(module, "table")))) == vars(CALLS)


@pytest.mark.parametrize(
    ("kind", "key"), [("swi", "OS_Byte"), ("os_byte", 0), ("os_word", 1), ("command", "fx")]
)
def test_a_call_cannot_be_defined_twice(kind, key):
    table = Table()
    getattr(table, kind)(key)(print)
    with pytest.raises(ValueError, match="twice"):
        getattr(table, kind)(key)(print)
    with pytest.raises(ValueError, match="twice"):
        Table(CALLS, table)


def test_a_model_has_calls_of_its_own():
    table, heard = Table(CALLS), []
    table.command("Hark", "<when>")(lambda machine, tail: heard.append(tail))
    Machine(ARCHIMEDES._replace(calls=lambda: table)).oscli("Hark now")
    assert heard == ["now"]
    with pytest.raises(BasicError, match="not found"):
        Machine(ARCHIMEDES).oscli("Hark now")


def test_the_calls_and_the_processor_are_not_loaded_until_they_are_used():
    script = """if True:
        import sys, bbcbasic
        bbcbasic.Session().execute("PRINT 1")
        sys.exit(any(f"bbcbasic.{name}" in sys.modules for name in ("riscos.rom", "cpu.arm.processor")))"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
