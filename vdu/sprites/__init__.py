"""Sprites: how they are stored, in areas, and how they are got, changed and plotted."""

from vdu.sprites import editing
from vdu.sprites.area import SpriteArea, file_of, first_in_file
from vdu.sprites.errors import SpriteError, SpriteFault
from vdu.sprites.mappings import Edges, Mapping, Scaling, Transform
from vdu.sprites.painter import SpritePainter
from vdu.sprites.sprite import (
    MOST_PIXELS,
    Sprite,
    mode_of_word,
    palette_bytes,
    sprite_name,
    sprite_to_plot,
    word_of_mode,
)
from vdu.sprites.system import SystemArea

__all__ = [
    "MOST_PIXELS", "Edges", "Mapping", "Scaling", "Sprite", "SpriteArea", "SpriteError", "SpriteFault",
    "SpritePainter", "SystemArea", "Transform", "editing", "file_of", "first_in_file", "mode_of_word",
    "palette_bytes", "sprite_name", "sprite_to_plot", "word_of_mode",
]  # fmt: skip
