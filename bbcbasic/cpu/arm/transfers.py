"""Python source for loads and stores.

Plain RAM is reached in line, and so is a page of the screen that is being drawn on. All else goes to the Bus.
A store into translated code ends the function that makes it, so a store is an instruction's last act.
"""

from bbcbasic.cpu.arm import shifter
from bbcbasic.cpu.arm.bus import PAGE_BITS, PAGE_SIZE
from bbcbasic.cpu.arm.encoding import (
    BEFORE,
    BYTE,
    LOAD,
    PC,
    RD,
    REGISTER_OFFSET,
    RN,
    UP,
    WITH_FLAGS,
    WORD,
    WRITE_BACK,
)
from bbcbasic.cpu.arm.state import ADDRESS_BITS, read, restore_flags


def single_transfer(word: int, address: int, ram_size: int) -> list[str]:
    base_number, number = word >> RN & 15, word >> RD & 15
    base = read(base_number, address)
    offset = shifter.shifted_register(word, address).value if word & REGISTER_OFFSET else str(word & 0xFFF)
    moved = base if offset == "0" else f"{base} {'+' if word & UP else '-'} {offset} & 0xFFFFFFFF"
    value = read(number, address, flags=True, late=True)

    lines = [f"a = {moved if word & BEFORE else base}"]
    if base_number != PC and (word & WRITE_BACK or not word & BEFORE):
        if number == base_number:
            lines.append(f"t = {value}")
            value = "t"
        lines.append(f"{base} = {'a' if word & BEFORE else moved}")

    if word & LOAD:
        if word & BYTE:
            loaded = f"ram[a] if a < {ram_size} else load_byte(a, {address})"
        else:
            loaded = f"words[a >> 2] if a < {ram_size} and not a & 3 else load_word(a, {address})"
        return [*lines, f"pc = ({loaded}) & {ADDRESS_BITS}" if number == PC else f"r{number} = {loaded}"]
    plain = f"watch_end <= a < {ram_size} and (i := a >> 2) not in translated"
    on_screen = f"page := written_page(a >> {PAGE_BITS})"
    if word & BYTE:
        return [
            *lines,
            f"if {plain}: ram[a] = {value} & 255",
            f"elif {on_screen}: page[a & {PAGE_SIZE - 1}] = {value} & 255",
            f"else: store_byte(a, {value} & 255, {address})",
        ]
    return [
        *lines,
        f"if {plain}: words[i] = {value}",
        f"elif {on_screen}: pack1(page, a & {PAGE_SIZE - 4}, {value})",
        f"else: store_words(a & -4, ({value},), {address})",
    ]


def block_transfer(word: int, address: int, ram_size: int) -> list[str]:
    numbers = [number for number in range(16) if word >> number & 1]
    count, size = len(numbers), 4 * len(numbers)
    base_number = word >> RN & 15
    base = read(base_number, address)
    lowest = (4 if word & BEFORE else 0) if word & UP else (-size if word & BEFORE else 4 - size)
    values = [read(number, address, flags=True, late=True) for number in numbers]

    lines = [f"a = {base} + {lowest} & {WORD - 3}"]
    if word & WRITE_BACK and base_number != PC:
        if numbers[0] == base_number:
            # The first register is on its way out before the base is written back.
            lines.append(f"t = {base}")
            values[0] = "t"
        lines.append(f"{base} = {base} {'+' if word & UP else '-'} {size} & 0xFFFFFFFF")

    if word & LOAD:
        targets = "".join("t, " if number == PC else f"r{number}, " for number in numbers)
        loaded = f"unpack{count}(ram, a) if a <= {ram_size - size} else load_words(a, {count}, {address})"
        lines.append(f"{targets}= {loaded}")
        if PC in numbers:
            lines += [restore_flags("t")] if word & WITH_FLAGS else []
            lines.append(f"pc = t & {ADDRESS_BITS}")
        return lines
    listed = ", ".join(values)
    no_code = f"a >= code_end or untranslated(range(a >> 2, (a >> 2) + {count}))"
    return [
        *lines,
        f"if watch_end <= a <= {ram_size - size} and ({no_code}): pack{count}(ram, a, {listed})",
        f"elif (i := a & {PAGE_SIZE - 1}) <= {PAGE_SIZE - size} and (page := written_page(a >> {PAGE_BITS})):"
        f" pack{count}(page, i, {listed})",
        f"else: store_words(a, ({listed},), {address})",
    ]


def swap(word: int, address: int) -> list[str]:
    """The ARM3's SWP, which is too rare to need a fast path."""
    lines = [f"a = r{word >> RN & 15}; t = {read(word & 15, address)}"]
    target = f"r{word >> RD & 15}"
    if word & BYTE:
        return [*lines, f"{target} = load_byte(a, {address})", f"store_byte(a, t & 255, {address})"]
    return [*lines, f"{target} = load_word(a, {address})", f"store_words(a & -4, (t,), {address})"]
