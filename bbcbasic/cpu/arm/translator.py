"""Turns the code that can be reached from an address into the source of one Python function.

The function takes the program counter and the registers, and runs until control leaves its instructions.
Inside one `while`, each block stands under a test of `pc`, in order of address: a jump forward falls down the
tests, and a jump back starts them again. Tests that skip half of what is left keep either way short.
A block that jumps to its own start has a loop of its own.
"""

from collections import deque
from collections.abc import Callable, Container
from typing import NamedTuple

from bbcbasic.cpu.arm.encoding import SET_FLAGS
from bbcbasic.cpu.arm.instructions import Decoded, decode
from bbcbasic.cpu.arm.liveness import live_after
from bbcbasic.cpu.arm.state import ALL_FLAGS, ALWAYS, NAMES, PASSES

MOST_INSTRUCTIONS = 256
"""Compiling a word takes as long as running it hundreds of times, so look no further ahead than this."""

TICKS_BETWEEN_PAUSES = 8000


class Translation(NamedTuple):
    source: str
    entries: list[int]
    """The addresses at which the function may be started."""
    addresses: list[int]
    """Those of all its instructions, in order."""


class SourceWriter:
    def __init__(self, ram_size: int, *, paced: bool) -> None:
        self._ram_size = ram_size
        self._paced = paced

    def translate(self, start: int, fetch: Callable[[int], int | None], known: Container[int]) -> Translation:
        """`fetch` gives None for a word to leave out. Jumps to `known` addresses are not followed."""
        words, code, leaders = self._explore(start, fetch, known)
        for address, live in live_after(words, code).items():
            if live != ALL_FLAGS and words[address] & SET_FLAGS:
                code[address] = decode(words[address], address, self._ram_size, live)
        addresses = sorted(code)
        entries = [address for address in addresses if address in leaders]
        blocks = [(entry, self._block(entry, code, leaders)) for entry in entries]
        body = ["while True:", *_indented([*_ladder(blocks), "break"])]
        save = [f"state[:] = {NAMES}"]
        lines = [f"{NAMES} = state"]
        if self._paced:
            lines.append("ticks = 0")
            save.append("meter.ticks += ticks")
        lines += ["try:", *_indented(body), "finally:", *_indented(save), "return pc"]
        return Translation(
            "\n".join([f"def run(pc, state, entries={set(entries)}):", *_indented(lines)]), entries, addresses
        )

    def _explore(
        self, start: int, fetch: Callable[[int], int | None], known: Container[int]
    ) -> tuple[dict[int, int], dict[int, Decoded], set[int]]:
        words: dict[int, int] = {}
        code: dict[int, Decoded] = {}
        leaders = {start}
        waiting = deque([start])
        while waiting:
            address = waiting.popleft()
            while address not in code and len(code) < MOST_INSTRUCTIONS:
                if (word := fetch(address)) is None:
                    break
                words[address] = word
                instruction = code[address] = decode(word, address, self._ram_size)
                address += 4
                if instruction.target is not None:
                    leaders.add(instruction.target)
                    if instruction.target not in known:
                        waiting.append(instruction.target)
                if instruction.jumps:
                    leaders.add(address)
                if instruction.condition == ALWAYS and not instruction.returns:
                    break
        return words, code, leaders

    def _block(self, entry: int, code: dict[int, Decoded], leaders: set[int]) -> list[str]:
        lines: list[str] = []
        address, ticks = entry, 0
        while True:
            instruction = code[address]
            effect = instruction.lines + self._after_jump(instruction, address, code)
            address += 4
            if instruction.condition == ALWAYS:
                ticks += instruction.ticks
                lines += effect
            else:
                ticks += 1
                if self._paced and instruction.ticks > 1:
                    effect = [f"ticks += {instruction.ticks - 1}", *effect]
                lines += [f"if {PASSES[instruction.condition]}:", *_indented(effect or ["pass"])]
                if instruction.jumps:
                    lines.append(f"else: pc = {address}")
            if instruction.jumps:
                break
            if address in leaders or address not in code:
                lines.append(f"pc = {address}")
                break
        if self._paced:
            lines.insert(0, f"ticks += {ticks}")
        # A pause leaves `pc` at this block, which no later test matches.
        return ["while True:", *_indented([*lines, "break"])] if instruction.target == entry else lines

    def _after_jump(self, instruction: Decoded, address: int, code: Container[int]) -> list[str]:
        if not instruction.jumps:
            return []
        if instruction.target is not None and instruction.target not in code:
            return ["break"]
        if instruction.target is not None and instruction.target > address:
            return []
        pause = f" or ticks > {TICKS_BETWEEN_PAUSES}" if self._paced else ""
        leaves = "pc not in entries or " if instruction.target is None else ""
        return [f"if {leaves}machine.attention{pause}: break", "continue"]


def _ladder(blocks: list[tuple[int, list[str]]]) -> list[str]:
    if len(blocks) <= 3:
        return [line for entry, lines in blocks for line in (f"if pc == {entry}:", *_indented(lines))]
    half = len(blocks) // 2
    return [f"if pc < {blocks[half][0]}:", *_indented(_ladder(blocks[:half])), *_ladder(blocks[half:])]


def _indented(lines: list[str]) -> list[str]:
    return [" " + line for line in lines]
