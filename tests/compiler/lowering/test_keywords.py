"""A slip in defining a keyword fails at import, or here."""

import re
from pathlib import Path

import pytest
from lark import Lark

import bbcbasic.syntax
from bbcbasic.compiler.lowering.keywords import keyword_rules
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.compiler.lowering.statements import RULES
from bbcbasic.keywords.marks import Mark
from bbcbasic.syntax.reader import _READERS

GRAMMAR = Lark(
    (Path(bbcbasic.syntax.__file__).parent / "basic.lark").read_text(),
    start="statement",
    parser=None,
    lexer="basic",
)
TERMINALS = {terminal.name: terminal.pattern for terminal in GRAMMAR.terminals}


def spellings(terminal):
    pattern = TERMINALS[terminal]
    if pattern.type == "str":
        return [pattern.value]
    return [
        re.sub(r"\\(.)", r"\1", word)
        for word in pattern.value.removeprefix("(?:").removesuffix(")").split("|")
    ]


def test_every_function_in_the_grammar_has_a_rule_and_no_other_does():
    lists = [name for name in TERMINALS if name.endswith("_FUNCTION")]
    words = {
        word
        for name in [*lists, "STRING_PART", "PSEUDO_VARIABLE", "FILE_POINTER", "SIGN"]
        for word in spellings(name)
    }
    assert words == {key for key in RULES.expressions if isinstance(key, str)}


def test_every_command_in_the_grammar_has_a_rule_and_no_other_does():
    commands = {f"{word} =" for name in ("PSEUDO_VARIABLE", "FILE_POINTER") for word in spellings(name)}
    for rule in GRAMMAR.rules:
        if rule.origin.name == "command":
            phrases = [""]
            for symbol in rule.expansion:
                if symbol.is_term:
                    words = spellings(symbol.name) if symbol.name in TERMINALS else ["block ELSE"]
                    phrases = [f"{phrase} {word}".strip() for phrase in phrases for word in words]
            commands.update(phrases)
    ruled = {key for key in RULES.statements if isinstance(key, str)}
    assert ruled <= commands
    assert commands - ruled <= _READERS.keys()  # These become nodes of their own.


def untyped(x) -> None: ...
def no_result(x: int): ...
def takes_a_list(x: list) -> None: ...
def gives_nothing(x: int) -> None: ...
def gives_a_real(x: int) -> float: ...


@pytest.mark.parametrize(
    ("function", "is_function"),
    [
        (untyped, False),
        (no_result, True),
        (takes_a_list, False),
        (gives_nothing, True),
        (gives_a_real, False),
    ],
)
def test_a_keyword_needs_true_types(function, is_function):
    with pytest.raises(TypeError):
        keyword_rules([(function, Mark("WORD", is_function))])


def test_a_keyword_cannot_be_defined_twice():
    once = [(gives_nothing, Mark("CLS", is_function=False))]
    with pytest.raises(ValueError, match="twice"):
        keyword_rules(once * 2)
    with pytest.raises(ValueError, match="two rules"):
        Rules(RULES, keyword_rules(once))
