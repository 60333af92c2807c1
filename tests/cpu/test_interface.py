"""Another processor plugs in: one whose only instruction is `'n`, which stores the distance to n."""

import pytest
from recordings import Transcript

from bbcbasic.cpu.interface import Assembly, Cpu, Directive, Encoding, Given
from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.program.tokens.tokeniser import tokenise
from bbcbasic.syntax.nodes import Name
from bbcbasic.syntax.reader import ASSEMBLY, ASSEMBLY_END, ParsedStatement


def distance(target: int, here: int) -> str:
    return chr(target - here)


def read_statement(text, at):
    if text[at] == ord("]"):
        return ParsedStatement(Assembly(None, Directive("]")), at + 1, [], ASSEMBLY_END, at + 1)
    action = Encoding(distance, (Name(chr(text[at + 1]), at + 1), Given.HERE))
    return ParsedStatement(Assembly(None, action), at + 2, [], ASSEMBLY, at + 2)


def toy(machine):
    return Cpu(
        call=lambda address, caller: machine.memory.read_byte(address) * caller.integer("X%"),
        read_statement=read_statement,
        alignment=1,
        listing=lambda address, code, source: [f"{address:X} {code.hex()}", source],
        hint=lambda text, offset, number: f"The toy's error {number}",
    )


def run(line):
    host = Transcript()
    Interpreter(Machine(ARCHIMEDES._replace(cpu=toy), host=host)).run_typed(tokenise(line.encode()))
    return host.text.decode().splitlines()


def test_it_assembles_lists_and_runs():
    lines = run("P%=&901:n=&908:X%=3:['n:'n:]:PRINT ;USR&902")
    assert lines == ["901 07", "'n", "902 06", "'n", "18"]


def test_it_gives_its_own_hints():
    with pytest.raises(BasicError) as caught:
        run("P%=&900:['q:]")
    assert caught.value.hint == "The toy's error 26"
