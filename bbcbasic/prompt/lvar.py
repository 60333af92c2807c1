"""LVAR: the variables, the procedures and functions called so far, and the libraries."""

import re
from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.image import split_image
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.runtime.storage.arrays import Array
from bbcbasic.values.numerals import format_number

_NINE_DIGITS = 0x900
_RESIDENT_NAMES = [f"{letter}%" for letter in ascii_uppercase]
_CONTROLS_TO_DOTS = dict.fromkeys([*range(32), 127], ".")
_PARAMETER_LIST = re.compile(rf" *DEF *(?:PROC|FN){patterns.ROUTINE_CHARACTER}*\(((?:[^()]|\([^()]*\))*)\)")


def list_variables(interpreter: Interpreter) -> Iterator[str]:
    variables = interpreter.variables
    yield f'Static Integer variables: @% = "{_describe_format(variables["@%"])}"'
    yield from _in_columns((_describe(name, variables[name]) for name in _RESIDENT_NAMES), 20)
    # The machine keeps a list for each initial, in order of creation.
    dynamic = sorted(
        (item for item in variables.items() if item[0] not in ("@%", *_RESIDENT_NAMES)),
        key=lambda item: item[0][0],
    )
    yield from _section("Dynamic variables:", _in_columns((_describe(*item) for item in dynamic), 20))
    for title, prefix in (("Procedures:", "PROC"), ("Functions:", "FN")):
        routines = (
            name + _parameters(text)
            for name, text in interpreter.program.routines_called
            if name.startswith(prefix)
        )
        yield from _section(title, _in_columns(routines, 40))
    for title, libraries in (
        ("Libraries:", interpreter.program.libraries),
        ("Installed libraries:", interpreter.program.installed),
    ):
        first_lines = (line for library in libraries for line in split_image(library.image)[:1])
        yield from _section(title, (expand_tokens(line.text) for line in first_lines))


def _section(title: str, rows: Iterable[str]) -> list[str]:
    body = list(rows)
    return [title, *body] if body else []


def _in_columns(entries: Iterable[str], spacing: int) -> Iterator[str]:
    row = ""
    for entry in entries:
        column = (len(row) // spacing + 1) * spacing if row else 0
        if column >= 80:
            yield row
            row, column = "", 0
        row = row.ljust(column) + entry
    if row:
        yield row


def _describe_format(at_percent: int) -> str:
    width, digits, style, flag = (at_percent & 0xFFFFFFFF).to_bytes(4, "little")
    return f"{'+' if flag else ''}{'gef'[min(style & 15, 2)]}{width}{',' if style & 0x80 else '.'}{digits}"


def _describe(name: str, value: int | float | str | Array) -> str:
    if isinstance(value, Array):
        return f"{name}{','.join(str(size - 1) for size in value.shape) or 'undimensioned'})"
    if isinstance(value, str):
        return f'{name} = "{value.translate(_CONTROLS_TO_DOTS)}"'
    return f"{name} = {format_number(value, _NINE_DIGITS)}"


def _parameters(definition: bytes) -> str:
    found = _PARAMETER_LIST.match(expand_tokens(definition))
    if found is None:
        return ""
    return f"({','.join(_parameter_type(text.strip()) for text in re.split(r',(?![^(]*[)])', found[1]))})"


def _parameter_type(parameter: str) -> str:
    if parameter.startswith("RETURN"):
        return "RETURN " + _parameter_type(parameter.removeprefix("RETURN").lstrip())
    if parameter.endswith("()"):
        return _parameter_type(parameter[:-2]) + " array"
    if parameter.startswith("$"):
        return "$ string"
    name = parameter.partition("(")[0]
    if "?" in name:
        return "byte"
    if name.endswith("$"):
        return "string"
    return "integer" if "!" in name or (name.endswith("%") and "|" not in name) else "real"
