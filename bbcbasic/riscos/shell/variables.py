"""System variables."""

import re
from collections.abc import Callable
from enum import IntEnum
from fnmatch import fnmatchcase
from typing import NamedTuple

from bbcbasic.errors import BasicError
from bbcbasic.machine.errors import OsFault
from bbcbasic.machine.filing.finder import RUN_PATH
from bbcbasic.machine.filing.names import has_wildcards
from bbcbasic.machine.filing.stamps import TYPE_NAMES
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import LONGEST_STRING
from bbcbasic.riscos.dates import STANDARD_FORMAT, format_date
from bbcbasic.riscos.shell import gstrans

MOST_VARIABLES = 1000
_DEEPEST_MACRO = 32
_MOST_EXPANSIONS = 1000  # for one name, since macros can multiply

_CLOCK_FORMATS = {"Sys$Time": "%24:%MI:%SE", "Sys$Date": "%W3,%DY %M3", "Sys$Year": "%CE%YR"}
_CLOCK_KEYS = frozenset(map(str.lower, _CLOCK_FORMATS))
_AT_START = {
    "File$Path": "",
    "Run$Path": RUN_PATH,
    "Sys$DateFormat": STANDARD_FORMAT,
    "Sys$RCLimit": "256",
    "Sys$ReturnCode": "0",
    **{f"File$Type_{number:03X}": name for number, name in TYPE_NAMES.items()},
}


class VariableType(IntEnum):
    STRING = 0
    NUMBER = 1
    MACRO = 2


class SystemVariable(NamedTuple):
    name: str
    kind: VariableType
    text: str
    """A number is kept in decimal."""


def not_found(name: str) -> BasicError:
    return BasicError(0x124, f"System variable '{name}' not found")


class SystemVariables:
    """Names ignore case. Where one is looked up, * stands for any characters and # for one."""

    def __init__(self, machine: Machine) -> None:
        self._check_in = machine.check_in
        self._clock = machine.clock
        self._function_keys = machine.keyboard.function_keys
        self._variables = {
            name.lower(): SystemVariable(name, VariableType.STRING, text) for name, text in _AT_START.items()
        }
        self._depth = 0
        self._expansions = 0

    def matching(self, pattern: str) -> list[SystemVariable]:
        """In the order of their names in capitals."""
        key = pattern.lower()
        if key in self._variables:
            return [self._variables[key]]
        fits = _matcher(key)
        wild = has_wildcards(key)
        found = [variable for name, variable in self._variables.items() if fits(name)] if wild else []
        found += [
            SystemVariable(
                name, VariableType.STRING, format_date(self._clock.date + self._clock.zone, template)
            )
            for name, template in _CLOCK_FORMATS.items()
            if fits(name.lower())
        ]
        return sorted(found, key=lambda variable: variable.name.upper())

    def get(self, name: str) -> str | None:
        """The first match's value as text, with a macro expanded."""
        self._check_in()  # One short text can name long macros thousands of times.
        key = name.lower()
        if key not in self._variables and key not in _CLOCK_KEYS and not has_wildcards(key):
            return None  # as for nearly every star command's alias
        found = self.matching(name)
        return self.expand(found[0]) if found else None

    def value(self, name: str) -> int | str | None:
        variable = self._variables.get(name.lower())
        return int(variable.text) if variable and variable.kind is VariableType.NUMBER else self.get(name)

    def expand(self, variable: SystemVariable) -> str:
        if variable.kind is not VariableType.MACRO:
            return variable.text
        self._expansions = self._expansions + 1 if self._depth else 0
        if self._depth >= _DEEPEST_MACRO or self._expansions >= _MOST_EXPANSIONS:
            raise OsFault.TOO_COMPLEX()
        self._depth += 1
        try:
            return self.translate(variable.text)
        finally:
            self._depth -= 1

    def translate(self, text: str, *, quotes: bool = True) -> str:
        """GSTrans."""
        return gstrans.translate(text, self.get, 0 if quotes else gstrans.NO_QUOTES)[0]

    def set(self, name: str, value: int | str, *, macro: bool = False) -> None:
        """A name with wildcards changes its first match."""
        if has_wildcards(name) and (found := self.matching(name)):
            name = found[0].name
        if not re.fullmatch(r"[^\0- *#]{1,255}", name):
            raise OsFault.BAD_VARIABLE_NAME()
        if name.lower() in _CLOCK_KEYS:
            raise OsFault.BAD_VARIABLE_NAME("The clock's variables cannot be set; TIME$ can.")
        if len(str(value)) > LONGEST_STRING:
            raise OsFault.VARIABLE_TOO_LONG()
        old = self._variables.get(name.lower())
        if old is None and len(self._variables) >= MOST_VARIABLES:
            raise OsFault.NO_ROOM_FOR_VARIABLE(f"There may be {MOST_VARIABLES} system variables.")
        kind = (
            VariableType.NUMBER
            if isinstance(value, int)
            else VariableType.MACRO
            if macro
            else VariableType.STRING
        )
        self._variables[name.lower()] = SystemVariable(old.name if old else name, kind, str(value))
        self._update_function_key(name)

    def unset(self, name: str) -> None:
        self._variables.pop(name.lower(), None)
        self._update_function_key(name)

    def _update_function_key(self, name: str) -> None:
        if key := re.fullmatch(r"key\$([0-9]|1[0-5])", name.lower()):
            self._function_keys[int(key[1])] = self.get(name) or ""


def _matcher(pattern: str) -> Callable[[str], bool]:
    if not has_wildcards(pattern):
        return lambda name: name == pattern
    host_pattern = pattern.replace("[", "[[]").replace("?", "[?]").replace("#", "?")
    return lambda name: fnmatchcase(name, host_pattern)
