"""Translates one Python function to WebAssembly, so that each operation is written once for both tiers.

It takes only a small part of Python, and raises TypeError for the rest:

- Values have the types in compiler/ir/types.py, and a local keeps its first one. An `int` has 64 bits,
  and is never shifted by more than 63. `and` and `or` give truths, and `a < b < c` always reads c.
  There is no `//` or `%`.
- Statements: assignment to one name or one item of a buffer, `if`, `while`, `for` over a plain `range`,
  `return`, and `raise` of a Fault.
- `self`, globals and their attributes are looked up now. So a number that can change must be kept in a cell.
- A value of any type may be tested with `isinstance`, and then passed on or returned as what it is.
"""

import ast
import linecache
import operator
from collections.abc import Callable
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, NoReturn, Protocol

from bbcbasic.compiler.backends.wasm import builtins
from bbcbasic.compiler.backends.wasm import encoding as w
from bbcbasic.compiler.backends.wasm.builtins import Strings
from bbcbasic.compiler.backends.wasm.call_outs import CallOuts
from bbcbasic.compiler.backends.wasm.encoding import Code, Local, Routine
from bbcbasic.compiler.backends.wasm.memories import Memories
from bbcbasic.compiler.backends.wasm.representation import (
    INTEGER_TAG,
    REAL_TAG,
    STRING_TAG,
    TAG,
    VALUE_TYPE,
    WHOLE,
    Computed,
    Known,
    Operand,
)
from bbcbasic.compiler.ir.types import (
    ANY,
    INTEGER,
    NEVER,
    NOTHING,
    REAL,
    STRING,
    TRUTH,
    TYPE_OF_ANNOTATION,
    Type,
)
from bbcbasic.errors import NumberedErrors
from bbcbasic.native import Buffer

# Each operator in Python, on integers and on reals.
_OPERATORS: dict[type, tuple[Callable[[Any, Any], Any], bytes | None, bytes | None]] = {
    ast.Add: (operator.add, w.I64_ADD, w.F64_ADD),
    ast.Sub: (operator.sub, w.I64_SUB, w.F64_SUB),
    ast.Mult: (operator.mul, w.I64_MUL, w.F64_MUL),
    ast.Div: (operator.truediv, None, w.F64_DIV),
    ast.Pow: (operator.pow, None, None),
    ast.BitAnd: (operator.and_, w.I64_AND, None),
    ast.BitOr: (operator.or_, w.I64_OR, None),
    ast.BitXor: (operator.xor, w.I64_XOR, None),
    ast.LShift: (operator.lshift, w.I64_SHL, None),
    ast.RShift: (operator.rshift, w.I64_SHR_S, None),
    ast.Is: (operator.is_, None, None),
    ast.Eq: (operator.eq, w.I64_EQ, w.F64_EQ),
    ast.NotEq: (operator.ne, w.I64_NE, w.F64_NE),
    ast.Lt: (operator.lt, w.I64_LT_S, w.F64_LT),
    ast.LtE: (operator.le, w.I64_LE_S, w.F64_LE),
    ast.Gt: (operator.gt, w.I64_GT_S, w.F64_GT),
    ast.GtE: (operator.ge, w.I64_GE_S, w.F64_GE),
}
# By a buffer's format: the type of an item, its load, its store, and its size as a power of two.
_ITEMS = {
    "q": (INTEGER, w.I64_LOAD, w.I64_STORE, 3),
    "d": (REAL, w.F64_LOAD, w.F64_STORE, 3),
    "B": (INTEGER, w.I64_LOAD8_U, w.I64_STORE8, 0),
}
_TAGS = {int: INTEGER_TAG, float: REAL_TAG, str: STRING_TAG}


class Surroundings(Protocol):
    memories: Memories
    strings: Strings
    call_outs: CallOuts

    def call(self, function: Any, arguments: list[Operand]) -> Operand: ...

    def code(self, operand: Operand, wanted: Type) -> Code: ...


def type_of(operand: Operand) -> Type | None:
    """None for a part of the runtime."""
    return operand.type if isinstance(operand, Computed) else TYPE_OF_ANNOTATION.get(type(operand.value))


class FunctionTranslator:
    def __init__(self, around: Surroundings, function: Any, parameters: dict[str, Type | Known]) -> None:
        self._around = around
        self._code = around.code
        self._function = function
        self._names: dict[str, Known | tuple[Local, Type]] = {
            name: each if isinstance(each, Known) else (Local(VALUE_TYPE[each]), each)
            for name, each in parameters.items()
        }
        declared = TYPE_OF_ANNOTATION.get(function.__annotations__["return"])
        self._is_generic = declared is None
        self.result = declared or NOTHING
        locals_ = [each[0] for each in self._names.values() if not isinstance(each, Known)]
        self.routine = Routine(locals_, VALUE_TYPE[self.result], [])
        self.returns_early = False

    def translate(self) -> None:
        *body, last = _syntax_of(self._function).body
        code = self._block(body, 0)
        if isinstance(last, ast.Return) and last.value:
            code += self._result(last.value)
        else:
            code += self._statement(last, 0) + ([] if self.result is NOTHING else [w.UNREACHABLE])
        self.routine.code, self.routine.result = code, VALUE_TYPE[self.result]

    def _refuse(self, node: ast.AST) -> NoReturn:
        raise TypeError(f"{self._function.__qualname__}: no native code for `{ast.unparse(node)}`")

    # Statements. `depth` is the number of WebAssembly's blocks that are open.

    def _block(self, body: list[ast.stmt], depth: int) -> Code:
        return [piece for statement in body for piece in self._statement(statement, depth)]

    def _statement(self, node: ast.stmt, depth: int) -> Code:
        match node:
            case ast.Expr(ast.Constant(str())):
                return []
            case ast.Expr(call):
                done = self._expression(call)
                assert isinstance(done, Computed)
                return done.code if done.type in (NOTHING, NEVER) else [*done.code, w.DROP]
            case ast.Assign([target], value):
                return self._assign(target, self._expression(value))
            case ast.AugAssign(target, symbol, value):
                return self._assign(target, self._expression(ast.BinOp(target, symbol, value)))
            case ast.If(test, body, otherwise):
                condition = self._expression(test)
                if isinstance(condition, Known):
                    return self._block(body if condition.value else otherwise, depth)
                code = [*self._code(condition, TRUTH), w.IF + w.NO_VALUE, *self._block(body, depth + 1)]
                return (
                    [*code, w.ELSE, *self._block(otherwise, depth + 1), w.END]
                    if otherwise
                    else [*code, w.END]
                )
            case ast.While(test, body, []):
                return _loop(self._truth(test), self._block(body, depth + 2))
            case ast.For(ast.Name() as counter, ast.Call(ast.Name("range"), [*start, stop]), body, []) if (
                len(start) < 2
            ):
                limit = Local(w.I64)
                code = [*self._code(self._expression(stop), INTEGER), w.LOCAL_SET, limit]
                code += self._assign(counter, self._expression(start[0]) if start else Known(0))
                test_code = [*self._code(self._expression(counter), INTEGER), w.LOCAL_GET, limit, w.I64_LT_S]
                step = ast.AugAssign(counter, ast.Add(), ast.Constant(1))
                return code + _loop(test_code, self._block([*body, step], depth + 2))
            case ast.Return(value):
                self.returns_early = True
                return [*(self._result(value) if value else []), w.branch(depth)]
            case ast.Raise(ast.Call(fault, [])) if isinstance(known := self._known(fault), NumberedErrors):
                return self._around.call_outs.call(_raiser(known), [], NEVER).code
        self._refuse(node)

    def _result(self, node: ast.expr) -> Code:
        value = self._expression(node)
        if self._is_generic:
            self.result = type_of(value) or self._refuse(node)
        return self._code(value, self.result)

    def _assign(self, target: ast.expr, value: Operand) -> Code:
        kind = type_of(value)
        if isinstance(target, ast.Subscript):
            buffer, address, offset = self._item(target)
            item, _, store, _ = _ITEMS[memoryview(buffer).format]
            return self._around.memories.store(store, buffer, address, self._code(value, item), offset)
        if not isinstance(target, ast.Name):
            self._refuse(target)
        if kind is None:
            assert isinstance(value, Known)
            self._names[target.id] = value
            return []
        home = self._names.setdefault(target.id, (Local(VALUE_TYPE[kind]), kind))
        if isinstance(home, Known):
            self._refuse(target)
        return [*self._code(value, home[1]), w.LOCAL_SET, home[0]]

    # Expressions

    def _expression(self, node: ast.expr) -> Operand:
        match node:
            case ast.Name(name):
                home = self._names.get(name)
                if home is None:
                    scope = self._function.__globals__
                    return Known(scope[name] if name in scope else scope["__builtins__"][name])
                return home if isinstance(home, Known) else Computed([w.LOCAL_GET, home[0]], home[1])
            case ast.Constant(value):
                return Known(value)
            case ast.Attribute(owner, name):
                part = self._known(owner)
                found = Known(getattr(part, name))
                if not type_of(found) or isinstance(part, ModuleType | range):
                    return found
            case ast.BinOp(left, symbol, right):
                return self._binary(self._expression(left), symbol, self._expression(right))
            case ast.Subscript(text, ast.Slice(start, stop, None)):
                ends = [
                    self._expression(start or ast.Constant(0)),
                    self._expression(stop or ast.Constant(255)),
                ]
                return self._around.call(builtins.cut, [self._expression(text), *ends])
            case ast.Subscript():
                buffer, address, offset = self._item(node)
                item, load, _, _ = _ITEMS[memoryview(buffer).format]
                return Computed(self._around.memories.load(load, buffer, address, offset), item)
            case ast.Call(function, arguments, []):
                return self._call(function, arguments)
            case ast.Compare(left, [symbol], [right]):
                return self._binary(self._expression(left), symbol, self._expression(right))
            case ast.Compare(left, [first, second], [middle, right]):
                tests = ast.Compare(left, [first], [middle]), ast.Compare(middle, [second], [right])
                return Computed([*self._truth(tests[0]), *self._truth(tests[1]), w.I32_AND], TRUTH)
            case ast.BoolOp(word, [first, *others]):
                rest = ast.BoolOp(word, others) if len(others) > 1 else others[0]
                if _is_cheap(rest):
                    join = w.I32_AND if isinstance(word, ast.And) else w.I32_OR
                    return Computed([*self._truth(first), *self._truth(rest), join], TRUTH)
                yes, no = (
                    (self._truth(rest), [w.i32(0)])
                    if isinstance(word, ast.And)
                    else ([w.i32(1)], self._truth(rest))
                )
                return Computed([*self._truth(first), w.IF + w.I32, *yes, w.ELSE, *no, w.END], TRUTH)
            case ast.UnaryOp(ast.Not(), operand):
                return Computed([*self._truth(operand), w.I32_EQZ], TRUTH)
            case ast.UnaryOp(ast.USub(), operand):
                number = self._expression(operand)
                if isinstance(number, Computed) and number.type is REAL:
                    return Computed([*number.code, w.F64_NEG], REAL)
                return self._binary(Known(0), ast.Sub(), number)
            case ast.IfExp():
                return self._choice(node)
        self._refuse(node)

    def _known(self, node: ast.expr) -> Any:
        operand = self._expression(node)
        return operand.value if isinstance(operand, Known) else self._refuse(node)

    def _truth(self, node: ast.expr) -> Code:
        return self._code(self._expression(node), TRUTH)

    def _binary(self, left: Operand, symbol: ast.operator | ast.cmpop, right: Operand) -> Operand:
        in_python, on_integers, on_reals = _OPERATORS.get(type(symbol)) or self._refuse(symbol)
        if isinstance(left, Known) and isinstance(right, Known):
            return Known(in_python(left.value, right.value))
        types, strings = {type_of(left), type_of(right)}, self._around.strings
        if STRING in types:
            if isinstance(symbol, ast.cmpop):
                return self._binary(self._around.call(strings.order, [left, right]), symbol, Known(0))
            return self._around.call(
                {ast.Add: strings.join, ast.Mult: strings.repeat}[type(symbol)], [left, right]
            )
        if not types <= {*WHOLE, REAL, TRUTH}:
            self._refuse(symbol)
        if types == {TRUTH} and isinstance(symbol, ast.BitAnd | ast.BitOr):
            kind, instruction = TRUTH, w.I32_AND if isinstance(symbol, ast.BitAnd) else w.I32_OR
        elif REAL in types or not on_integers:
            kind, instruction = REAL, on_reals or self._refuse(symbol)
        else:
            kind, instruction = INTEGER, on_integers
        code = [*self._code(left, kind), *self._code(right, kind), instruction]
        return Computed(code, TRUTH if isinstance(symbol, ast.cmpop) else kind)

    def _choice(self, node: ast.IfExp) -> Computed:
        yes, no = self._expression(node.body), self._expression(node.orelse)
        kind = type_of(yes) or self._refuse(node)
        if type_of(no) is not kind and not {kind, type_of(no)} <= WHOLE:
            self._refuse(node)
        yes_code, no_code, test = self._code(yes, kind), self._code(no, kind), self._truth(node.test)
        if _is_cheap(node.body) and _is_cheap(node.orelse):
            return Computed([*yes_code, *no_code, *test, w.SELECT], kind)
        return Computed([*test, w.IF + VALUE_TYPE[kind], *yes_code, w.ELSE, *no_code, w.END], kind)

    def _item(self, node: ast.Subscript) -> tuple[Buffer, Code | int, int]:
        """An item of a buffer: the buffer, an address in it, and an offset from that."""
        buffer, position, offset = self._known(node.value), node.slice, 0
        if isinstance(position, ast.BinOp) and isinstance(position.op, ast.Add):
            # A constant can be the instruction's own offset, so that neighbouring items share their address.
            added = self._expression(position.right)
            if isinstance(added, Known) and added.value >= 0:
                position, offset = position.left, added.value
        index = self._expression(position)
        *_, shift = _ITEMS[memoryview(buffer).format]
        if isinstance(index, Known):
            return buffer, index.value << shift, offset << shift
        scale = w.i32(shift) + w.I32_SHL if shift else b""
        return buffer, [*index.code, w.I32_WRAP_I64 + scale], offset << shift

    def _call(self, function: ast.expr, nodes: list[ast.expr]) -> Operand:
        arguments: list[Operand] = []
        for node in nodes:
            arguments += (
                map(Known, self._known(node.value))
                if isinstance(node, ast.Starred)
                else [self._expression(node)]
            )
        if isinstance(function, ast.Attribute) and isinstance(
            owner := self._expression(function.value), Computed
        ):
            return self._around.call(
                getattr({STRING: str, REAL: float}.get(owner.type, int), function.attr), [owner, *arguments]
            )
        if (called := self._known(function)) is isinstance:
            tag = w.i64(TAG) + w.I64_AND + w.i64(_TAGS[self._known(nodes[1])]) + w.I64_EQ
            return Computed([*self._code(arguments[0], ANY), tag], TRUTH)
        return self._around.call(called, arguments)


def _loop(test: Code, body: Code) -> Code:
    return [w.LOOP + w.NO_VALUE, *test, w.IF + w.NO_VALUE, *body, w.branch(1), w.END + w.END]


def _is_cheap(node: ast.AST) -> bool:
    """Whether it can be worked out even if it is not needed, which saves a branch."""
    return not isinstance(node, ast.Call | ast.Subscript) and all(map(_is_cheap, ast.iter_child_nodes(node)))


@cache
def _raiser(fault: NumberedErrors) -> Callable[[], NoReturn]:
    def raise_fault() -> NoReturn:
        raise fault()

    return raise_fault


@cache
def _syntax_of(function: FunctionType) -> ast.FunctionDef:
    """Only its own lines are parsed: `inspect` would take several times as long to find them."""
    code = function.__code__
    last = max(end or 0 for _, end, _, _ in code.co_positions())
    lines = linecache.getlines(function.__globals__["__file__"], function.__globals__)[
        code.co_firstlineno - 1 : last
    ]
    margin = lines[0].removesuffix(lines[0].lstrip())
    (definition,) = ast.parse("".join([line.removeprefix(margin) for line in lines])).body
    assert isinstance(definition, ast.FunctionDef)
    return definition
