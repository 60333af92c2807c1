"""Makes nodes as the parser reduces: one method for each rule or alias of basic.lark."""

from collections.abc import Callable
from typing import Any

from bbcbasic.errors import Fault
from bbcbasic.syntax import nodes
from bbcbasic.syntax.lexer import Token
from bbcbasic.syntax.nodes import Expression, Expressions, Faulty

Children = list[Any]


def faulty(fault: Fault) -> Callable[[Any, Children], Faulty]:
    """The method for a rule that ends in MISSING."""
    return lambda _, children: Faulty(fault, children[-1].start)


def followed_by(node: Expression, missing: Faulty | None) -> Expression:
    return missing._replace(before=node) if missing else node


class NodeBuilder:
    no_statement = faulty(Fault.SYNTAX)
    missing_equals = faulty(Fault.MISSING_EQUALS)
    missing_for_equals = faulty(Fault.MISSING_FOR_EQUALS)
    missing_to = faulty(Fault.MISSING_TO)
    missing_hash = faulty(Fault.MISSING_HASH)
    missing_factor = faulty(Fault.UNKNOWN_VARIABLE)
    missing_bracket = faulty(Fault.MISSING_BRACKET)
    missing_open_bracket = faulty(Fault.MISSING_OPEN_BRACKET)
    bad_array_reference = faulty(Fault.BAD_ARRAY_REFERENCE)
    bad_dim = faulty(Fault.BAD_DIM)

    def only_child(self, children: Children) -> Any:
        """For a ?rule."""
        return children[0]

    def repetition(self, children: Children) -> Children:
        """For the rules that lark makes of * and +."""
        return children

    def present(self, _: Children) -> None:
        return None

    def sequence(self, children: Children) -> Expressions:
        return tuple(children)

    def slot(self, children: Children) -> Expression:
        return children[0] or nodes.Empty()

    def mark(self, children: Children) -> str:
        return str(children[0].value)

    # Statements

    def command(self, children: Children) -> nodes.Command:
        keywords = [child.value for child in children if type(child) is Token]
        lists = [child for child in children if type(child) is tuple]
        return nodes.Command(" ".join(keywords), *lists)

    def definition(self, children: Children) -> nodes.Definition:
        name, parameters = children
        return nodes.Definition(name.value if name else "", parameters or ())

    def line_number(self, children: Children) -> Expressions:
        return (nodes.Literal(children[0].value),)

    def assign(self, children: Children) -> nodes.Assignment:
        target, operator, value = children
        return nodes.Assignment(target, operator.value, value)

    def mistake(self, children: Children) -> nodes.Unassigned:
        return nodes.Unassigned(children[0], Fault.MISTAKE)

    def let_without_equals(self, children: Children) -> nodes.Unassigned:
        return nodes.Unassigned(children[0], Fault.MISSING_EQUALS)

    def assign_array(self, children: Children) -> nodes.ArrayAssignment:
        target, operator, values = children
        return nodes.ArrayAssignment(target, operator.value, values)

    def array_value(self, children: Children) -> Expressions:
        return tuple(children[0])

    def matrix_product(self, children: Children) -> Expressions:
        return (nodes.Binary(".", *children),)

    def set(self, children: Children) -> nodes.PseudoAssignment:
        target, no_equals, value = children
        return nodes.PseudoAssignment(target, no_equals or value)

    def for_loop(self, children: Children) -> nodes.For:
        variable, no_equals, start, no_to, limit, step = children
        return nodes.For(variable, no_equals or followed_by(start, no_to), limit, step)

    def print(self, children: Children) -> nodes.Print:
        return nodes.Print(tuple(children))

    def input(self, children: Children) -> nodes.InputStatement:
        return nodes.InputStatement(tuple(children), whole_line=False)

    def input_line(self, children: Children) -> nodes.InputStatement:
        return nodes.InputStatement(tuple(children), whole_line=True)

    def vdu(self, children: Children) -> nodes.VduStatement:
        return nodes.VduStatement(tuple(children))

    def vdu_item(self, children: Children) -> tuple[Expression, str]:
        return children[0], children[1].value if children[1] else ","

    def dim(self, children: Children) -> nodes.Dim:
        return nodes.Dim(tuple(children))

    def dim_block(self, children: Children) -> nodes.DimBlock:
        return nodes.DimBlock(*children)

    def dim_block_in_memory(self, children: Children) -> nodes.DimBlock:
        *variable, size = children
        return nodes.DimBlock(self.offset_indirection(variable), size)

    def unended_dimensions(self, children: Children) -> nodes.Element:
        name, (*bounds, last), missing = children
        return self.element([name, (*bounds, Faulty(Fault.NO_END_OF_DIMENSIONS, missing.start, last))])

    def sys(self, children: Children) -> nodes.Sys:
        inputs, outputs, flags = children
        return nodes.Sys(inputs, outputs or (), flags)

    def call(self, children: Children) -> nodes.Call:
        name, arguments = children
        return nodes.Call(name.value, arguments or (), name.start)

    def parameters(self, children: Children) -> tuple[nodes.Parameter, ...]:
        *parameters, unclosed = children
        if unclosed:
            parameters.append(nodes.Parameter(unclosed, returned=False))
        return tuple(filter(None, parameters))

    def parameter(self, children: Children) -> nodes.Parameter:
        return nodes.Parameter(children[-1], returned=children[0] is not None)

    # Expressions

    def binary(self, children: Children) -> nodes.Binary:
        left, operator, right = children
        return nodes.Binary(operator.value, left, right)

    def decimal(self, children: Children) -> nodes.Decimal:
        return nodes.Decimal(children[0].value)

    def literal(self, children: Children) -> nodes.Literal | Faulty:
        token = children[0]
        return (
            Faulty(token.value, token.start) if isinstance(token.value, Fault) else nodes.Literal(token.value)
        )

    def group(self, children: Children) -> Expression:
        return followed_by(nodes.Group(children[0]), children[1])

    def bracketed(self, children: Children) -> Expressions:
        (*arguments, last), unclosed = children
        return (*arguments, followed_by(last, unclosed))

    def function(self, children: Children) -> nodes.Function:
        return nodes.Function(children[0].value, tuple(children[1:]))

    def bracketed_function(self, children: Children) -> nodes.Function:
        return nodes.Function(children[0].value, children[1])

    def name(self, children: Children) -> nodes.Name:
        return nodes.Name(children[0].value, children[0].start)

    def element(self, children: Children) -> nodes.Element:
        name, subscripts = children
        return nodes.Element(name.value, subscripts, name.start)

    def whole_array(self, children: Children) -> nodes.WholeArray:
        return nodes.WholeArray(children[0].value, children[0].start)

    def indirection(self, children: Children) -> nodes.Indirect:
        return nodes.Indirect(children[0].value, children[1])

    def offset_indirection(self, children: Children) -> nodes.Indirect:
        base, operator, address = children
        return nodes.Indirect(operator.value, address, base)
