"""Backgammon positions, notations and rules. `docs/library.md` is the guide."""

from games.backgammon.board import Board, Side
from games.backgammon.files.reader import read_match
from games.backgammon.formats.gnu import write_gnu_id
from games.backgammon.formats.ogid import write_ogid
from games.backgammon.formats.xgid import write_xgid
from games.backgammon.match.record import Act, Game, Match, Turn
from games.backgammon.notation import read_play
from games.backgammon.position import Offer, Position
from games.backgammon.reader import read_position
from games.backgammon.rules import Play, apply_play, legal_plays

__all__ = [
    "Act",
    "Board",
    "Game",
    "Match",
    "Offer",
    "Play",
    "Position",
    "Side",
    "Turn",
    "apply_play",
    "legal_plays",
    "read_match",
    "read_play",
    "read_position",
    "write_gnu_id",
    "write_ogid",
    "write_xgid",
]
