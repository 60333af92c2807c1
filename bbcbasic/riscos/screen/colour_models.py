"""ColourTrans's conversions between RGB, HSV and CMYK. Numbers have 16 bits of fraction, and round down."""

from bbcbasic.errors import BasicError
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.tables import Table

table = Table()

_ONE = 1 << 16
_NO_HUE = -1


@table.swi("ColourTrans_ConvertRGBToHSV")
def rgb_to_hsv(machine: Machine, registers: Registers) -> None:
    guns = _, green, blue = registers.r[:3]
    value, spread = max(guns), max(guns) - min(guns)
    saturation = spread * _ONE // value if value else 0
    hue = _NO_HUE
    if saturation:
        r, g, b = ((value - gun) * _ONE // spread for gun in guns)
        sector = 4 * _ONE + g - r if blue == value else 2 * _ONE + r - b if green == value else b - g
        hue = 60 * sector % (360 * _ONE)
    registers.r[:3] = hue, saturation, value


@table.swi("ColourTrans_ConvertHSVToRGB")
def hsv_to_rgb(machine: Machine, registers: Registers) -> None:
    hue, saturation, value = registers.r[:3]
    if not saturation and not hue:
        raise BasicError(0xA02, "Hue should be undefined in achromatic colours")
    sector, part = divmod(hue // 60, _ONE)
    least, falling, rising = (
        value * (_ONE - saturation * share // _ONE) // _ONE for share in (_ONE, part, _ONE - part)
    )
    levels = value, falling, least, least, rising, value
    registers.r[:3] = (levels[(sector - 2 * gun) % 6] for gun in range(3))


@table.swi("ColourTrans_ConvertRGBToCMYK")
def rgb_to_cmyk(machine: Machine, registers: Registers) -> None:
    guns = registers.r[:3]
    registers.r[:4] = *(max(guns) - gun for gun in guns), _ONE - max(guns)


@table.swi("ColourTrans_ConvertCMYKToRGB")
def cmyk_to_rgb(machine: Machine, registers: Registers) -> None:
    *inks, black = registers.r[:4]
    registers.r[:3] = (_ONE - min(ink + black, _ONE) for ink in inks)


@table.swi("ColourTrans_ConvertDeviceColour")
def convert_device_colour(machine: Machine, registers: Registers) -> None:
    """There is no calibration, so the colour is unchanged."""
    registers.r[2] = registers.r[1]
