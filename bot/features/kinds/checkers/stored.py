"""Checkers as it is stored: a game at the table, and a game of a replay."""

from typing import Literal

from bot.storage.json_format import Fields, JsonFormat
from games.checkers.live import LiveGame
from games.checkers.pdn import WrittenGame
from games.checkers.position import VARIANTS
from games.checkers.rules import Move

Draw = Literal["", "offered", "declined"]

_KEPT_TAGS = ("event", "white", "black", "result", "fen", "gametype")


def _name_the_moves(old: Fields) -> Fields:
    """In format 1 a move is `[path, captured]`."""
    moves = [{"path": path, "captured": captured} for path, captured in old["moves"]]
    return old | {"moves": moves}


_LIVE = JsonFormat(upgrades=(_name_the_moves,))
_WRITTEN = JsonFormat()


def dump_live(game: LiveGame, chosen: str, draw: Draw) -> str:
    """A game, the move that is chosen but not confirmed, and how an offer of a draw stands."""
    return _LIVE.write(
        {
            "variant": game.variant.name,
            "moves": [{"path": move.path, "captured": move.captured} for move in game.moves],
            "resigned": game.resigned,
            "agreed_draw": game.agreed_draw,
            "chosen": chosen,
            "draw": draw,
        }
    )


def load_live(stored: str) -> tuple[LiveGame, str, Draw]:
    """What `dump_live` was given, in any release so far."""
    fields = _LIVE.read(stored)
    moves = tuple(Move(tuple(move["path"]), move["captured"]) for move in fields["moves"])
    game = LiveGame(VARIANTS[fields["variant"]], moves, fields["resigned"], fields["agreed_draw"])
    return game, fields["chosen"], fields["draw"]


def dump_written(game: WrittenGame) -> str:
    """A game of a PDN file, with only the tags that a replay uses."""
    tags = {name: game.tags[name] for name in _KEPT_TAGS if name in game.tags}
    return _WRITTEN.write({"tags": tags, "moves": game.moves, "fault": game.fault})


def load_written(stored: str) -> WrittenGame:
    """What `dump_written` kept, in any release so far."""
    fields = _WRITTEN.read(stored)
    return WrittenGame(fields["tags"], fields["moves"], fields["fault"])
