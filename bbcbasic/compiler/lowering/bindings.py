"""Binds the methods that define operations and keywords to one running BASIC."""

from collections.abc import Callable
from typing import Any

from bbcbasic.compiler.ir.operations import NAMES
from bbcbasic.keywords.library import Keywords
from bbcbasic.runtime.state import State


class Bindings:
    def __init__(self, state: State, keywords: Keywords) -> None:
        self.state = state
        self.keywords = keywords
        self._parts = {type(part): part for part in (*vars(state).values(), *vars(keywords).values())}
        self.functions = {operation: self.bind(operation.function) for operation in NAMES}

    def bind(self, function: Any) -> Callable[..., Any]:
        """A method goes with the one instance of its class. A plain function needs nothing."""
        owner, _, _ = function.__qualname__.rpartition(".")
        bound: Callable[..., Any] = (
            function.__get__(self._parts[function.__globals__[owner]]) if owner else function
        )
        return bound
