"""Keywords that only evaluate their arguments: the methods in bbcbasic.keywords, and some operations."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Constant, Value
from bbcbasic.compiler.ir.operations import Operation
from bbcbasic.compiler.ir.types import NEVER, NOTHING, Type, signature
from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.errors import Fault
from bbcbasic.keywords.library import Keywords
from bbcbasic.keywords.marks import Mark, marks_of
from bbcbasic.syntax import nodes

_OPERATIONS = [
    ("ACS", op.ACS),
    ("ASC", op.ASC),
    ("ASN", op.ASN),
    ("ATN", op.ATN),
    ("CHR$", op.CHR),
    ("COS", op.COS),
    ("DEG", op.DEG),
    ("EXP", op.EXP),
    ("INSTR(", op.INSTR),
    ("LEFT$(", op.ALL_BUT_LAST),
    ("LEFT$(", op.LEFT),
    ("LEN", op.LEN),
    ("LN", op.LN),
    ("LOG", op.LOG),
    ("MID$(", op.MID),
    ("RAD", op.RAD),
    ("RIGHT$(", op.RIGHT),
    ("RND", op.RANDOM_INTEGER),
    ("SGN", op.SGN),
    ("SIN", op.SIN),
    ("SQR", op.SQR),
    ("STR$~", op.HEX),
    ("STRING$(", op.REPEAT_STRING),
    ("TAN", op.TAN),
    ("VAL", op.VAL),
]

# Where either a comma or the bracket could come next, these say that it is the comma that is missing.
_COMMA_BEFORE_BRACKET = {"INSTR(", "LEFT$(", "RIGHT$("}


class Form(NamedTuple):
    """One way to write a keyword: with so many arguments."""

    action: Operation | Callable[..., Any]
    before: list[Constant]
    arguments: tuple[Type, ...]
    after: list[Constant]

    def apply(self, b: Builder, arguments: Sequence[Value]) -> Value:
        operands = *self.before, *arguments, *self.after
        return (
            b.apply(self.action, *operands)
            if isinstance(self.action, Operation)
            else b.keyword(self.action, *operands)
        )


Forms = dict[int, Form]


def forms_of(action: Operation | Callable[..., Any], mark: Mark) -> Forms:
    """One for each number of arguments that it can take."""
    types, defaults, rest, result = signature(action.function if isinstance(action, Operation) else action)
    if mark.is_function == (result in (NOTHING, NEVER)):
        raise TypeError(f"{mark.word}: a function gives a value, and a command does not")
    types = types[len(mark.given) :] + ((rest,) * mark.repeats if rest else ())
    forms = {}
    for left_out in range(len(defaults) + 1):
        # A method can supply its own defaults, but an operation always has all its operands.
        after = defaults[len(defaults) - left_out :] if isinstance(action, Operation) else ()
        count = len(types) - left_out
        forms[count] = Form(action, [*map(Constant, mark.given)], types[:count], [*map(Constant, after)])
    return forms


def keyword_rules(actions: Sequence[tuple[Operation | Callable[..., Any], Mark]]) -> Rules:
    words: defaultdict[tuple[str, bool], Forms] = defaultdict(dict)
    for action, mark in actions:
        forms, more = words[mark.word, mark.is_function], forms_of(action, mark)
        if forms.keys() & more.keys():
            raise ValueError(f"{mark.word} is defined twice for one number of arguments")
        forms.update(more)
    rules = Rules()
    for (word, is_function), forms in words.items():
        if is_function:
            rules.expression(word)(partial(_function, forms))
        else:
            rules.statement(word)(partial(_command, forms))
    return rules


def _command(forms: Forms, b: Builder, node: nodes.Command) -> None:
    arguments = node.arguments
    if node.further:
        # TO takes a point, and TINT a number.
        wanted = 2 if node.keyword.endswith("TO") else 1
        arguments = counted(b, arguments, [count - wanted for count in forms], Fault.SYNTAX)
        arguments += counted(b, node.further, [wanted], Fault.SYNTAX)
    form, values = evaluate(b, forms, arguments, Fault.SYNTAX)
    b.expect_end()
    form.apply(b, values)


def _function(forms: Forms, b: Builder, node: nodes.Function) -> Value:
    arguments = node.arguments
    if node.keyword in _COMMA_BEFORE_BRACKET and len(arguments) < max(forms):
        match arguments:
            case *fitting, nodes.Faulty(Fault.MISSING_BRACKET) as unclosed:
                arguments = (*fitting, unclosed._replace(fault=Fault.MISSING_COMMA))
    form, values = evaluate(b, forms, arguments, Fault.MISSING_BRACKET)
    return form.apply(b, values)


def evaluate(
    b: Builder, forms: Forms, arguments: nodes.Expressions, too_many: Fault
) -> tuple[Form, list[Value]]:
    arguments = counted(b, arguments, list(forms), too_many)
    form, values = forms[len(arguments)], []
    for argument, wanted in zip(arguments, form.arguments, strict=True):
        values.append(b.convert(b.lower(argument), wanted))
    return form, values


def counted(
    b: Builder, arguments: nodes.Expressions, counts: Sequence[int], too_many: Fault
) -> nodes.Expressions:
    """The arguments, made up or cut down to one of `counts`. If that was needed, one is the fault."""
    if len(arguments) in counts:
        return arguments
    if len(arguments) > max(counts):
        *fitting, last = arguments[: max(counts)]
        return (*fitting, nodes.Faulty(too_many, b.start, last))
    *fitting, last = arguments
    if isinstance(last, nodes.Faulty) and last.before is not None:
        last = last.before  # The comma is missed before the bracket is.
    count = min(count for count in counts if count > len(arguments))
    return (*fitting, last, *[nodes.Faulty(Fault.MISSING_COMMA, b.start)] * (count - len(arguments)))


rules = keyword_rules(
    [(operation, Mark(word, is_function=True)) for word, operation in _OPERATIONS]
    + [
        (method, mark)
        for keywords in Keywords.__annotations__.values()
        for method in vars(keywords).values()
        for mark in marks_of(method)
    ]
)
