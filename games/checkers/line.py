"""A game's written moves, played through in one variant."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from games.checkers.fen import read_fen, squares_listed, to_be_crowned, write_fen
from games.checkers.notation import ambiguity, orientations, possible_moves, write_legal
from games.checkers.pdn import SET_UP, WrittenGame
from games.checkers.position import Position
from games.checkers.rules import Move, apply_move
from games.checkers.squares import ALGEBRAIC, is_algebraic, read_square, square_name
from games.checkers.tags import has_first_mover_as_white
from games.checkers.variants import AMERICAN, Colour, Variant, mask, squares_in
from games.counts import some
from games.errors import InputError

_MOST_READINGS = 8  # of ambiguous captures, followed side by side


@dataclass
class Line:
    """A game as far as it is legal. There is one position more than there are moves."""

    positions: list[Position]
    moves: list[Move | None] = field(default_factory=list)
    """The moves, with `None` where the record sets up a new position."""
    fault: str = ""
    is_illegal: bool = False
    """Whether the fault is a move against the rules, and not text that could not be read."""
    remarks: dict[int, str] = field(default_factory=dict)
    """Notes on what had to be assumed, by the index of the position."""
    ambiguity: str = ""
    """A capture for which another route would have let the game go just as far."""
    turned: bool = False
    """Whether the record's algebraic moves have `a1` at Black's left."""

    @property
    def variant(self) -> Variant:
        """The variant by whose rules it was followed."""
        return self.positions[0].variant

    def written(self, index: int) -> str:
        """Return the move at this index in standard notation, or nothing for a set-up."""
        move = self.moves[index]
        return write_legal(self.positions[index], move) if move else ""


def follow(game: WrittenGame, variant: Variant) -> Line:
    """Play a game as far as it is legal.

    Where a short capture has several routes, the later moves decide. Raises `InputError` only if
    its first position cannot be read.
    """
    fen = game.tags.get("fen", "").strip("? ") and game.tags["fen"]
    if variant is AMERICAN and has_first_mover_as_white(game.tags):
        if fen:
            fen = write_fen(_turned_round(read_fen(fen, variant)))
        ways = [True]
    elif is_algebraic(squares_listed(fen)):
        ways = [False]
    else:
        ways = orientations(variant, "".join(game.moves[:1]))
        ways = ways if fen else ways[::-1]  # a game starts with `c3-d4`, and not with `f6-e5`
    return max((_follow(game, variant, fen, way) for way in ways), key=lambda line: len(line.moves))


def _turned_round(position: Position) -> Position:
    """Swap the colours and turn the board, so that each side still moves away from its end."""
    variant, turn, *masks = position
    white, black, kings = (mask(variant.squares[-s] for s in squares_in(each)) for each in masks)
    return Position(variant, turn.other, black, white, kings)


def _follow(game: WrittenGame, variant: Variant, fen: str, turned: bool) -> Line:
    lines = [Line([], fault=game.fault, turned=turned)]
    _set_up(lines[0], fen, variant, game.moves[:1])
    for step, text in enumerate(game.moves, 1):
        further: list[Line] = []
        failure = ""
        for line in lines:
            try:
                further += _extended(line, text, game.moves[step : step + 1])
            except InputError as error:
                place = f"Move {game.numbers()[step - 1]} ({line.positions[-1].turn})"
                failure = failure or f"{place}: {error}"
        if not further:
            if step < len(game.moves) or not _is_result(text, game):
                lines[0].fault, lines[0].is_illegal = failure, True
            break
        lines = further[:_MOST_READINGS]
    return _first(lines, game)


def _is_result(text: str, game: WrittenGame) -> bool:
    """Tell whether an illegal last move is really a result in points, such as 4-6."""
    if "result" in game.tags:
        return text == game.tags["result"].replace(" ", "")
    return bool(re.fullmatch(r"\d-\d", text)) and int(text[0]) + int(text[2]) == 10


def _extended(line: Line, text: str, following: list[str]) -> list[Line]:
    """Add a move to the line, and return it with a copy for each other reading of that move."""
    position = line.positions[-1]
    if text.startswith(SET_UP):
        _set_up(line, text.removeprefix(SET_UP), position.variant, following)
        line.moves.append(None)
        return [line]
    readings = possible_moves(position, text, turned=line.turned)
    lines = [line, *(_copy(line) for _ in readings[1:])]
    for branch, move in zip(lines, readings, strict=True):
        branch.moves.append(move)
        branch.positions.append(apply_move(position, move))
    return lines


def _copy(line: Line) -> Line:
    return replace(line, positions=[*line.positions], moves=[*line.moves], remarks={**line.remarks})


def _set_up(line: Line, fen: str, variant: Variant, following: list[str]) -> None:
    if not fen:
        position = Position.start(variant)
    elif fen in ("W::", "B::") and line.positions:  # a null move: only the turn changes
        position = line.positions[-1]._replace(turn=Colour.WHITE if fen == "W::" else Colour.BLACK)
    else:
        position = read_fen(fen, variant)
    if fen.startswith("?") and (start := re.match(rf"\d+|{ALGEBRAIC}", "".join(following))):
        with suppress(InputError):  # the move itself will say what is wrong
            owner = position.colour_on(read_square(start[0], variant, turned=line.turned))
            position = position._replace(turn=owner or variant.first)
    if men := to_be_crowned(position):
        position = position._replace(kings=position.kings | men)
        squares = some([square_name(variant, square) for square in squares_in(men)], ", ")
        line.remarks[len(line.positions)] = (
            f"A man on its last row is a king, so I crowned {squares}."
        )
    line.positions.append(position)


def _first(lines: list[Line], game: WrittenGame) -> Line:
    line, *rivals = lines
    if rivals:
        pairs = zip(line.moves, rivals[0].moves, strict=True)
        index = next(index for index, (ours, theirs) in enumerate(pairs) if ours != theirs)
        position, text = line.positions[index], game.moves[index]
        choice = ambiguity(line.variant, text, possible_moves(position, text, turned=line.turned))
        line.ambiguity = f"Move {game.numbers()[index]} ({position.turn}): {choice}"
        line.remarks[index] = f"The capture `{text}` has more than one route. I chose one."
    return line
