"""The native tier's Backend."""

import sys
from collections.abc import Callable, Sequence
from functools import partial

from bbcbasic.compiler.backends.wasm.builtins import Full, Strings
from bbcbasic.compiler.backends.wasm.call_outs import CallOuts
from bbcbasic.compiler.backends.wasm.encoding import NO_VALUE, Routine
from bbcbasic.compiler.backends.wasm.modules import TABLE_SIZE, Linker
from bbcbasic.compiler.backends.wasm.regions import SLOT_SHIFT, write_region
from bbcbasic.compiler.backends.wasm.routines import SMALL, Routines
from bbcbasic.compiler.ir.blocks import Block, walk
from bbcbasic.native import Label
from bbcbasic.runtime.state import State
from bbcbasic.runtime.storage.cells import ENTRY_POINTS, FUEL

if sys.platform == "emscripten":
    from bbcbasic.compiler.backends.wasm.browser import BrowserEngine as Engine
else:
    from bbcbasic.compiler.backends.wasm.wasmtime import Engine

_FULL_TANK = 10_000
"""Jumps between looks for Escape. They take from 20 microseconds to a few hundredths of a second."""
_REGION_SIZE = 600
"""In instructions. The time to compile a function grows faster than its size."""
_FEW_REGIONS, _LARGE = 2, 300
"""Where there is little to compile, time is spent on putting even large routines in line."""
_LARGEST_BLOCK = 1300
"""Even if each instruction made three of the longest strings, they would all fit in the ring."""


class WasmBackend:
    """Raises NoEngine if this host cannot run WebAssembly."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._cells = state.cells.integers
        self._generation: _Generation | None = None
        self._labels: list[Label] = []

    def compile(self, blocks: Sequence[Block]) -> dict[Label, Callable[[], Label]]:
        if self._generation is None or not self._labels:
            self.close()
            self._generation = _Generation(self._state)
        entry_points = self._generation.add(_regions(blocks))
        self._labels += entry_points
        for label, entry_point in entry_points.items():
            self._cells[ENTRY_POINTS[label]] = entry_point
        return {label: partial(self._run, self._generation.engine.enter, label) for label in entry_points}

    def _run(self, enter: Callable[[Label], Label], label: Label) -> Label:
        self._cells[FUEL] = _FULL_TANK
        try:
            return enter(label)
        finally:
            self._cells[FUEL] = 0

    def discard(self) -> None:
        while self._labels:
            self._cells[ENTRY_POINTS[self._labels.pop()]] = 0

    def close(self) -> None:
        # One that is running is freed later, when nothing refers to it.
        if self._generation and not self._generation.engine.is_running:
            self._generation.engine.close()
        self._generation = None


class _Generation:
    """The code made between one dropping and the next. An engine can free its code only all at once."""

    def __init__(self, state: State) -> None:
        cells, machine = state.cells, state.machine
        buffers = cells.bytes, machine.memory.ram, machine.memory.screen_buffer, machine.memory.module_area
        memories, strings = Engine.lay_out(buffers), Strings(cells)
        call_outs = CallOuts(cells, memories, strings, machine)
        self._routines = Routines(memories, strings, call_outs)
        self._linker = Linker(memories.sizes)
        _, first = self._linker.link([write_region(self._routines, [], -1)], 0)
        self.engine = Engine(buffers, first, call_outs.handlers, cells.integers)
        self._next_slot = 1

    def add(self, regions: list[list[Block]]) -> dict[Label, int]:
        """Gives the blocks' entry points. Once there is no more room, there are none."""
        first, self._next_slot = self._next_slot, self._next_slot + len(regions)
        if self._next_slot > TABLE_SIZE or not regions:
            return {}
        in_line = _LARGE if len(regions) <= _FEW_REGIONS else SMALL
        try:
            roots = [
                write_region(self._routines, region, slot, in_line)
                for slot, region in enumerate(regions, first)
            ]
        except Full:
            self._next_slot = TABLE_SIZE
            return {}
        self.engine.instantiate(*self._linker.link(roots, first))
        return {
            block.label: slot << SLOT_SHIFT | position
            for slot, region in enumerate(regions, first)
            for position, block in enumerate(region)
        }


def check_engine() -> str:
    """The engine's name and version, once it has taken a module of our kind. Raises NoEngine."""
    buffers = [bytearray(1)]
    _, first = Linker(Engine.lay_out(buffers).sizes).link([Routine([], NO_VALUE, [])], 0)
    Engine(buffers, first, [], []).close()
    return Engine.name()


def _regions(blocks: Sequence[Block]) -> list[list[Block]]:
    regions: list[list[Block]] = []
    room = 0
    for block in sorted(blocks, key=lambda block: block.address):
        size = sum(1 for _ in walk(block.code))
        if size <= _LARGEST_BLOCK:
            if size > room:
                regions.append([])
                room = _REGION_SIZE
            regions[-1].append(block)
            room -= size
    return regions
