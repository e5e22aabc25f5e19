"""The shipped networks, on our own pictures and on GNU Backgammon's."""

import io
import struct
import zlib
from dataclasses import replace

import pytest
from PIL import ExifTags, Image, ImageDraw, ImageOps

from games.backgammon import Position, Side, apply_play, legal_plays, read_position
from games.backgammon.board import OFF, Board
from games.backgammon.position import Offer
from games.checkers.position import Position as CheckersPosition
from games.checkers.variants import AMERICAN
from games.errors import InputError
from renderers import checkers_picture
from renderers.backgammon_picture import picture
from screenshots.networks import WEIGHTS
from screenshots.reader import read
from screenshots.reading import MAX_BYTES, Cube, Doubt, Lies
from tests.support.gnubg import gnubg, needs_gnubg

MIDDLE_GAME = read_position("XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:1:63:2:4:0:7:10")
ON_THE_BAR = read_position("XGID=a-BBBBD----------a-hbba--C:2:-1:-1:52:0:0:0:0:10")
BEARING_OFF = read_position("XGID=-BCG----------------bba-a-:1:-1:1:41:0:0:0:0:10")
POSITIONS = [Position(dice=(3, 1)), MIDDLE_GAME, ON_THE_BAR, BEARING_OFF]


def drawn(position=MIDDLE_GAME, **options):
    return Image.open(io.BytesIO(picture(position, **options))).convert("RGB")


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def on_a_screen(size, *places):
    screen = Image.new("RGB", size, (40, 44, 52))
    for place in places:
        screen.paste(drawn(), place)
    return screen


@pytest.mark.parametrize("position", POSITIONS)
@pytest.mark.parametrize(("bottom", "home_left"), [(Side.WHITE, False), (Side.RED, True)])
def test_all_that_a_picture_shows_is_read(position, bottom, home_left):
    reading = read(picture(position, bottom=bottom, home_left=home_left))
    assert (reading.board, reading.checks()) == (position.board, [])
    assert (reading.bottom, reading.home_left) == (bottom, home_left)
    assert (reading.dice, reading.turn) == (position.dice, position.turn)
    lies = {None: Lies.MIDDLE, bottom: Lies.BOTTOM, bottom.other: Lies.TOP}[position.cube_owner]
    assert reading.cube == Cube(position.cube, lies)


def test_what_is_not_shown_is_not_read():
    reading = read(picture(Position(length=7, score=(6, 2), crawford=True)))
    assert (reading.dice, reading.turn, reading.cube) == (None, None, None)


def test_an_offered_cube_is_told_from_an_owned_one():
    reading = read(picture(replace(MIDDLE_GAME, dice=None, offer=Offer.DOUBLE)))
    assert reading.cube == Cube(4, Lies.OFFERED)


@pytest.mark.parametrize("position", POSITIONS)
def test_arrows_and_their_rings_are_no_checkers(position):
    play = legal_plays(position)[0]
    after = apply_play(position, play)
    assert read(picture(after, play)).board == after.board


def with_exif_turn(image):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 3
    return saved(image.rotate(180), "JPEG", exif=exif)


def on_nothing(image):
    return saved(ImageOps.expand(image.convert("RGBA"), 60, (0, 0, 0, 0)))


AS_PEOPLE_SEND_IT = {
    "a poor JPEG": lambda image: saved(image.resize((600, 509)), "JPEG", quality=60),
    "a progressive CMYK JPEG": lambda image: saved(image.convert("CMYK"), "JPEG", progressive=True),
    "WebP": lambda image: saved(image, "WEBP"),
    "grey": lambda image: saved(image.convert("L")),
    "16-bit grey": lambda image: saved(image.convert("L").convert("I;16").point(lambda v: v * 257)),
    "transparent": on_nothing,
    "turned by its EXIF": with_exif_turn,
    "sideways to the left": lambda image: saved(image.rotate(90, expand=True)),
    "sideways to the right": lambda image: saved(image.rotate(-90, expand=True)),
    "a little crooked": lambda image: saved(image.rotate(4, Image.Resampling.BICUBIC, True)),
    "on a phone": lambda _: saved(on_a_screen((1080, 2400), (90, 500))),
    "in a corner of a desktop": lambda _: saved(on_a_screen((3840, 2160), (2800, 100))),
    "cropped to the points": lambda image: saved(image.crop((64, 76, 826, 688))),
}


@pytest.mark.parametrize("sent", AS_PEOPLE_SEND_IT.values(), ids=AS_PEOPLE_SEND_IT)
def test_the_same_board_is_read_however_it_was_saved(sent):
    reading = read(sent(drawn()))
    assert (reading.board, reading.dice) == (MIDDLE_GAME.board, (6, 3))


def test_checkers_that_no_tray_shows_are_doubted():
    reading = read(saved(drawn(BEARING_OFF).crop((0, 0, 830, 764))))
    assert reading.board == BEARING_OFF.board
    assert set(reading.doubts) == {Doubt(OFF, side) for side in Side}


def test_a_hidden_checker_is_doubted():
    image = drawn()
    ImageDraw.Draw(image).rectangle((476, 415, 534, 469), (232, 220, 192))  # the fifth on the 6
    assert read(saved(image)).checks()


def test_a_sixteenth_checker_is_doubted():
    image = drawn()
    image.paste(image.crop((650, 632, 708, 686)), (650, 524))  # a third on the 3-point
    reading = read(saved(image))
    assert (sum(reading.white), bool(reading.doubts)) == (15, True)


@pytest.mark.parametrize(
    "box", [(250, 0, 900, 764), (130, 0, 900, 764), (0, 0, 700, 764), (0, 150, 900, 764)]
)
def test_part_of_a_board_is_refused(box):
    with pytest.raises(InputError, match="only part of a backgammon board"):
        read(saved(drawn().crop(box)))


@pytest.mark.parametrize("second", [(1100, 20), (940, 20), (20, 800)])
def test_two_boards_are_refused(second):
    with pytest.raises(InputError, match="more than one board"):
        read(saved(on_a_screen((second[0] + 920, second[1] + 780), (20, 20), second)))


@pytest.mark.parametrize(
    "content",
    [
        checkers_picture.picture(CheckersPosition.start(AMERICAN)),
        saved(Image.new("RGB", (1, 1))),
        saved(Image.new("RGB", (60_000, 2))),
        saved(Image.effect_mandelbrot((800, 600), (-2, -1, 1, 1), 50)),
    ],
    ids=["checkers", "a pixel", "a line", "a pattern"],
)
def test_an_image_with_no_board_is_refused(content):
    with pytest.raises(InputError, match="no backgammon board"):
        read(content)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("length", [14, 40, 3000])
def test_a_damaged_image_is_refused(kind, length):
    with pytest.raises(InputError, match="damaged"):
        read(saved(drawn(), kind)[:length])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [4001, 10_000, 50_000])
def test_too_many_pixels_are_refused_by_the_header_alone(side):
    header = b"IHDR" + struct.pack("!IIBBBBB", side, side, 8, 2, 0, 0, 0)
    start = b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + zlib.crc32(header).to_bytes(4)
    with pytest.raises(InputError, match="over 16 million pixels"):
        read(start + b"\0\0\0\x10IDAT")


def test_webp_has_a_lower_limit():
    with pytest.raises(InputError, match=r"over 8\.5 million pixels"):
        read(saved(Image.new("RGB", (3000, 3000)), "WEBP", method=0))


def test_an_empty_board_is_refused():
    with pytest.raises(InputError, match="no checkers"):
        read(picture(Position(board=Board.with_rest_off([0] * 25, [0] * 25))))


def test_too_many_bytes_are_refused():
    with pytest.raises(InputError, match="over 10 MB"):
        read(picture(MIDDLE_GAME).ljust(MAX_BYTES + 1))


@needs_gnubg
def test_gnubgs_export_with_its_glass_checkers(tmp_path):
    with gnubg("set export png size 6") as run:
        run("set xgid XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:1:63:2:4:0:7:10")
        run(f"export position png {tmp_path / 'board.png'}")
    reading = read((tmp_path / "board.png").read_bytes())
    assert (reading.board.flipped(), reading.bottom) == (MIDDLE_GAME.board, Side.RED)
    assert (reading.dice, reading.cube) == ((6, 3), Cube(2, Lies.BOTTOM))


def test_the_weights_are_small():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 3_000_000
