"""What a BBC Micro has and only a full emulator can give."""

from bbcbasic.errors import Halt


def needs_emulator(feature: str) -> Halt:
    """No handler traps it, as one would hide the cause."""
    return Halt(
        f"{feature} is not supported",
        hint="This program needs a full BBC Micro emulator, such as b2, BeebEm or jsbeeb.",
    )
