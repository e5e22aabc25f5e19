"""Backgammon positions as pictures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from PIL import Image

from games.backgammon.board import BAR, OFF, POINTS, Board, Side, opposite
from games.backgammon.position import Assumed, Position
from games.backgammon.rules import Play, apply_play
from renderers import graphics
from renderers.backgammon_players import COLOURS, draw_player, status
from renderers.graphics import (
    BLUE,
    FELT,
    FRAME,
    GOLD,
    INK,
    RECESS,
    SILVER,
    SLATE,
    TAN,
    WOOD,
    Box,
    Colour,
    Pen,
    Point,
)

_WIDTH, _HEIGHT = 900, 764
_POINT, _BAR_WIDTH, _TRAY_WIDTH = 58, 62, 54
_RADIUS = 27
_DEPTH, _BAR_DEPTH = 5, 3
_STACK = 2 * _RADIUS * _DEPTH
_LEFT, _TOP = 66, 78
_BAR_LEFT = _LEFT + 6 * _POINT
_RIGHT = _BAR_LEFT + _BAR_WIDTH + 6 * _POINT
_BAR_MIDDLE = _BAR_LEFT + _BAR_WIDTH / 2
_TRAY_MIDDLE = _RIGHT + 10 + _TRAY_WIDTH / 2
_BOTTOM = _HEIGHT - _TOP
_MIDDLE = _HEIGHT // 2
_SLAB = 15  # the height of a checker that lies in a tray
_INKS = {Side.WHITE: INK, Side.RED: graphics.WHITE}
_PIPS = {
    1: [4],
    2: [2, 6],
    3: [2, 4, 6],
    4: [0, 2, 6, 8],
    5: [0, 2, 4, 6, 8],
    6: [0, 2, 3, 5, 6, 8],
}


def picture(
    position: Position,
    last: Play | None = None,
    numbers: Side = Side.WHITE,
    mover: Side | None = None,
    *,
    home_left: bool = False,
    names: Mapping[Side, str] | None = None,
    bottom: Side = Side.WHITE,
) -> bytes:
    """Draw a position as PNG. `numbers` numbers the points, and `bottom` has the lower home.

    `last` gets arrows. It is `mover`'s play, by default that of the side not on roll.
    """
    image = _board(position, last, numbers, mover or position.turn.other, home_left, bottom)
    for side in Side:
        name = (names or {}).get(side, "")
        draw_player(image, position, side, status(position, side), name, bottom)
    return graphics.png(image)


def unconfirmed_picture(
    position: Position, marks: Iterable[tuple[Side, int]], *, home_left: bool, bottom: Side
) -> bytes:
    """Draw a position as PNG, without the turn, the cube or the score if those are `assumed`.

    Each of `marks` is a side's own point, bar or tray, and gets a frame.
    """
    has_turn = Assumed.TURN not in position.assumed
    has_cube = Assumed.CUBE not in position.assumed and (has_turn or not position.offer)
    drawn = position if has_turn else replace(position, dice=None)
    image = _board(drawn, None, bottom, bottom, home_left, bottom, has_cube=has_cube)
    if not has_turn:  # in nobody's colour, and in nobody's half
        x = _x(_BAR_MIDDLE, home_left)
        for die, offset in zip(position.dice or (), (-68, 68), strict=False):
            graphics.place(image, _die(None, die), (x + offset, _MIDDLE))
        if position.offer:
            graphics.place(image, _cube(position.offered_cube, WOOD), (x, _MIDDLE))
    for side, place in marks:
        _draw_mark(image, Side.WHITE if side is bottom else Side.RED, place, home_left)
    for side in Side:
        has_score = Assumed.MONEY not in position.assumed
        acts = status(position, side) * has_turn
        draw_player(image, position, side, acts, bottom=bottom, has_score=has_score)
    return graphics.png(image)


def plays_picture(
    position: Position, plays: Sequence[tuple[str, Play]], *, home_left: bool = False
) -> bytes:
    """Draw the board after each play of the roll, under its title, with dice and arrows."""
    titled = [(title, _played(position, play, "", home_left)) for title, play in plays]
    return graphics.png(graphics.stacked(titled))


def animation(turns: Sequence[tuple[Position, Play]], *, home_left: bool = False) -> bytes:
    """Draw a looping GIF. Each turn's frame has its dice, and its play with arrows."""
    frames = (
        _played(before, play, f"{number} of {len(turns)}", home_left)
        for number, (before, play) in enumerate(turns, 1)
    )
    return graphics.gif(frames, len(turns))


def _played(before: Position, play: Play, movers_status: str, home_left: bool) -> Image.Image:
    mover = before.turn
    position = replace(before, board=apply_play(before, play).board)
    image = _board(position, play, mover, mover, home_left, Side.WHITE)
    for side in Side:
        draw_player(image, position, side, movers_status * (side is mover))
    return image


def _board(
    position: Position,
    last: Play | None,
    numbers: Side,
    mover: Side,
    home_left: bool,
    bottom: Side,
    *,
    has_cube: bool = True,
) -> Image.Image:
    """Draw all but the two lines about the players."""
    # Places are worked out for White at the bottom, so Red gets there by changing sides and paint.
    paint = {Side.WHITE: bottom, Side.RED: bottom.other}
    if bottom is Side.RED:
        position, numbers, mover = position.flipped(), numbers.other, mover.other
    board = position.board
    image = _empty_board(numbers, home_left).copy()
    for point in POINTS:
        side, count = board.stack(point)
        if count:
            _place_point(image, point, paint[side], count, home_left)
    for side in Side:
        checkers, y = board.checkers(side), _half_top(side) + _STACK / 2
        bar, tray = _bar(side, paint[side], checkers[BAR]), _tray(side, paint[side], checkers[OFF])
        graphics.place(image, bar, (_x(_BAR_MIDDLE, home_left), y))
        graphics.place(image, tray, (_x(_TRAY_MIDDLE, home_left), y))
    if last:  # first, so that they cover neither the cube nor the dice
        _draw_arrows(image, board, mover, last, home_left)
    if has_cube:
        _draw_cube(image, position, home_left)
    for die, offset in zip(position.dice or (), (-36, 36), strict=False):
        centre = (_right_hand(position.turn, home_left) + offset, _MIDDLE)
        graphics.place(image, _die(paint[position.turn], die), centre)
    return image


def _x(x: float, home_left: bool) -> float:
    """Mirror a place if the home boards are on the left."""
    return _WIDTH - x if home_left else x


def _point_middle(point: int) -> float:
    column = point - 13 if point > 12 else 12 - point
    return _LEFT + (column + 0.5) * _POINT + (_BAR_WIDTH if column >= 6 else 0)


def _place_point(image: Image.Image, point: int, side: Side, count: int, home_left: bool) -> None:
    top = point > 12
    y = _half_top(Side.RED if top else Side.WHITE) + _STACK / 2
    sprite = _point(point % 2, top, side, count)
    graphics.place(image, sprite, (_x(_point_middle(point), home_left), y))


def _half_top(side: Side) -> int:
    return _BOTTOM - _STACK if side is Side.WHITE else _TOP


def _right_hand(side: Side, home_left: bool) -> float:
    """Return the middle of the half board on that player's right."""
    halves = [_x(x, home_left) for x in (_LEFT + 3 * _POINT, _RIGHT - 3 * _POINT)]
    return max(halves) if side is Side.WHITE else min(halves)


def _row(index: int, from_top: bool, depth: int) -> int:
    """Return how far down its half of the board the checker with this index lies."""
    offset = _RADIUS * (2 * min(index, depth - 1) + 1)
    return offset if from_top else _STACK - offset


@cache
def _empty_board(numbers: Side, home_left: bool) -> Image.Image:
    image = graphics.framed(_WIDTH, _HEIGHT)
    graphics.fill(image, (_LEFT, _TOP, _RIGHT, _BOTTOM), FELT)
    graphics.fill(image, (_BAR_LEFT, _TOP, _BAR_LEFT + _BAR_WIDTH, _BOTTOM), WOOD)
    if home_left:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    for point in POINTS:
        _place_point(image, point, Side.WHITE, 0, home_left)
        number = point if numbers is Side.WHITE else opposite(point)
        at = (_x(_point_middle(point), home_left), _TOP - 17 if point > 12 else _BOTTOM + 17)
        graphics.write(image, at, str(number), 27, colour=FELT)
    return image


@cache
def _point(parity: int, top: bool, side: Side, count: int) -> Image.Image:
    pen = Pen((0, 0, _POINT, _STACK), FELT)
    base, tip = (0, _STACK - 14) if top else (_STACK, 14)
    pen.polygon([(1, base), (_POINT - 1, base), (_POINT / 2, tip)], SLATE if parity else TAN)
    _draw_stack(pen, _POINT / 2, side, count, top, _DEPTH)
    return pen.sprite()


@cache
def _bar(side: Side, paint: Side, count: int) -> Image.Image:
    pen = Pen((0, 0, _BAR_WIDTH, _STACK), WOOD)
    _draw_stack(pen, _BAR_WIDTH / 2, paint, count, side is Side.WHITE, _BAR_DEPTH)
    return pen.sprite()


def _draw_stack(pen: Pen, x: float, side: Side, count: int, from_top: bool, depth: int) -> None:
    for index in range(min(count, depth)):
        centre = (x, _row(index, from_top, depth))
        if count > depth == index + 1:
            pen.disc(centre, _RADIUS, COLOURS[side], INK)
            pen.text(centre, str(count), 33, _INKS[side])
        else:
            graphics.piece(pen, centre, _RADIUS, COLOURS[side])


@cache
def _tray(side: Side, paint: Side, count: int) -> Image.Image:
    pen = Pen((0, 0, _TRAY_WIDTH, _STACK), FRAME)
    pen.box((0, 0, _TRAY_WIDTH, _STACK), 5, RECESS, WOOD)
    for index in range(count):
        y = _slab_middle(side, index)
        pen.box((3, y - 8, _TRAY_WIDTH - 3, y + 8), 4, COLOURS[paint], INK)
    if count:
        pen.text((_TRAY_WIDTH / 2, _slab_middle(side, count + 1)), str(count), 29, graphics.WHITE)
    return pen.sprite()


def _slab_middle(side: Side, index: int) -> int:
    offset = 11 + index * _SLAB
    return offset if side is Side.RED else _STACK - offset


@cache
def _die(side: Side | None, value: int) -> Image.Image:
    pen = Pen((0, 0, 60, 60), FELT)
    pen.box((1, 1, 59, 59), 11, COLOURS[side] if side else SILVER, INK)
    for place in _PIPS[value]:
        pen.disc((15 + place % 3 * 15, 15 + place // 3 * 15), 5.6, _INKS[side] if side else INK)
    return pen.sprite()


@lru_cache(maxsize=64)
def _cube(value: int, background: Colour) -> Image.Image:
    pen = Pen((0, 0, 56, 56), background)
    pen.box((1, 1, 55, 55), 8, GOLD, INK)
    pen.text((28, 28), str(value), min(38, 76 // len(str(value))), INK)
    return pen.sprite()


def _draw_cube(image: Image.Image, position: Position, home_left: bool) -> None:
    if position.offer:
        centre = (_right_hand(position.turn.other, home_left), _MIDDLE)
        graphics.place(image, _cube(position.offered_cube, FELT), centre)
    elif position.cube > 1 or not (
        position.crawford or position.is_cubeless or position.length == 1
    ):
        y = {None: _MIDDLE, Side.RED: _TOP + 28, Side.WHITE: _BOTTOM - 28}[position.cube_owner]
        graphics.place(image, _cube(position.cube, FRAME), (_x(_LEFT / 2 + 1, home_left), y))


def _draw_mark(image: Image.Image, side: Side, place: int, home_left: bool) -> None:
    """Frame a column, in two colours so that it shows on any background."""
    across, down = _centre(side, place, 0)
    x, top = _x(across, home_left), _half_top(Side.RED if down < _MIDDLE else Side.WHITE)
    left, right, bottom = x - _POINT / 2, x + _POINT / 2, top + _STACK
    frame = [(x, top), (left, top), (left, bottom), (right, bottom), (right, top), (x, top)]
    pen = graphics.overlay_pen(frame, 8)
    pen.line(frame, GOLD, 13)
    pen.line(frame, BLUE, 7)
    graphics.overlay(image, pen.patches())


def _draw_arrows(
    image: Image.Image, board: Board, mover: Side, play: Play, home_left: bool
) -> None:
    counts = [(box, image.crop(box)) for box in _counts(board, home_left)]
    after = board.checkers(mover)
    leaving, arriving = list(after), list(after)
    for path in play.paths:
        start, *stops, end = path.points
        arriving[end] -= 1
        way = [
            _centre(mover, start, leaving[start]),
            *(_centre(mover, stop, 0) for stop in stops),
            _centre(mover, end, max(arriving[end], 0)),
        ]
        leaving[start] += 1
        graphics.arrow(image, [(_x(x, home_left), y) for x, y in way], _RADIUS - 1)
    for box, count in counts:
        image.paste(count, box)


def _counts(board: Board, home_left: bool) -> Iterator[Box]:
    """Yield the box of each number on a tall stack or a tray, to keep it above the arrows."""
    for side in Side:
        for place, count in enumerate(board.checkers(side)):
            if count > {OFF: 0, BAR: _BAR_DEPTH}.get(place, _DEPTH):
                across, down = _centre(side, place, count + 1)
                x, y = int(_x(across, home_left)), int(down)
                reach = 10 * len(str(count))
                yield x - reach, y - 13, x + reach, y + 14


def _centre(side: Side, place: int, index: int) -> Point:
    """Return where the checker with this index lies on a side's own point, bar or tray."""
    if place == OFF:
        return _TRAY_MIDDLE, _half_top(side) + _slab_middle(side, index)
    if place == BAR:
        row = _row(index, side is Side.WHITE, _BAR_DEPTH)
        return _BAR_MIDDLE, _half_top(side) + row
    point = place if side is Side.WHITE else opposite(place)
    half = _TOP if point > 12 else _BOTTOM - _STACK
    return _point_middle(point), half + _row(index, point > 12, _DEPTH)
