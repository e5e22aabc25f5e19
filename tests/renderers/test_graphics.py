import io
import random
import zlib

import pytest
from PIL import Image

from renderers import graphics


@pytest.mark.parametrize("compress", [graphics.quick_compress, zlib.compress])
@pytest.mark.parametrize("size", [(1, 1), (7, 5), (400, 300)])  # the last is too large for ISA-L
def test_a_png_holds_every_pixel_and_colour(monkeypatch, compress, size):
    monkeypatch.setattr(graphics, "quick_compress", compress)
    image = graphics.framed(9, 9).resize(size)
    image.putdata(random.Random(1).choices(range(100), k=size[0] * size[1]))
    file = graphics.png(image)
    Image.open(io.BytesIO(file)).verify()  # the checksums
    opened = Image.open(io.BytesIO(file))
    assert opened.size == size
    assert opened.convert("RGB").tobytes() == image.convert("RGB").tobytes()


@pytest.mark.parametrize("end", [(560, 91), (77, 571), (555, 440)])
def test_an_arrow_has_no_seams_between_its_patches(monkeypatch, end):
    in_patches, whole = graphics.framed(600, 600), graphics.framed(600, 600)
    graphics.arrow(in_patches, [(51, 50), end], 26)
    monkeypatch.setattr(graphics, "_PATCH", 600)
    graphics._arrow.cache_clear()
    graphics.arrow(whole, [(51, 50), end], 26)
    assert in_patches.tobytes() == whole.tobytes() != graphics.framed(600, 600).tobytes()
