"""The two tiers: `cold` walks a block's steps and can run anything, and `wasm` makes hot blocks native."""

from collections.abc import Callable, Sequence
from typing import Protocol

from bbcbasic.compiler.ir.blocks import Block
from bbcbasic.native import Label


class NoEngine(Exception):
    """Nothing here can run WebAssembly of our kind."""


class Backend(Protocol):
    """Something that can run blocks."""

    def compile(self, blocks: Sequence[Block]) -> dict[Label, Callable[[], Label]]:
        """Code for each block that it can take, which runs at least that block and gives the next label.

        If it raises an error, the cell FAULT_ADDRESS says where that is to be reported.
        """

    def discard(self) -> None:
        """Forget all code. Any that is running stops at the end of its statement."""

    def close(self) -> None:
        """Free what the code takes. None of it may be running."""
