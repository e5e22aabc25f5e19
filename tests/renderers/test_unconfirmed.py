"""The picture of a screenshot's reading shows its doubts, and nothing that was not read."""

import io
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from games.backgammon.board import BAR, OFF, Side
from games.backgammon.position import Assumed, Offer, Position
from renderers.backgammon_picture import picture, unconfirmed_picture

ROLLED = Position(dice=(6, 3))


def drawn(position, marks=(), *, home_left=False, bottom=Side.WHITE):
    return unconfirmed_picture(position, marks, home_left=home_left, bottom=bottom)


def test_with_nothing_in_doubt_it_is_the_usual_picture():
    layout = {"home_left": True, "bottom": Side.RED}
    assert drawn(ROLLED, **layout) == picture(ROLLED, numbers=Side.RED, **layout)


@pytest.mark.parametrize(
    ("position", "assumed", "change"),
    [
        (ROLLED, Assumed.TURN, {"turn": Side.RED}),
        (Position(offer=Offer.DOUBLE), Assumed.TURN, {"turn": Side.RED}),
        (ROLLED, Assumed.CUBE, {"cube": 2, "cube_owner": Side.RED}),
        (ROLLED, Assumed.MONEY, {"length": 7, "score": (4, 2)}),
    ],
)
def test_what_is_assumed_leaves_no_trace(position, assumed, change):
    assert drawn(position) != drawn(replace(position, **change))
    position = replace(position, assumed=assumed)
    assert drawn(position) == drawn(replace(position, **change))


@pytest.mark.parametrize(
    ("mark", "layout", "middle"),
    [
        ((Side.WHITE, 1), {}, (795, 551)),
        ((Side.WHITE, 1), {"home_left": True}, (105, 551)),
        ((Side.RED, 13), {"bottom": Side.RED}, (95, 213)),
        ((Side.WHITE, BAR), {}, (445, 551)),
        ((Side.WHITE, OFF), {"bottom": Side.RED}, (861, 213)),
    ],
)
def test_a_mark_frames_its_place(mark, layout, middle):
    plain, marked = (
        Image.open(io.BytesIO(drawn(ROLLED, marks, **layout))).convert("RGB")
        for marks in ([], [mark])
    )
    left, top, right, bottom = ImageChops.difference(plain, marked).getbbox()
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(middle, abs=2)
