"""A checkers position, or a whole game, in words."""

import re

from games.checkers.line import Line
from games.checkers.pdn import WrittenGame
from games.checkers.position import Position
from games.checkers.rules import legal_moves
from games.checkers.tags import players
from games.checkers.variants import Colour

_WIN = re.compile(r"(?P<first> [1-9]\d? ) [-:] 0 | 0 [-:] [1-9]\d?", re.VERBOSE)  # 2-0 or 0:1
_DRAW = re.compile(r"(1/2 | ½ | 0\.5) (-\1)? | 1 [-:] 1", re.VERBOSE)  # ½-½ or 1-1
_LONGEST_TAG = 40


def decision(position: Position) -> str:
    """Say who is to move or has won, like `Black to move`, with no full stop."""
    if not (position.white or position.black):
        return "The board is empty"
    if legal_moves(position):
        return f"{position.turn} to move"
    return f"{position.turn.other} wins: {position.turn} cannot move"


def title(game: WrittenGame, line: Line | None) -> str:
    """Write a title like `Bob (White) beat Ann (Black), Club night`. `line` is the game played.

    Without one the variant is unknown, and with it whose score stands first, so none is given.
    """
    known = {tag: text[:_LONGEST_TAG] for tag, text in game.tags.items() if text.strip("?*-")}
    names = {side: f"{name} ({side})" for side, name in players(game.tags).items()}
    first = line.variant.first if line else Colour.WHITE
    pair = [names.get(side, side) for side in (first, first.other)]
    if line and is_drawn(game):
        parts = [" drew with ".join(pair)]
    elif won := line and winner(game, line):
        parts = [" beat ".join(pair if won is first else pair[::-1])]
    elif line and "result" in known:
        parts = [" against ".join(pair), known["result"]]
    else:
        parts = [" against ".join(names[side] for side in (first, first.other) if side in names)]
    return ", ".join(filter(None, [*parts, known.get("event")])) or "Untitled"


def is_drawn(game: WrittenGame) -> bool:
    """Tell whether a game's score is a draw."""
    return bool(_DRAW.fullmatch(_score(game)))


def _score(game: WrittenGame) -> str:
    return game.tags.get("result", "").replace(" ", "")


def winner(game: WrittenGame, line: Line) -> Colour | None:
    """Return the winner. A score starts with the first mover, who in American checkers is Black.

    Some programs put White first there too, so a game that is played out overrules its score.
    """
    end, first = line.positions[-1], line.variant.first
    if line.moves and not line.fault and not legal_moves(end):
        return end.turn.other
    if won := _WIN.fullmatch(_score(game)):
        return first if won["first"] else first.other
    return None
