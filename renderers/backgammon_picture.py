"""Backgammon positions as pictures."""

from collections.abc import Iterator
from functools import cache, lru_cache

from PIL import Image

from games.backgammon.board import BAR, OFF, POINTS, Board, Side, opposite
from games.backgammon.position import Position
from games.backgammon.rules import Play
from renderers import drawing
from renderers.drawing import (
    FELT,
    FRAME,
    GOLD,
    INK,
    RECESS,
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
_TRAY_LEFT = _RIGHT + 10
_BOTTOM = _HEIGHT - _TOP
_MIDDLE = _HEIGHT // 2
_SLAB = 15  # the height of a checker that lies in a tray
_COLOURS = {Side.WHITE: drawing.WHITE, Side.RED: drawing.RED}
_INKS = {Side.WHITE: INK, Side.RED: drawing.WHITE}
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
) -> bytes:
    """White is at the bottom. The points carry the numbers of the side `numbers`.

    `last` gets arrows. It is `mover`'s play, by default that of the side not on roll.
    """
    board = position.board
    image = _empty_board(numbers).copy()
    for point in POINTS:
        side, count = board.stack(point)
        if count:
            top = point > 12
            sprite = _point(point % 2, top, side, count)
            image.paste(sprite, (_point_left(point), _TOP if top else _BOTTOM - _STACK))
    for side in Side:
        checkers = board.checkers(side)
        image.paste(_bar(side, checkers[BAR]), (_BAR_LEFT, _half_top(side)))
        image.paste(_tray(side, checkers[OFF]), (_TRAY_LEFT, _half_top(side)))
        _draw_player(image, position, side)
    if last:  # first, so that they cover neither the cube nor the dice
        _draw_arrows(image, board, mover or position.turn.other, last)
    _draw_cube(image, position)
    for die, offset in zip(position.dice or (), (-36, 36), strict=False):
        centre = (_right_hand(position.turn) + offset, _MIDDLE)
        drawing.place(image, _die(position.turn, die), centre)
    return drawing.png(image)


def _point_left(point: int) -> int:
    column = point - 13 if point > 12 else 12 - point
    return _LEFT + column * _POINT + (_BAR_WIDTH if column >= 6 else 0)


def _half_top(side: Side) -> int:
    return _BOTTOM - _STACK if side is Side.WHITE else _TOP


def _right_hand(side: Side) -> int:
    """The middle of the half board on that player's right."""
    return _RIGHT - 3 * _POINT if side is Side.WHITE else _LEFT + 3 * _POINT


def _row(index: int, from_top: bool, depth: int) -> int:
    """How far down its half of the board the checker with this index lies."""
    offset = _RADIUS * (2 * min(index, depth - 1) + 1)
    return offset if from_top else _STACK - offset


@cache
def _empty_board(numbers: Side) -> Image.Image:
    image = drawing.framed(_WIDTH, _HEIGHT)
    drawing.fill(image, (_LEFT, _TOP, _RIGHT, _BOTTOM), FELT)
    drawing.fill(image, (_BAR_LEFT, _TOP, _BAR_LEFT + _BAR_WIDTH, _BOTTOM), WOOD)
    for point in POINTS:
        top, left = point > 12, _point_left(point)
        image.paste(
            _point(point % 2, top, Side.WHITE, 0), (left, _TOP if top else _BOTTOM - _STACK)
        )
        number = point if numbers is Side.WHITE else opposite(point)
        at = (left + _POINT / 2, _TOP - 17 if top else _BOTTOM + 17)
        drawing.write(image, at, str(number), 27, colour=FELT)
    return image


@cache
def _point(parity: int, top: bool, side: Side, count: int) -> Image.Image:
    pen = Pen((0, 0, _POINT, _STACK), FELT)
    base, tip = (0, _STACK - 14) if top else (_STACK, 14)
    pen.polygon([(1, base), (_POINT - 1, base), (_POINT / 2, tip)], SLATE if parity else TAN)
    _draw_stack(pen, _POINT / 2, side, count, top, _DEPTH)
    return pen.sprite()


@cache
def _bar(side: Side, count: int) -> Image.Image:
    pen = Pen((0, 0, _BAR_WIDTH, _STACK), WOOD)
    _draw_stack(pen, _BAR_WIDTH / 2, side, count, side is Side.WHITE, _BAR_DEPTH)
    return pen.sprite()


def _draw_stack(pen: Pen, x: float, side: Side, count: int, from_top: bool, depth: int) -> None:
    for index in range(min(count, depth)):
        centre = (x, _row(index, from_top, depth))
        if count > depth == index + 1:
            pen.disc(centre, _RADIUS, _COLOURS[side], INK)
            pen.text(centre, str(count), 33, _INKS[side])
        else:
            drawing.piece(pen, centre, _RADIUS, _COLOURS[side])


@cache
def _tray(side: Side, count: int) -> Image.Image:
    pen = Pen((0, 0, _TRAY_WIDTH, _STACK), FRAME)
    pen.box((0, 0, _TRAY_WIDTH, _STACK), 5, RECESS, WOOD)
    for index in range(count):
        y = _slab_middle(side, index)
        pen.box((3, y - 8, _TRAY_WIDTH - 3, y + 8), 4, _COLOURS[side], INK)
    if count:
        pen.text((_TRAY_WIDTH / 2, _slab_middle(side, count + 1)), str(count), 29, drawing.WHITE)
    return pen.sprite()


def _slab_middle(side: Side, index: int) -> int:
    offset = 11 + index * _SLAB
    return offset if side is Side.RED else _STACK - offset


@cache
def _die(side: Side, value: int) -> Image.Image:
    pen = Pen((0, 0, 60, 60), FELT)
    pen.box((1, 1, 59, 59), 11, _COLOURS[side], INK)
    for place in _PIPS[value]:
        pen.disc((15 + place % 3 * 15, 15 + place // 3 * 15), 5.6, _INKS[side])
    return pen.sprite()


@lru_cache(maxsize=64)
def _cube(value: int, background: Colour) -> Image.Image:
    pen = Pen((0, 0, 56, 56), background)
    pen.box((1, 1, 55, 55), 8, GOLD, INK)
    pen.text((28, 28), str(value), min(38, 76 // len(str(value))), INK)
    return pen.sprite()


def _draw_cube(image: Image.Image, position: Position) -> None:
    if position.offer:
        centre = (_right_hand(position.turn.other), _MIDDLE)
        drawing.place(image, _cube(position.offered_cube, FELT), centre)
    elif position.cube > 1 or not (position.crawford or position.length == 1):
        y = {None: _MIDDLE, Side.RED: _TOP + 28, Side.WHITE: _BOTTOM - 28}[position.cube_owner]
        drawing.place(image, _cube(position.cube, FRAME), (_LEFT / 2 + 1, y))


@cache
def _badge(side: Side) -> Image.Image:
    pen = Pen((0, 0, 32, 32), FRAME)
    pen.disc((16, 16), 15, _COLOURS[side], drawing.WHITE)
    return pen.sprite()


def _draw_player(image: Image.Image, position: Position, side: Side) -> None:
    y = 25 if side is Side.RED else _HEIGHT - 26
    drawing.place(image, _badge(side), (_LEFT / 2 + 1, y))
    drawing.write(image, (_LEFT, y), f"{side}: {position.board.pips(side)} pips", 29, align=0)
    if position.match_is_over:
        status = "wins" if position.away(side) <= 0 else ""
    elif position.result:
        status = "wins" if position.result.winner is side else ""
    elif position.offer:
        status = "doubles" if side is position.turn else ""
    else:
        status = ("to play" if position.dice else "on roll") if side is position.turn else ""
    drawing.write(image, (_BAR_LEFT + _BAR_WIDTH / 2, y), status, 29, colour=GOLD)
    drawing.write(image, (_TRAY_LEFT + _TRAY_WIDTH, y), _score(position, side), 29, align=1)


def _score(position: Position, side: Side) -> str:
    points = position.points(side)
    if position.length:
        crawford = position.crawford and position.away(side) == 1
        return f"{'Crawford' if crawford else 'Score'} {points} / {position.length}"
    if side is Side.RED:
        rule = "Money, Jacoby" if position.jacoby else "Money"
        return f"{rule}, score {points}" if any(position.score) else rule
    return f"Score {points}" if any(position.score) else ""


def _draw_arrows(image: Image.Image, board: Board, mover: Side, play: Play) -> None:
    counts = [(box, image.crop(box)) for box in _counts(board)]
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
        drawing.arrow(image, way, _RADIUS - 1)
    for box, count in counts:
        image.paste(count, box)


def _counts(board: Board) -> Iterator[Box]:
    """Where a number stands for a tall stack or a tray. It must stay readable under an arrow."""
    for side in Side:
        for place, count in enumerate(board.checkers(side)):
            if count > {OFF: 0, BAR: _BAR_DEPTH}.get(place, _DEPTH):
                x, y = map(int, _centre(side, place, count + 1))
                reach = 10 * len(str(count))
                yield x - reach, y - 13, x + reach, y + 14


def _centre(side: Side, place: int, index: int) -> Point:
    """Where the checker with this index lies on a side's own point, bar or tray."""
    if place == OFF:
        return _TRAY_LEFT + _TRAY_WIDTH / 2, _half_top(side) + _slab_middle(side, index)
    if place == BAR:
        row = _row(index, side is Side.WHITE, _BAR_DEPTH)
        return _BAR_LEFT + _BAR_WIDTH / 2, _half_top(side) + row
    point = place if side is Side.WHITE else opposite(place)
    half = _TOP if point > 12 else _BOTTOM - _STACK
    return _point_left(point) + _POINT / 2, half + _row(index, point > 12, _DEPTH)
