"""The calls and commands for system variables, GSTrans and expressions."""

import re

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import BadSyntax, OsFault
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import CONTROL_CODES, RESULT_TEXT
from bbcbasic.riscos.calls.results import LINE_ENDS, fill_buffer, print_line
from bbcbasic.riscos.files.arguments import words
from bbcbasic.riscos.shell import gstrans
from bbcbasic.riscos.shell.expressions import evaluate
from bbcbasic.riscos.shell.variables import SystemVariables, VariableType, not_found
from bbcbasic.riscos.tables import Table

table = Table()

_EXPANDED, _LITERAL = 3, 4  # types that are asked for, but never stored
_LONGEST_NAME = 255
_COUNT_BITS = gstrans.IN_QUOTES - 1  # of R2, below the options
_NAME_ENDS = CONTROL_CODES + b" "


@table.swi("OS_ReadVarVal")
def read_variable(machine: Machine, registers: Registers) -> None:
    """R3 is 0, or from the last call to go on to the next name. A negative R2 asks only for the length."""
    r, memory = registers.r, machine.memory
    pattern = memory.read_string_start(r[0], _LONGEST_NAME + 1, _NAME_ENDS)
    after = memory.read_string(r[3]).upper() if r[3] else ""
    variable = next(
        (v for v in machine.part(SystemVariables).matching(pattern) if v.name.upper() > after), None
    )
    size, r[2] = r[2], 0
    if variable is None:
        raise not_found(pattern)
    if r[4] == _EXPANDED:
        value = machine.part(SystemVariables).expand(variable).encode("latin-1")
        r[4] = int(VariableType.STRING if variable.kind is VariableType.NUMBER else variable.kind)
    elif variable.kind is VariableType.NUMBER:
        value, r[4] = int(variable.text).to_bytes(4, "little", signed=True), int(VariableType.NUMBER)
    else:
        value, r[4] = variable.text.encode("latin-1"), int(variable.kind)
    memory.write_string(RESULT_TEXT, variable.name)
    r[2:4] = ~len(value) if size < 0 else min(len(value), size), RESULT_TEXT
    if r[2] > 0:
        memory.write(r[1], value[:size])
    if len(value) > size:
        raise OsFault.BUFFER_OVERFLOW()


@table.swi("OS_SetVarVal")
def set_variable(machine: Machine, registers: Registers) -> None:
    r, memory, variables = registers.r, machine.memory, machine.part(SystemVariables)
    name = memory.read_string_start(r[0], _LONGEST_NAME + 1, _NAME_ENDS)
    if r[2] < 0:
        found = variables.matching(name)
        if not found:
            raise not_found(name)
        variables.unset(found[0].name)
    elif r[4] == VariableType.STRING:
        variables.set(name, variables.translate(memory.read_string(r[1], LINE_ENDS)))
    elif r[4] == VariableType.NUMBER:
        variables.set(name, memory.read_word(r[1]))
    elif r[4] == VariableType.MACRO:
        variables.set(name, memory.read_string(r[1], LINE_ENDS), macro=True)
    elif r[4] == _EXPANDED:
        value = evaluate(memory.read_string(r[1], LINE_ENDS), variables)
        variables.set(name, value)
        r[4] = int(isinstance(value, int))
    elif r[4] == _LITERAL:
        variables.set(name, memory.read(r[1], r[2]).decode("latin-1"))
    else:
        raise OsFault.BAD_VARIABLE_TYPE()


@table.swi("OS_GSTrans")
def translate(machine: Machine, registers: Registers) -> None:
    r = registers.r
    source = machine.memory.read_string(r[0], LINE_ENDS)
    text, end = gstrans.translate(source, machine.part(SystemVariables).get, r[2])
    size = r[2] & gstrans.SPACE_ENDS - 1
    machine.memory.write(r[1], (text + "\0")[:size].encode("latin-1"))
    registers.carry = len(text) >= size
    r[0] += end
    r[2] = min(len(text), size)


@table.swi("OS_GSInit")
def begin_translating(machine: Machine, registers: Registers) -> None:
    """R1 is the first character that is not a space, and Z says that there is none."""
    r = registers.r
    source = machine.memory.read_string(r[0], LINE_ENDS)
    place, r[2] = gstrans.begin(source, r[2])
    r[1] = machine.memory.read(r[0] + len(source) - len(source.lstrip(" ")), 1)[0]
    r[0] += place
    registers.zero = r[1] in LINE_ENDS


@table.swi("OS_GSRead")
def read_translated(machine: Machine, registers: Registers) -> None:
    """R0 stays at a `<variable>` until its value is used up, while R2 counts the characters given."""
    r = registers.r
    source = machine.memory.read_string(r[0], LINE_ENDS)
    given, options = r[2] & _COUNT_BITS, r[2] & ~_COUNT_BITS
    place = 0
    while True:
        piece, end = gstrans.read_piece(source, place, machine.part(SystemVariables).get, options)
        if piece is None or given < len(piece):
            break
        place, given = end, 0
    registers.carry = piece is None
    if piece is None:
        r[:3] = r[0] + end, machine.memory.read(r[0] + end - 1, 1)[0], options
    elif given + 1 < len(piece):
        r[:3] = r[0] + place, ord(piece[given]), options + given + 1
    else:
        r[:3] = r[0] + end, ord(piece[given]), options


@table.swi("OS_EvaluateExpression")
def evaluate_expression(machine: Machine, registers: Registers) -> None:
    r = registers.r
    value = evaluate(machine.memory.read_string(r[0], LINE_ENDS), machine.part(SystemVariables))
    if isinstance(value, int):
        r[1:3] = 0, value
    else:
        fill_buffer(machine, r[1], r[2], value, b"")
        r[2] = len(value)


def _name_and_value(tail: str) -> tuple[str, str]:
    name, _, value = tail.partition(" ")
    if not value.strip(" "):
        raise BadSyntax
    return name, value.lstrip(" ")


@table.command("Set", "<name> <text>")
def set_string(machine: Machine, tail: str) -> None:
    """Sets a system variable."""
    name, text = _name_and_value(tail)
    machine.part(SystemVariables).set(name, machine.part(SystemVariables).translate(text))


@table.command("SetEval", "<name> <expression>")
def set_evaluated(machine: Machine, tail: str) -> None:
    """Sets a system variable to an expression's value."""
    name, expression = _name_and_value(tail)
    machine.part(SystemVariables).set(name, evaluate(expression, machine.part(SystemVariables)))


@table.command("SetMacro", "<name> <text>")
def set_macro(machine: Machine, tail: str) -> None:
    """Sets a system variable that is translated each time it is read."""
    name, text = _name_and_value(tail)
    machine.part(SystemVariables).set(name, text, macro=True)


@table.command("Unset", "<name>")
def unset(machine: Machine, tail: str) -> None:
    """Deletes system variables."""
    for variable in machine.part(SystemVariables).matching(*words(tail, 1, 1)):
        machine.part(SystemVariables).unset(variable.name)


@table.command("Show", "[<name>]")
def show(machine: Machine, tail: str) -> None:
    """Lists system variables."""
    for name, kind, text in machine.part(SystemVariables).matching(words(tail, 0, 1)[0] or "*"):
        label = "" if kind is VariableType.STRING else f"({kind.name.title()})"
        value = gstrans.printable(text, is_source=kind is VariableType.MACRO)
        print_line(machine, f"{name}{label} : {value}")


@table.command("Eval", "<expression>")
def show_value(machine: Machine, tail: str) -> None:
    """Prints an expression's value."""
    if not tail:
        raise BadSyntax
    value = evaluate(tail, machine.part(SystemVariables))
    kind = "an integer" if isinstance(value, int) else "a string"
    print_line(machine, f"Result is {kind}, value : {value}")


@table.command("If", "<expression> Then <command> [Else <command>]")
def run_if(machine: Machine, tail: str) -> None:
    """Runs a command if an expression is not 0."""
    parts = re.fullmatch(r'((?:"[^"]*"|[^"])*?) then(?: (.*?))??(?: else(?: (.*))?)?', tail, re.IGNORECASE)
    if not parts:
        raise OsFault.NO_THEN() if tail else BadSyntax
    condition = evaluate(parts[1], machine.part(SystemVariables))
    if isinstance(condition, str):
        raise OsFault.STRING_CONDITION()
    machine.oscli((parts[2] if condition else parts[3]) or "")
