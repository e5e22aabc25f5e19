"""Plays through a game's written moves in one variant."""

import re
from dataclasses import dataclass, field, replace

from games.checkers.fen import read_fen, to_be_crowned
from games.checkers.notation import ambiguity, possible_moves, write_move
from games.checkers.pdn import SET_UP, WrittenGame
from games.checkers.position import Colour, Position, Variant, squares_in
from games.checkers.rules import Move, apply_move, legal_moves
from games.counting import some
from games.errors import InputError

_MOST_READINGS = 8  # of ambiguous captures, followed side by side


@dataclass
class Line:
    """A game as far as it is legal. There is one position more than there are moves."""

    positions: list[Position]
    moves: list[Move | None] = field(default_factory=list)
    """`None` where the record sets up a new position."""
    fault: str = ""
    is_illegal: bool = False
    """Whether the fault is a move against the rules, and not text that could not be read."""
    remarks: dict[int, str] = field(default_factory=dict)
    """What had to be assumed, by the index of the position."""
    ambiguity: str = ""
    """A capture for which another route would have let the game go just as far."""

    def written(self, index: int) -> str:
        """The move at this index in standard notation, or nothing for a set-up."""
        move = self.moves[index]
        return write_move(move, legal_moves(self.positions[index])) if move else ""


def follow(game: WrittenGame, variant: Variant) -> Line:
    """Play a game as far as it is legal.

    Where a short capture has several routes, the later moves decide. Raises `InputError` only if
    its first position cannot be read.
    """
    lines = [Line([], fault=game.fault)]
    _set_up(lines[0], game.tags.get("fen"), variant, game.moves[:1])
    for number, text in enumerate(game.moves, 1):
        further: list[Line] = []
        failure = ""
        for line in lines:
            try:
                further += _extended(line, text, game.moves[number : number + 1])
            except InputError as error:
                failure = failure or f"Move {number} ({line.positions[-1].turn}): {error}"
        if not further:
            if number < len(game.moves) or not _is_result(text, game):
                lines[0].fault, lines[0].is_illegal = failure, True
            break
        lines = further[:_MOST_READINGS]
    return _first(lines, game)


def _is_result(text: str, game: WrittenGame) -> bool:
    """A result in points, such as 4-6, looks like a last move that is illegal."""
    if "result" in game.tags:
        return text == game.tags["result"].replace(" ", "")
    return bool(re.fullmatch(r"\d-\d", text)) and int(text[0]) + int(text[2]) == 10


def _extended(line: Line, text: str, following: list[str]) -> list[Line]:
    """The line itself, one move longer, and a copy for each further reading of that move."""
    position = line.positions[-1]
    if text.startswith(SET_UP):
        _set_up(line, text.removeprefix(SET_UP), position.variant, following)
        line.moves.append(None)
        return [line]
    readings = possible_moves(position, text)
    lines = [line, *(_copy(line) for _ in readings[1:])]
    for branch, move in zip(lines, readings, strict=True):
        branch.moves.append(move)
        branch.positions.append(apply_move(position, move))
    return lines


def _copy(line: Line) -> Line:
    return replace(line, positions=[*line.positions], moves=[*line.moves], remarks={**line.remarks})


def _set_up(line: Line, fen: str | None, variant: Variant, following: list[str]) -> None:
    if not fen:
        position = variant.start
    elif fen in ("W::", "B::") and line.positions:  # a null move: only the turn changes
        position = line.positions[-1]._replace(turn=Colour.WHITE if fen == "W::" else Colour.BLACK)
    else:
        position = read_fen(fen, variant)
    if fen and fen.startswith("?") and (start := re.match(r"\d+", "".join(following))):
        position = position._replace(turn=position.colour_on(int(start[0])) or variant.first)
    if men := to_be_crowned(position):
        position = position._replace(kings=position.kings | men)
        squares = some(list(map(str, squares_in(men))), ", ")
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
        choice = ambiguity(text, possible_moves(position, text))
        line.ambiguity = f"Move {index + 1} ({position.turn}): {choice}"
        line.remarks[index] = f"The record's `{text}` has another route, which fits as well."
    return line
