"""Checkers positions and plain checkerboards as pictures."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise

from PIL import Image

from games.checkers.position import Position
from games.checkers.rules import Move, apply_move
from games.checkers.squares import square_name
from games.checkers.variants import Colour, Variant, squares_in
from games.checkers.words import decision
from games.names import NAME_OF
from renderers import graphics
from renderers.graphics import FELT, GOLD, INK, SLATE, WHITE, Pen, Point
from renderers.names import badge, fitted_name

_BOARD, _MARGIN, _FOOTER = 800, 32, 32
_TEXT, _NAME_LINE, _GAP = 31, 42, 16
_SIDE = _BOARD + 2 * _MARGIN
_COLOURS = {Colour.WHITE: WHITE, Colour.BLACK: INK}
_CROWN = [(-1, 0), (-1.2, -1.1), (-0.5, -0.55), (0, -1.3), (0.5, -0.55), (1.2, -1.1), (1, 0)]


def picture(
    position: Position,
    last: Move | None = None,
    *,
    flipped: bool = False,
    status: str = "",
    names: Mapping[Colour, str] | None = None,
) -> bytes:
    """Draw a position as PNG, with each square's name. `last` is the move that led here."""
    image = _board(position, last, flipped, status)
    return graphics.png(_with_names(image, names or {}, flipped))


def moves_picture(position: Position, moves: Sequence[tuple[str, Move]]) -> bytes:
    """Draw the board after each move, under its title."""
    status = f"After {position.turn}'s move"
    titled = [(title, _board(apply_move(position, m), m, False, status)) for title, m in moves]
    return graphics.png(graphics.stacked(titled))


def animation(moves: Sequence[tuple[Position, Move | None]]) -> bytes:
    """Draw a looping GIF with a frame for each move, given with the position that it led to."""
    frames = (
        _board(position, move, False, f"{number} of {len(moves)} · {decision(position)}")
        for number, (position, move) in enumerate(moves, 1)
    )
    return graphics.gif(frames, len(moves))


def _with_names(board: Image.Image, names: Mapping[Colour, str], flipped: bool) -> Image.Image:
    """Add a line for each player on their own side, unless neither name can be drawn."""
    fitted = {c: fitted_name(names.get(c, ""), _TEXT, _BOARD - _NAME_LINE) for c in Colour}
    if not any(fitted.values()):
        return board
    image = graphics.framed(board.width, board.height + 2 * _NAME_LINE)
    edge = _MARGIN + _BOARD
    for top, bottom, moved in ((_MARGIN, edge, 1), (edge + 8, board.height - 3, 2)):
        image.paste(board.crop((0, top, board.width, bottom)), (0, top + moved * _NAME_LINE))
    heights = (_MARGIN + _NAME_LINE - 30, edge + _NAME_LINE + 30)
    colours = (Colour.WHITE, Colour.BLACK) if flipped else (Colour.BLACK, Colour.WHITE)
    for colour, y in zip(colours, heights, strict=True):
        graphics.place(image, badge(_COLOURS[colour]), (_MARGIN + 16, y))
        graphics.write(image, (_MARGIN + _NAME_LINE, y), fitted[colour] or colour, _TEXT, align=0)
    return image


def _board(position: Position, last: Move | None, flipped: bool, status: str) -> Image.Image:
    variant = position.variant
    image = graphics.framed(_SIDE, _SIDE + _FOOTER)
    graphics.fill(image, (_MARGIN, _MARGIN, _MARGIN + _BOARD, _MARGIN + _BOARD), FELT)
    width, taken = _BOARD // variant.size, set(squares_in(last.captured if last else 0))
    for square in variant.squares:
        piece = position.colour_on(square)
        name = square_name(variant, square)
        sprite = _square(width, name, piece, position.is_king(square), square in taken)
        graphics.place(image, sprite, _centre(variant, square, flipped))
    if last:
        *way, end = (_centre(variant, square, flipped) for square in last.path)
        # The arrow keeps clear of the names at its two ends.
        way.append(_towards(end, way[-1], width * 0.2))
        way[0] = _towards(way[0], way[1], width * 0.33)
        graphics.arrow(image, way)
        for square in _passed(variant, last):
            if position.colour_on(square) is None:
                at = _centre(variant, square, flipped)
                _name_over_arrow(image, at, width, square_name(variant, square), square in taken)
    _write_footer(image, status or decision(position), variant)
    return image


def _write_footer(image: Image.Image, status: str, variant: Variant) -> None:
    """Write the status, and beside it the variant's title, or its short name if only that fits."""
    room, y = _BOARD - graphics.text_width(status, _TEXT) - _GAP, _SIDE - 2
    names = (variant.title, NAME_OF[variant].title())
    name = next((name for name in names if graphics.text_width(name, _TEXT) <= room), "")
    graphics.write(image, (_MARGIN, y), status, _TEXT, colour=GOLD, align=0)
    graphics.write(image, (_SIDE - _MARGIN, y), name, _TEXT, align=1)


def checkerboard_picture(size: int) -> bytes:
    """Draw an empty board as PNG, `size` squares each way, with red at the top left."""
    width = _BOARD // size
    image = graphics.framed(width * size + 2 * _MARGIN, width * size + 2 * _MARGIN)
    for row in range(size):
        for column in range(size):
            x, y = _MARGIN + column * width, _MARGIN + row * width
            colour = INK if (row + column) % 2 else graphics.RED
            graphics.fill(image, (x, y, x + width, y + width), colour)
    return graphics.png(image)


@cache
def _square(width: int, name: str, piece: Colour | None, king: bool, taken: bool) -> Image.Image:
    pen = Pen((0, 0, width, width), graphics.ROSE if taken else SLATE)
    x = y = width / 2
    if piece:
        pen.disc((x, y), width * 0.45, _COLOURS[piece], INK)
        pen.disc((x, y), width * 0.40, None, GOLD if king else graphics.SILVER, 4 if king else 1.2)
    elif taken:
        for lean in (-1, 1):
            reach = width * 0.36
            pen.line([(x - reach, y - lean * reach), (x + reach, y + lean * reach)], FELT, 6)
    if piece and king:
        unit = width * 0.18
        crown = [(x + unit * dx, y - 3 + unit * dy) for dx, dy in _CROWN]
        pen.polygon(crown, GOLD)
        pen.line([*crown, crown[0]], INK, 1.5)
        y += width * 0.16
    pen.text((x, y), name, int(width * 0.36), WHITE if piece is Colour.BLACK else INK)
    return pen.sprite()


def _name_over_arrow(image: Image.Image, at: Point, width: int, name: str, taken: bool) -> None:
    pen = graphics.overlay_pen([at], width // 2)
    pen.disc(at, width * 0.27, graphics.ROSE if taken else SLATE)
    pen.text(at, name, int(width * 0.36), INK)
    graphics.overlay(image, pen.patches())


def _passed(variant: Variant, move: Move) -> list[int]:
    """Return the squares that a move crosses or stops on, after its first."""
    passed: list[int] = []
    for start, end in pairwise(move.path):
        ray = next(ray for ray in variant.rays[start] if end in ray)
        passed += ray[: ray.index(end) + 1]
    return passed


def _centre(variant: Variant, square: int, flipped: bool) -> Point:
    row, column = variant.place(variant.squares[-square] if flipped else square)
    width = _BOARD // variant.size
    return _MARGIN + (column + 0.5) * width, _MARGIN + (row + 0.5) * width


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / math.dist(start, end)
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
