import io

from PIL import Image

from games.checkers.reader import read_line
from games.tiles.reader import read_layout
from renderers import checkers_picture, graphics, tile_picture
from renderers.checkers_text import diagram
from renderers.tile_text import grid


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def test_a_diagram_fits_a_phone_and_numbers_its_rows():
    (position,) = read_line("W:W46,K50:B1,K6", None).positions
    lines = diagram(position).split("\n")
    assert max(map(len, lines)) <= 28
    assert lines[1:3] == [" 1 |  b   .   .   .   . | 5", " 6 |BK  .   .   .   .   | 10"]
    assert diagram(position, flipped=True).split("\n")[1] == "50 |  WK  .   .   .   w | 46"


def test_a_checkers_picture_turns_with_flip():
    (position,) = read_line("W:W29:B4", None).positions
    bottom_left, top_right = (52, 782), (752, 82)
    for flipped, colours in (
        (False, [graphics.WHITE, graphics.INK]),
        (True, [graphics.INK, graphics.WHITE]),
    ):
        image = opened(checkers_picture.picture(position, flipped=flipped))
        assert [image.getpixel(at) for at in (bottom_left, top_right)] == colours


def test_the_plain_board_starts_with_red():
    image = opened(checkers_picture.checkerboard_picture(2))
    assert [image.getpixel((x, 100)) for x in (100, 700)] == [graphics.RED, graphics.INK]


def test_a_grid_marks_only_the_touching_edges_that_differ():
    layout = read_layout("1 5 7 9 | 2 3 4 6 / 7 1 1 1 | .")
    assert grid(layout).split("\n") == [
        "+------+------+",
        "|   1  |   2  |",
        "| 9   5* 6   3|",
        "|   7  |   4  |",
        "+------+------+",
        "|   7  |      |",
        "| 1   1|      |",
        "|   1  |      |",
        "+------+------+",
    ]
    image = opened(tile_picture.picture(layout))
    assert (image.getpixel((330, 174)), image.getpixel((174, 330))) == (
        graphics.RED,
        graphics.FRAME,
    )


def test_an_arrow_covers_no_squares_number():
    line = read_line("B:W18,26:B15", "15x22x31")
    image = opened(checkers_picture.picture(line.positions[-1], line.moves[-1]))
    for x, y in ((382, 482), (282, 582), (382, 682)):  # the squares 18, 22 and 26
        middle = image.crop((x - 15, y - 15, x + 15, y + 15))
        assert graphics.BLUE not in [colour for _, colour in middle.getcolors()]
        assert graphics.INK in [colour for _, colour in middle.getcolors()]
