"""The OS_Byte variables, which *FX reads and sets."""

from enum import IntEnum


class Setting(IntEnum):
    """The variables that something here obeys, by OS_Byte number. The others only keep their values."""

    VSYNC_COUNTER = 176
    REPEAT_DELAY = 196
    REPEAT_RATE = 197
    ESCAPE_AND_BREAK = 200
    KEYBOARD_DISABLED = 201
    KEYBOARD_STATUS = 202
    SOUND_SUPPRESSED = 210
    BELL_CHANNEL = 211
    BELL_VOLUME = 212
    BELL_PITCH = 213
    BELL_DURATION = 214
    TAB_CODE = 219
    ESCAPE_CHARACTER = 220
    CODES_FROM_C0 = 221  # 221 to 224: how each sixteen codes from &C0 are read
    CODES_FROM_80 = 225  # 225 to 228: the function keys; alone, with Shift, with Ctrl, and with both
    ESCAPE_IS_A_KEY = 229
    ESCAPE_KEEPS_BUFFERS = 230
    OUTPUT_STREAMS = 236
    CURSOR_KEYS = 237


FIRST_SETTING = 166

_AT_POWER_ON = {
    180: 0x80,
    196: 32,
    197: 8,
    202: 0x20,
    211: 1,
    212: 0x90,
    213: 100,
    214: 6,
    219: 9,
    220: 27,
    221: 1,
    222: 0xD0,
    223: 0xE0,
    224: 0xF0,
    225: 1,
    226: 0x80,
    227: 0x90,
    238: 48,
    240: 1,
    245: 1,
    246: 10,
    247: 1,
    253: 1,
    255: 8,
}


def default_settings() -> bytearray:
    """Indexed by OS_Byte number. One spare byte follows, as each call also returns the next variable."""
    settings = bytearray(257)
    for number, value in _AT_POWER_ON.items():
        settings[number] = value
    return settings
