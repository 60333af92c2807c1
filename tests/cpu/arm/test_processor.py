"""The processor against plain arithmetic, on instructions given as words."""

import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.cpu.arm.processor import Arm2
from bbcbasic.errors import BasicError, Halt
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import MODULE_AREA
from bbcbasic.models import ARCHIMEDES

SCREEN_BASE = ARCHIMEDES.memory_map.screen
CODE, AFTER, DATA = 0x9000, 0x9F80, 0xA800
RETURN = 0xE1B0F00E  # MOVS PC,R14
NOP = 0xE1A00000
B_SELF = 0xEAFFFFFE
MASK = 2**32 - 1

words = st.integers(0, MASK) | st.sampled_from([0, 1, 31, 32, 33, 256, 2**31 - 1, 2**31, 2**31 + 1, MASK])
flag_sets = st.integers(0, 15)


def signed(word):
    return word - (word >> 31 << 32)


def pack(values):
    return struct.pack(f"<{len(values)}I", *values)


class Computer:
    def __init__(self, **options):
        self.machine = Machine(ARCHIMEDES, memory=2**16, **options)
        self.memory = self.machine.memory
        self.processor = Arm2(self.machine)

    def load(self, *code):
        self.memory.write(CODE, pack(code))

    def call(self, *registers):
        return self.processor.run(CODE, [*registers, *[0] * (14 - len(registers))])

    def step(self, instruction, registers, flags=0):
        """R0 to R7 and NZCV after one instruction."""
        self.load(
            0xE33CF000,  # TEQP R12,#0
            instruction,
            0xE1A0800F,  # MOV R8,PC
            0xE88D01FF,  # STMIA R13,{R0-R8}
            RETURN,
        )
        self.call(*registers, *[0] * (12 - len(registers)), flags << 28, AFTER)
        *after, status = struct.unpack("<9I", self.memory.read(AFTER, 36))
        return after, status >> 28


@pytest.fixture(scope="module")
def shared():
    return Computer()


@pytest.fixture
def computer():
    return Computer()


def shift_bit_by_bit(kind, value, amount, carry):
    for _ in range(amount):
        if kind == 0:
            carry, value = divmod(value * 2, 2**32)
        else:
            top = (0, 0, value >> 31, value & 1)[kind]
            value, carry = value // 2 + top * 2**31, value % 2
    return value, carry


def nzcv(result, carry, overflow):
    return (result >> 31) * 8 + (result == 0) * 4 + carry * 2 + overflow


@given(st.integers(0, 3), st.integers(0, 31), words, flag_sets)
def test_shifts_by_a_constant(shared, kind, amount, value, flags):
    carry = flags >> 1 & 1
    if kind == 3 and amount == 0:
        result, carry = carry * 2**31 + value // 2, value % 2
    else:
        result, carry = shift_bit_by_bit(kind, value, amount or (32 if kind else 0), carry)
    after, after_flags = shared.step(0xE1B00000 | amount << 7 | kind << 5, [value], flags)
    assert (after[0], after_flags) == (result, nzcv(result, carry, flags & 1))


@given(st.integers(0, 3), words, words, flag_sets)
def test_shifts_by_a_register(shared, kind, amount, value, flags):
    result, carry = shift_bit_by_bit(kind, value, amount % 256, flags >> 1 & 1)
    after, after_flags = shared.step(0xE1B00110 | kind << 5, [value, amount], flags)
    assert (after[0], after_flags) == (result, nzcv(result, carry, flags & 1))


# By operation code: the sum, from the two operands and the carry.
SUMS = {
    2: lambda a, b, c: (a, ~b, 1),
    3: lambda a, b, c: (b, ~a, 1),
    4: lambda a, b, c: (a, b, 0),
    5: lambda a, b, c: (a, b, c),
    6: lambda a, b, c: (a, ~b, c),
    7: lambda a, b, c: (b, ~a, c),
    10: lambda a, b, c: (a, ~b, 1),
    11: lambda a, b, c: (a, b, 0),
}


@pytest.mark.parametrize("code", SUMS)
@given(a=words, b=words, constant=st.none() | st.integers(0, 0xFFF), flags=flag_sets, sets=st.booleans())
def test_arithmetic_and_its_flags(shared, code, a, b, constant, flags, sets):
    sets |= code >= 10
    operand = 1 if constant is None else 1 << 25 | constant
    if constant is not None:
        b, _ = shift_bit_by_bit(3, constant % 256, constant // 256 * 2, 0)
    x, y, carry_in = (term & MASK for term in SUMS[code](a, b, flags >> 1 & 1))
    carry, result = divmod(x + y + carry_in, 2**32)
    overflow = signed(x) + signed(y) + carry_in != signed(result)

    after, after_flags = shared.step(0xE0000000 | code << 21 | sets << 20 | operand, [a, b], flags)
    assert after[0] == (a if code >= 10 else result)
    assert after_flags == (nzcv(result, carry, overflow) if sets else flags)


@given(words, words, words, flag_sets)
def test_multiply_and_accumulate(shared, a, b, addend, flags):
    result = (signed(a) * signed(b) + addend) % 2**32
    after, after_flags = shared.step(0xE0303291, [0, a, b, addend], flags)
    assert (after[0], after_flags & 13) == (result, nzcv(result, 0, flags & 1))


@given(
    st.sets(st.integers(1, 7), min_size=1),
    st.lists(words, min_size=7, max_size=7),
    st.sampled_from([DATA, DATA + 3, SCREEN_BASE + 1020, MODULE_AREA + 2052]),
    st.tuples(st.booleans(), st.booleans(), st.booleans()),
)
def test_store_multiple_and_load_multiple(shared, listed, values, base, choices):
    before, up, write_back = choices
    step = 4 if up else -4
    places = sorted((base & -4) + step * (index + before) for index in range(len(listed)))
    numbers = sorted(listed)
    store = 0xE8000000 | before << 24 | up << 23 | write_back << 21 | sum(1 << number for number in numbers)
    moved = base + step * len(listed) * write_back

    assert shared.step(store, [base, *values])[0] == [moved, *values]
    assert [shared.memory.read_word(place) & MASK for place in places] == [values[n - 1] for n in numbers]
    loaded = [value if number in listed else 0 for number, value in enumerate(values, 1)]
    assert shared.step(store | 1 << 20, [base])[0] == [moved, *loaded]


@given(
    st.integers(-200, 200), words, st.tuples(*[st.booleans()] * 4), st.sampled_from([DATA, SCREEN_BASE + 999])
)
def test_single_loads_and_stores(shared, offset, value, choices, base):
    before, write_back, byte, by_register = choices
    store = 0xE4001000 | before << 24 | (offset >= 0) << 23 | byte << 22 | write_back << 21
    store |= 1 << 25 | 2 if by_register else abs(offset)
    address = base + offset * before
    moved = base + offset * (write_back or not before)

    assert shared.step(store, [base, value, abs(offset)])[0][0] == moved
    if byte:
        assert shared.memory.read_byte(address) == value % 256
        expected = value % 256
    else:
        assert shared.memory.read_word(address & -4) == signed(value)
        expected, _ = shift_bit_by_bit(3, value, address % 4 * 8, 0)
    assert shared.step(store | 1 << 20, [base, 0, abs(offset)])[0][:2] == [moved, expected]


@given(words, st.lists(words, min_size=8, max_size=8))
def test_any_word_runs_or_is_a_basic_error(instruction, registers):
    computer = Computer(time_limit=0.05)
    computer.load(instruction if instruction >> 24 & 15 != 15 else NOP, RETURN)
    with computer.machine.running():
        try:
            assert -(2**31) <= computer.call(*registers) < 2**31
        except BasicError as error:
            assert (
                isinstance(error, Halt)
                or error.message.startswith("Internal error")
                or "V flag" in error.hint
            )


def test_swap(computer):
    computer.memory.write_word(DATA, 0x11223344)
    assert computer.step(0xE1020091, [0, 7, DATA])[0][0] == 0x11223344
    assert computer.step(0xE1420091, [0, 0x109, DATA])[0][0] == 7
    assert computer.memory.read_word(DATA) == 9


def test_the_status_register_holds_the_flags(computer):
    assert computer.step(0xE10F0000, [], 0b1010)[0][0] == 0xA0000000  # MRS R0,CPSR
    assert computer.step(0xE128F000, [0x50000000], 0b1010)[1] == 0b0101  # MSR CPSR_f,R0


def test_a_loop_that_patches_itself_every_time_round(computer):
    computer.load(
        0xE2811001,  # .loop ADD R1,R1,#1
        0xE5CF1004,  # STRB R1,patch
        NOP,
        NOP,
        0xE2800000,  # .patch ADD R0,R0,#0
        0xE35100C8,  # CMP R1,#200
        0x1AFFFFF8,  # BNE loop
        RETURN,
    )
    assert [computer.call(), computer.call()] == [sum(range(201))] * 2


def test_a_store_multiple_over_code_that_has_run(computer):
    computer.load(0xE8A10018, NOP, NOP, 0xE3A00001, 0xE2800001, 0xE0800001, RETURN)  # STMIA R1!,{R3,R4}
    assert computer.call(0, DATA) == 2 + DATA + 8
    assert computer.call(0, CODE + 12, 0, 0xE3A00010, 0xE2800020) == 0x30 + CODE + 20


@pytest.mark.parametrize("length", [1, 40, 600])
def test_code_changed_unannounced_is_translated_again(computer, length):
    for amount in (1, 2, 3):
        computer.memory.ram[CODE : CODE + 4 * length + 4] = pack([0xE2800000 + amount] * length + [RETURN])
        assert computer.call() == amount * length


def test_code_changed_by_a_swi(computer):
    # OS_ConvertCardinal1 writes a digit and a zero over the constant of the MOV.
    computer.load(0xEF0000D5, NOP, NOP, 0xE3A00000, RETURN)
    assert computer.call(0, DATA, 8) == 0
    assert computer.call(7, CODE + 12, 8) == ord("7")


def test_stores_into_the_watched_range_are_reported(computer):
    heard = []
    computer.memory.watch(DATA, DATA + 5, lambda: heard.append(True))
    for store, address in ((0xE5C01000, DATA + 4), (0xE5801000, DATA + 7), (0xE8800002, DATA)):
        computer.step(store, [address, address])
    computer.step(0xE5801000, [DATA + 8, 1])
    assert len(heard) == 3


def test_both_addresses_of_a_pixel_are_one_byte(computer):
    computer.load(0xE5C01000, 0xE5C31001, 0xE5900000, RETURN)  # STRB R1,[R0]: STRB R1,[R3,#1]: LDR R0,[R0]
    assert computer.call(SCREEN_BASE, 0x11, 0, SCREEN_BASE + 2**21) == 0x1111
    assert computer.memory.read_word(SCREEN_BASE) == 0x1111


def test_the_screen_is_up_to_date_for_a_swi_and_after_an_error(computer):
    computer.machine.write(bytes([22, 13]))
    # STRB R2,[R3]: SWI OS_ReadPoint: STR R2,[R6]: STRB R7,[R5,#1]: undefined
    computer.load(0xE5C32000, 0xEF000032, 0xE5862000, 0xE5C57001, 0xE7F000F0)
    with pytest.raises(BasicError, match="undefined instruction at &00009010"):
        computer.call(0, 1023, 0xFF, SCREEN_BASE, 0, SCREEN_BASE, DATA, 9)
    assert computer.memory.read_word(DATA) == 63
    assert computer.machine.vdu.pixels[0, :2].tolist() == [0xFF, 9]


@pytest.mark.parametrize(
    ("code", "message", "hint"),
    [
        ([0xE3A0F000], "branch through zero at &00000000", "address 0"),
        ([0xE3A0F403], "abort on instruction fetch at &03000000", "&3000000"),
        ([NOP], "abort on instruction fetch at &00018000", "&18000"),
        ([0xE3E00000, 0xE5900000], "abort on data transfer at &00009004", "&FFFFFFFC"),
        ([0xE3A00906, 0xE8100003], "abort on data transfer at &00009004", "&18000"),
        ([0xE59E0004], "abort on data transfer at &00009000", "BASIC's own routines"),
        ([0xEE000181], "undefined instruction at &00009000", "floating point"),
    ],
)
def test_faults(computer, code, message, hint):
    computer.load(*code)
    with pytest.raises(BasicError) as raised:
        computer.call()
    assert raised.value.message == f"Internal error: {message}"
    assert hint in raised.value.hint


@pytest.mark.parametrize("code", [[B_SELF], [0xE24FF008], [0xEF000100, 0xEAFFFFFD]])
def test_the_time_limit_stops_a_loop(code):
    computer = Computer(time_limit=0.01)
    computer.load(*code)
    with pytest.raises(Halt), computer.machine.running():
        computer.call()


def press_escape(machine):
    machine.keyboard.escape_pending = machine.attention = True


def test_escape_stops_a_loop(computer, monkeypatch):
    monkeypatch.setattr("bbcbasic.machine.machine.ESCAPE_GRACE", 0.01)
    computer.load(B_SELF)
    press_escape(computer.machine)
    with pytest.raises(BasicError, match="Escape"):
        computer.call()


def test_code_may_acknowledge_escape_itself(computer, monkeypatch):
    monkeypatch.setattr("bbcbasic.machine.machine.ESCAPE_GRACE", 1000)
    computer.load(0xE3A0007E, 0xEF000006, 0xE1A00001, RETURN)  # OS_Byte 126
    press_escape(computer.machine)
    assert computer.call() == 255


def test_paced_code_takes_the_time_of_an_arm2():
    computer = Computer(pace="arm2")
    computer.load(0xE2500001, 0x1AFFFFFD, RETURN)  # five ticks a turn, at 8 MHz
    computer.call(80_000)
    assert computer.machine.clock.now() == pytest.approx(50_000, abs=2500)


@st.composite
def data_operations(draw):
    """On R0 to R7, under any condition, and mostly setting the flags."""
    operation, register = draw(st.integers(0, 15)), st.integers(0, 7)
    sets_flags = 8 <= operation < 12 or draw(st.integers(0, 3)) > 0
    shift = draw(st.integers(0, 3)) << 5 | draw(register)
    immediate, by_register = 1 << 25 | draw(st.integers(0, 0xFFF)), draw(register) << 8 | 0x10 | shift
    operand = draw(st.sampled_from([immediate, by_register, shift, draw(st.integers(0, 31)) << 7 | shift]))
    condition = draw(st.just(14) | st.integers(0, 15))
    fields = operation << 21 | sets_flags << 20 | draw(register) << 16 | draw(register) << 12
    return condition << 28 | fields | operand


@given(
    st.lists(data_operations(), min_size=2, max_size=8), st.lists(words, min_size=8, max_size=8), flag_sets
)
def test_leaving_out_unread_flags_changes_nothing(shared, code, registers, flags):
    stepped = registers, flags
    for instruction in code:
        stepped = shared.step(instruction, *stepped)
    whole = Computer()
    whole.load(0xE33CF000, *code, 0xE1A0800F, 0xE88D01FF, RETURN)
    whole.call(*registers, 0, 0, 0, 0, flags << 28, AFTER)
    *after, status = struct.unpack("<9I", whole.memory.read(AFTER, 36))
    assert (after, status >> 28) == stepped
