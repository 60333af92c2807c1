"""The interface: what commit 8c465a1 promised keeps working, and nothing private can be reached."""

import io
from struct import pack

import numpy as np
import pytest
from PIL import Image

import vdu
from vdu import Vdu, sprites


@pytest.fixture
def sun():
    screen = Vdu(mode=9)
    screen.write(bytes([17, 132, 12]) + b"Hello" + bytes([18, 0]))
    screen.write(b"\x03" + pack("<BBhh", 25, 4, 640, 512) + pack("<BBhh", 25, 157, 940, 512))
    return screen


def test_released_readings(sun):
    assert (Vdu().mode, Vdu(13).mode, sun.mode, sun.pos, sun.vpos) == (12, 13, 9, 5, 0)
    assert (sun.point(640, 512), sun.point(x=-1, y=0), sun.tint(x=640, y=512)) == (3, -1, 0)


def test_released_pixels_are_a_copy_that_indexes_the_palette(sun):
    sun.pixels[:] = 0
    assert (sun.pixels.shape, sun.pixels.dtype, type(sun.palette)) == ((256, 320), np.uint8, list)
    assert sun.palette[sun.pixels[255, 0]] == (0, 0, 255)
    assert (len(sun.palette), sun.palette[9]) == (16, (255, 0, 0))


def test_released_png_is_indexed_and_goes_to_a_path_or_a_file(sun, tmp_path):
    for file in "sun.png", tmp_path / "other.png", io.BytesIO():
        sun.save_png(file=file)
        with Image.open(file) as image:
            assert (image.mode, np.array_equal(image, sun.pixels)) == ("P", True)


def test_released_font_loading():
    screen = Vdu(4)
    screen.load_font(data=bytes([23, 65, *[255] * 8]))
    screen.write(data=b"A")
    assert screen.pixels[:8, :8].all()
    with pytest.raises(ValueError, match="font"):
        screen.load_font(b"A")


def test_public_attributes_lead_only_to_what_the_package_exports():
    """With ruff's ban on private attributes, this is what stops other packages from reaching through."""
    parts, met = [Vdu(7)], set()
    while parts:
        part = parts.pop()
        met.add(type(part).__name__)
        values = [getattr(part, name) for name in dir(part) if not name.startswith("_")]
        parts += [value for value in values if type(value).__module__.startswith("vdu.")]
    assert {"Display", "Mode"} < met <= {*vdu.__all__, *sprites.__all__}
