"""Players' names in pictures, and the home boards on the left."""

import io

import pytest
from hypothesis import given, settings
from PIL import Image, ImageChops, ImageOps

from games.backgammon import Position, Side, apply_play, read_play
from games.checkers.position import Position as CheckersPosition
from games.checkers.variants import AMERICAN, Colour
from renderers import checkers_picture, graphics
from renderers.backgammon_picture import picture
from renderers.chart import Moment, chances_chart
from renderers.cross_table import cross_table_picture
from renderers.names import fitted_name
from tests.support.strategies import boards


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def changed(first, second):
    return ImageChops.difference(opened(first), opened(second)).getbbox()


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Ann O'Neil", "Ann O'Neil"),
        ("🎲 ann_b ❤️👍🏽", "ann_b"),
        ("𝓐𝓷𝓷 Ｂ ^_^", "Ann B ^_^"),
        ("Ann™ • B 1\ufe0f\u20e3", "Ann B 1"),
        ("Åse O’Neil", "Åse O’Neil"),
        ("Jose\u0301 Łukasz Nguyễn", "José Łukasz Nguyễn"),
        ("Иван Ґ Қ Γιώργος Ἄ", "Иван Ґ Қ Γιώργος Ἄ"),
        ("高橋 Ann", ""),
        ("Ann\0", ""),
        ("🎲", ""),
    ],
)
def test_a_name_is_drawn_with_all_its_letters_or_not_at_all(name, drawn):
    assert fitted_name(name, 29, 400) == drawn


@pytest.mark.parametrize(
    "draw",
    [
        lambda name: picture(Position(), names={Side.RED: name}),
        lambda name: checkers_picture.picture(
            CheckersPosition.start(AMERICAN), names={Colour.WHITE: name}
        ),
        lambda name: chances_chart({1: [Moment(0.5)]}, dict.fromkeys(Side, name), of_match=True),
        lambda name: cross_table_picture([name], [[None]]),
    ],
    ids=["backgammon", "checkers", "chart", "cross-table"],
)
def test_every_picture_tells_names_apart_in_three_scripts(draw):
    names = ["", "Jose", "José", "Иван", "Йван", "Ζωή", "Ζωη"]
    assert len(set(map(draw, names))) == len(names)


def test_no_accent_or_tail_is_cut_off():
    written = []
    for word in ("Ấ", "Â", "g"):
        image = graphics.framed(80, 80)
        graphics.write(image, (40, 40), word, 29)
        written.append(changed(graphics.png(image), graphics.png(graphics.framed(80, 80))))
    assert written[0][1] < written[1][1]
    assert written[2][3] > 40 + 17


def test_a_long_name_is_cut_to_its_room():
    name = fitted_name("W" * 40, 29, 200)
    assert name.endswith("W…")
    assert 170 < graphics.text_width(name, 29) <= 200


def test_a_name_goes_on_its_own_side_and_leaves_the_score_alone():
    position = Position(dice=(3, 1), jacoby=True, score=(100, 100))
    plain = picture(position)
    for side, rows, score_starts in (
        (Side.RED, range(50), 540),
        (Side.WHITE, range(715, 764), 750),
    ):
        _, top, right, bottom = changed(plain, picture(position, names={side: "W" * 40}))
        assert {top, bottom} <= set(rows)
        assert right < score_starts
    assert picture(position, names=dict.fromkeys(Side, "高橋")) == plain


@pytest.mark.parametrize("flipped", [False, True])
def test_a_checkers_player_is_named_beside_their_own_men(flipped):
    def drawn(**names):
        named = {Colour[colour]: name for colour, name in names.items()}
        return checkers_picture.picture(
            CheckersPosition.start(AMERICAN), flipped=flipped, names=named
        )

    _, top, _, _ = changed(drawn(WHITE="Ann"), drawn(WHITE="Ann", BLACK="Bob"))
    assert (top > 400) == flipped
    assert drawn(WHITE="高橋") == drawn()


def checkers(image):
    """The colour at every place where a checker can lie, clear of any number on it."""
    columns = [*range(95, 400, 58), 445, *range(505, 810, 58), 861]
    rows = [*range(84, 330, 54), *range(679, 430, -54)]
    return [image.getpixel((x, y)) for x in columns for y in rows]


@settings(max_examples=15)
@given(boards())
def test_home_on_the_left_is_the_mirror_image(board):
    right, left = (opened(picture(Position(board=board), home_left=side)) for side in (False, True))
    men = (graphics.WHITE, graphics.RED)
    found = [
        [colour if colour in men else None for colour in checkers(each)]
        for each in (right, ImageOps.mirror(left))
    ]
    assert found[0] == found[1]
    assert any(found[0])


def test_on_the_left_the_arrows_follow_and_the_dice_stay_on_the_rollers_right():
    before = Position(dice=(3, 1))
    play = read_play(before, "6/5 6/3")
    after = apply_play(before, play)
    assert changed(picture(after, home_left=True), picture(after, play, home_left=True))[2] < 450
    assert changed(picture(Position(), home_left=True), picture(before, home_left=True))[2] > 650
