"""The statement reader, and the nodes that it gives."""

import pytest

from bbcbasic.errors import Fault
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.program.tokens.tokeniser import tokenise
from bbcbasic.syntax import nodes, reader


def read(source):
    """The first statement, and a function that lists the line from an offset."""
    text = tokenise(source.encode()) + b"\r"
    return reader.read_statement(text, 0), lambda at: expand_tokens(text[at:-1])


def test_nodes_of_different_kinds_differ():
    name, array = nodes.Name("a", 0), nodes.WholeArray("a", 0)
    assert name != array
    assert nodes.Group(nodes.Decimal("1")) != nodes.Group(nodes.Literal("1"))
    assert nodes.Empty() != ()
    assert len({name, array, nodes.Name("a", 0), ("a", 0)}) == 3


@pytest.mark.parametrize(
    ("source", "kind", "after_end", "after_next"),
    [
        ("a=1 :b=2", reader.OTHER, ":b=2", ":b=2"),
        ("REPEAT CLS", "REPEAT", "CLS", "CLS"),
        ("REM a:b", "REM", "", ""),
        ("*FX 1:b", reader.STAR, "", ""),
        ("ON ERROR CLS:END", "ON ERROR", "CLS:END", ""),
        ("DEF FNa(b)=b", "DEF", "=b", ""),
        ("IF a THEN", reader.BLOCK_IF, "", ""),
        ("IF a THEN ", "IF", "", ""),
        ("ON a GOTO 1,2 ELSE CLS", reader.ON_LIST, "ELSE CLS", "ELSE CLS"),
        ("WHEN 1,2:CLS", "WHEN", ":CLS", ":CLS"),
    ],
)
def test_what_follows(source, kind, after_end, after_next):
    statement, rest = read(source)
    assert (statement.kind, rest(statement.end), rest(statement.next)) == (kind, after_end, after_next)
    assert statement.fault is None


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("CLS 1", Fault.SYNTAX),
        ("CASE a", Fault.MISSING_OF),
        ("CASE a OF ", Fault.OF_NOT_LAST),
        ("ON a PRINT", Fault.ON_SYNTAX),
    ],
)
def test_a_wrong_ending(source, fault):
    assert read(source)[0].fault.fault is fault


def test_where_if_and_on_go():
    statement, rest = read("IF a CLS ELSE CLG")
    assert rest(statement.node.otherwise) == " CLG"
    statement, rest = read("ON a PROCb(1,2),CLS:END")
    call, wrong = statement.node.entries
    assert (call.target.name, rest(call.resume), wrong.target.fault) == ("PROCb", ":END", Fault.ON_SYNTAX)
    assert statement.node.otherwise is None
