"""What can go wrong with sprites, in RISC OS's numbers and words."""

from enum import Enum


class SpriteError(ValueError):
    """A sprite or an area cannot do what was asked, or is damaged."""

    def __init__(self, fault: "SpriteFault", hint: str) -> None:
        self.fault, self.hint = fault, hint
        self.number: int = fault.value[0]
        super().__init__(fault.value[1])


class SpriteFault(Enum):
    """Call a member to make its error."""

    NO_AREA = (
        0x80,
        "No memory is reserved for the system sprite area. "
        "Use the Task Manager to make some space for the system sprites.",
    )
    NOT_GRAPHICS = 0x81, "Not a graphics mode"
    NO_ROOM_TO_CREATE = 0x82, "Not enough memory to create sprite"
    NO_SPRITES = 0x83, "No sprites"
    NO_ROOM = 0x85, "Not enough memory in sprite area"
    NO_ROOM_FOR_OPERATION = 0x85, "Not enough memory for sprite operation"
    MISSING = 0x86, "Sprite doesn't exist"
    DIVISION_BY_ZERO = 0x169, "Division by zero"
    BAD_FILE = 0x700, "Bad sprite file"
    NO_ROOM_TO_ADD = 0x701, "Not enough memory to add sprite"
    BAD_PLACE = 0x703, "Invalid row or column"
    NO_ROOM_TO_GET = 0x706, "Not enough memory to insert row or column"
    NO_ROOM_TO_INSERT = 0x706, "Not enough memory to insert sprite row or column"
    EXISTS = 0x707, "Sprite already exists"
    BAD_MODE = 0x708, "Invalid sprite mode"
    BAD_REASON = 0x709, "Bad sprite reason code"
    BAD_TABLE = 0x70B, "Bad colour translation table"
    CANNOT_JOIN = 0x70E, "Can't append sprite"
    BAD_SAVE_AREA = 0x710, "Invalid save area"
    IS_DESTINATION = 0x711, "Sprite is current destination"
    BAD_FLAGS = 0x712, "Attempt to set reserved flags"
    PART_OUTSIDE = 0x713, "Source rectangle not inside sprite"
    PART_EMPTY = 0x714, "Source rectangle area zero"
    NOT_LINEAR = 0x715, "SpriteExtend can only do linear transformations"
    TOO_DEEP_TO_ADD_PALETTE = 0x716, "Mask or Palette operations not supported in this display depth"
    TOO_DEEP_FOR_PALETTE = 0x718, "Mask or Palette operations not supported in this display depth"
    BAD_DPI = 0x719, "Illegal XDPI or YDPI in sprite"
    DAMAGED = 0x71E, "Unrecognised Sprite Data"
    NO_GREY_SCALING = (
        0x71F,
        "Sprite Operation 'PutSpriteGreyScaled' is not supported by this version of RISC OS",
    )

    def __call__(self, hint: str = "") -> SpriteError:
        return SpriteError(self, hint)
