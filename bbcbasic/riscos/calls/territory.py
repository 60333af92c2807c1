"""The Territory calls but those for dates. The only territory is the UK."""

from functools import partial

from bbcbasic.errors import BasicError
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import OsFault
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos import alphabet
from bbcbasic.riscos.calls.heaps import constant
from bbcbasic.riscos.calls.results import fill_buffer
from bbcbasic.riscos.tables import Table

table = Table()

_PRESENT, UK, LATIN_1 = -1, 1, 101
_IGNORE_CASE, _IGNORE_ACCENTS = 1, 2
_NAMES = (
    *("UK", "Master", "Compact", "Italy", "Spain", "France", "Germany", "Portugal", "Esperanto", "Greece"),
    *("Sweden", "Finland", "--unused--", "Denmark", "Norway", "Iceland", "Canada1", "Canada2", "Canada"),
    *("Turkey", "Arabic", "Ireland", "HongKong", "Russia", "Russia2", "Israel"),
)
# For numbers, then for money, in the order of C's `struct lconv`; then what parts the items of a list.
_SYMBOLS = (b".", b",", b"\3", b"GBL ", b"\xa3", b".", b" ", b"\3", b"", b"-", 2, 2, 1, 0, 1, 0, 1, 1, b";")


def check_territory(number: int) -> None:
    if number not in (_PRESENT, UK):
        raise BasicError(0x192, "Territory not present", hint="bbcrun has territory 1, the UK.")


def _give(fact: int | bytes, machine: Machine, registers: Registers) -> None:
    check_territory(registers.r[0])
    registers.r[0] = fact if isinstance(fact, int) else constant(machine, fact)


_FACTS: dict[str, int | bytes] = {
    "Alphabet": LATIN_1,
    "AlphabetIdentifier": b"Latin1",
    "WriteDirection": 0,
    "LowerCaseTable": alphabet.LOWER,
    "UpperCaseTable": alphabet.UPPER,
    "ControlTable": alphabet.CONTROL,
    "PlainTable": alphabet.PLAIN,
    "ValueTable": alphabet.VALUE,
    "RepresentationTable": b"0123456789ABCDEF",
}
for _name, _fact in _FACTS.items():
    table.swi(f"Territory_{_name}")(partial(_give, _fact))


@table.swi("Territory_CharacterPropertyTable")
def class_table(machine: Machine, registers: Registers) -> None:
    if registers.r[1] not in range(len(alphabet.CLASSES)):
        raise BasicError(0, "Unknown character property")
    bits = sum(1 << ord(character) for character in alphabet.CLASSES[registers.r[1]])
    _give(bits.to_bytes(32, "little"), machine, registers)


@table.swi("Territory_ReadSymbols")
def read_symbol(machine: Machine, registers: Registers) -> None:
    if registers.r[1] not in range(len(_SYMBOLS)):
        raise OsFault.BAD_PARAMETERS(f"The symbols are numbered from 0 to {len(_SYMBOLS) - 1}.")
    _give(_SYMBOLS[registers.r[1]], machine, registers)


@table.swi("Territory_Collate")
def collate(machine: Machine, registers: Registers) -> None:
    r = registers.r
    check_territory(r[0])
    ranks = alphabet.PLAIN if r[3] & _IGNORE_ACCENTS else alphabet.SAME
    ranks = ranks.translate(alphabet.LOWER if r[3] & _IGNORE_CASE else None).translate(alphabet.RANK)
    first, second = ((machine.memory.read_string(text, b"\0") + "\0").translate(ranks) for text in r[1:3])
    r[0] = next((ord(one) - ord(other) for one, other in zip(first, second, strict=False) if one != other), 0)
    registers.negative, registers.zero, registers.carry = r[0] < 0, r[0] == 0, r[0] >= 0


@table.swi("Territory_Number")
def present_territory(machine: Machine, registers: Registers) -> None:
    registers.r[0] = UK


@table.swi("Territory_Exists")
def exists(machine: Machine, registers: Registers) -> None:
    registers.zero = registers.r[0] in (_PRESENT, UK)


@table.swi("Territory_NumberToName")
def number_to_name(machine: Machine, registers: Registers) -> None:
    number, buffer, size = registers.r[:3]
    if number != _PRESENT and not 1 <= number <= len(_NAMES):
        raise BasicError(0x190, "Unknown territory number")
    fill_buffer(machine, buffer, size, _NAMES[abs(number) - 1])


@table.swi("Territory_NameToNumber")
def name_to_number(machine: Machine, registers: Registers) -> None:
    check_territory(registers.r[0])
    wanted = machine.memory.read_string(registers.r[1]).lower()
    registers.r[0] = next((number for number, name in enumerate(_NAMES, 1) if name.lower() == wanted), 0)
