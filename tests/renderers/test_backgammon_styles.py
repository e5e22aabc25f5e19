import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from PIL import Image

from games.backgammon import Offer, Play, Side, apply_play, read_play, read_position
from games.backgammon.board import BAR, OFF
from games.backgammon.rules import Step
from renderers import graphics, render_position
from tests.support.strategies import positions


def opened(position, **options):
    return Image.open(io.BytesIO(render_position(position, "picture", **options))).convert("RGB")


@given(positions())
def test_compact_fits_a_phone_and_loses_nothing(position):
    board = position.board
    lines = render_position(position, "compact").split("\n")
    assert max(map(len, lines)) <= 28
    for title, side in ((lines[0], board.red), (lines[-1], board.white)):
        assert title.split()[2:] == ["bar", str(side[BAR]), "off", str(side[OFF])]
    for numbers, rows in ((lines[1:3], lines[4:9]), (lines[16:18], lines[10:15])):
        for column in [*range(1, 12, 2), *range(15, 26, 2)]:
            point = int("".join(line.ljust(28)[column] for line in numbers))
            stack = "".join(row[column] for row in rows).strip(" .")
            count = int(stack.strip("OX") or len(stack))
            assert board.vector[point - 1] == (-count if "X" in stack else count)


@settings(max_examples=15)
@given(positions())
def test_the_picture_has_every_checker_in_its_place(position):
    image = opened(position)
    assert image.width >= 864
    for point, count in enumerate(position.board.vector[:24], 1):
        column = point - 13 if point > 12 else 12 - point
        x = 95 + 58 * column + 62 * (column > 5)
        ys = [105 + 54 * row if point > 12 else 659 - 54 * row for row in range(4)]
        seen = [image.getpixel((x, y)) for y in ys]
        assert seen.count(graphics.WHITE) - seen.count(graphics.RED) == max(-4, min(count, 4))


def test_points_alternate_across_the_bar_and_dice_lie_on_the_rollers_right():
    position = read_position("XGID=-A----------------------a-:0:0:1:22:0:0:0:0:10")
    image, flipped = opened(position), opened(position.flipped())
    colours = [image.getpixel((95 + 58 * c + 62 * (c > 5), 150)) for c in range(12)]
    assert colours == [graphics.SLATE, graphics.TAN] * 6
    assert (image.getpixel((614, 382)), image.getpixel((204, 382))) == (
        graphics.WHITE,
        graphics.FELT,
    )
    assert flipped.getpixel((204, 382)) == graphics.RED


def test_an_arrow_starts_at_the_checker_on_the_bar():
    before = read_position("XGID=-b----E-C---eE---c-e----AA:0:0:1:32:0:0:0:0:10")
    play = read_play(before, "bar/22 13/11")
    on_bar = (445, 443)
    assert opened(before).getpixel(on_bar) == graphics.WHITE
    assert opened(apply_play(before, play), last_play=play).getpixel(on_bar) == graphics.BLUE


@pytest.mark.parametrize(
    ("step", "next_up", "box"),
    [
        (Step(13, 8), {"dice": (2, 1)}, (175, 353, 233, 411)),
        (Step(21, 4), {"offer": Offer.DOUBLE}, (624, 356, 680, 408)),
        (Step(13, 8), {}, (86, 309, 104, 334)),
    ],
    ids=["die", "cube", "count"],
)
def test_arrows_cover_no_figure(step, next_up, box):
    board = read_position("white: 24 13(6) 8(7) 4 red: 24(2) 13(5) 8(3) 6(5)")
    position = replace(board, turn=Side.RED, **next_up)
    plain, arrowed = opened(position), opened(position, last_play=Play((step,)))
    assert plain != arrowed
    assert plain.crop(box) == arrowed.crop(box)
