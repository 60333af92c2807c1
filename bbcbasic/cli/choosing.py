"""When a run that names no machine is given a BBC Micro: only for what an Archimedes could not run."""

from bbcbasic.machine.filing.volume import Volume
from bbcbasic.program.loading.forms import Loaded
from bbcbasic.program.tokens.image import split_image


def why_disc_needs_bbc(disc: Volume) -> str:
    from bbcbasic.machine.filing.discs.disc import DfsDisc

    return "this is a DFS disc" if isinstance(disc, DfsDisc) else ""


def why_program_needs_bbc(loaded: Loaded) -> str:
    if loaded.is_post:
        return "this is a BBC Micro Bot post"
    if b"[" not in loaded.image:
        return ""
    from bbcbasic.cpu.choosing import holds_6502

    return (
        "this program holds 6502 assembler"
        if holds_6502(line.text for line in split_image(loaded.image))
        else ""
    )
