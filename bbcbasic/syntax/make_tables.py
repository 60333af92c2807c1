"""Has lark turn the grammars into the tables that the parser reads. Run it after changing a .lark file:

python -m bbcbasic.syntax.make_tables
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lark import Lark
from lark.grammar import Rule
from lark.lexer import PatternStr
from lark.parsers.lalr_analysis import Shift

_BASIC = Path(__file__).with_name("basic.lark")
GRAMMARS = [_BASIC, *sorted(_BASIC.parents[1].glob("cpu/*/*.lark"))]
"""An assembler's is read after BASIC's, and starts at the rule `assembly`."""


def tables_text(grammar: Path) -> str:
    """JSON, in the form that grammar.py describes, with a state or a rule on each line."""
    starts = (
        ["statement", "lone_expression", "lone_line", "parameters"] if grammar == _BASIC else ["assembly"]
    )
    source = "\n".join(file.read_text(encoding="utf-8") for file in dict.fromkeys([_BASIC, grammar]))
    lark = Lark(source, parser="lalr", lexer="basic", start=starts)
    table = lark.parse_interactive(start=starts[0]).parser_state.parse_conf.parse_table

    # lark's own numbers differ from run to run, so states are numbered as a walk in a fixed order meets them.
    order = [table.start_states[start] for start in starts]
    rules: dict[Rule, int] = {}
    lookaheads: dict[str, int] = {}
    states = []
    for state in order:
        shifts, reductions = {}, defaultdict(list)
        for symbol, (action, argument) in sorted(table.states[state].items()):
            if action is Shift:
                if argument not in order:
                    order.append(argument)
                shifts[symbol] = order.index(argument)
            else:
                reductions[rules.setdefault(argument, len(rules))].append(symbol)
        numbered = [
            (rule, lookaheads.setdefault(" ".join(terminals), len(lookaheads)))
            for rule, terminals in reductions.items()
        ]
        states.append((shifts, numbered))

    sections = {
        "starts": [
            (start, order.index(table.start_states[start]), order.index(table.end_states[start]))
            for start in starts
        ],
        "spellings": sorted(_spellings(lark).items()),
        "rules": [_rule(rule) for rule in rules],
        "lookaheads": list(lookaheads),
        "states": states,
    }
    return "{\n" + ",\n".join(_section(*section) for section in sections.items()) + "\n}\n"


def _section(name: str, rows: Any) -> str:
    return f'"{name}": [\n' + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "\n]"


def _spellings(lark: Lark) -> dict[str, list[str]]:
    """The terminals that each keyword or symbol can be: by priority, then the most particular first."""
    spellings = defaultdict(list)
    for terminal in sorted(
        lark.terminals, key=lambda t: (-t.priority, not isinstance(t.pattern, PatternStr))
    ):
        if isinstance(terminal.pattern, PatternStr):
            spellings[terminal.pattern.value].append(terminal.name)
            continue
        # lark has joined the terminal's choice of strings into (?:one|another).
        for choice in re.findall(r"(?:\\.|[^|])+", terminal.pattern.value[3:-1]):
            spelling = re.sub(r"\\(.)", r"\1", choice)
            assert re.escape(spelling) == choice, f"{terminal.name} must be a choice of strings"
            spellings[spelling].append(terminal.name)
    return spellings


def _rule(rule: Rule) -> tuple[str, int, str, str]:
    children = "".join(_children(rule))
    if rule.origin.name.startswith("_"):
        method = "repetition"
    elif rule.options.expand1 and not rule.alias and len(children.replace("-", "")) == 1:
        method = "only_child"
    else:
        method = rule.alias or rule.origin.name
    return rule.origin.name, len(rule.expansion), method, children


def _children(rule: Rule) -> Iterator[str]:
    symbols = iter(rule.expansion)
    for is_absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if is_absent:
            yield "0"
        elif (symbol := next(symbols)).is_term:
            yield "-" if symbol.filter_out and not rule.options.keep_all_tokens else "+"  # type: ignore[attr-defined]
        else:
            yield "*" if symbol.name.startswith("_") else "+"


if __name__ == "__main__":
    for each in GRAMMARS:
        each.with_suffix(".json").write_text(tables_text(each), encoding="utf-8", newline="\n")
