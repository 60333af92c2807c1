"""The shapes of characters."""

import pytest
from vdu_streams import vdu23

from vdu import Vdu
from vdu.text.font import UNICODE, drawn_glyphs


def test_every_glyph_is_different_and_none_is_solid():
    glyphs = dict(drawn_glyphs())
    assert sorted(glyphs) == list(range(32, 256)) == list(range(32, len(UNICODE)))
    assert glyphs.pop(160) == glyphs[32] == bytes(8)
    assert len(set(glyphs.values())) == len(glyphs)
    assert b"\xff" * 8 not in glyphs.values()


def test_a_font_file_gives_the_default_shapes():
    vdu = Vdu(9)
    vdu.load_font(vdu23(65, *range(1, 9)) + vdu23(6, 1))
    vdu.write(vdu23(65, 255))
    vdu.restore_font(range(32, 256))
    assert vdu.definition(65) == bytes(range(1, 9))
    assert Vdu().definition(65) == drawn_glyphs()[65] != vdu.definition(65)


@pytest.mark.parametrize("data", [b"", b"0123456789", vdu23(65)[:9], vdu23(65) + bytes(10)])
def test_another_kind_of_file_is_not_a_font(data):
    vdu = Vdu()
    with pytest.raises(ValueError, match="not a system font"):
        vdu.load_font(data)
    assert vdu.definition(65) == drawn_glyphs()[65]
