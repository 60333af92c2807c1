"""References: whatever can be assigned to, as one number that a FOR, a LOCAL or a CALL can keep."""

from bbcbasic.native import Wide

KIND_BITS = 3
KIND = (1 << KIND_BITS) - 1

# What is above the kind is a cell for the first four, and an address for the others.
INTEGER, REAL, ARRAY, STRING, BYTE_AT, WORD_AT, REAL_AT, STRING_AT = range(8)


def reference(location: Wide, kind: int) -> Wide:
    return location << KIND_BITS | kind
