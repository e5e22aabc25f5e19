"""Checkers as it is stored: a game at the table, and a game of a replay."""

from typing import Literal

from bot.storage.json_format import Fields, JsonFormat
from games.checkers.live import LiveGame
from games.checkers.pdn import WrittenGame
from games.checkers.position import Position
from games.checkers.rules import apply_move, move_along
from games.checkers.tags import BY_MOVES
from games.checkers.variants import VARIANTS, Colour

Draw = Literal["", "offered", "declined"]

_KEPT_TAGS = (
    "event",
    "white",
    "black",
    "p1",
    "p2",
    "result",
    "fen",
    "gametype",
    "variant",
    BY_MOVES,
)


def _name_the_moves(old: Fields) -> Fields:
    """In format 1 a move is `[path, captured]`."""
    moves = [{"path": path, "captured": captured} for path, captured in old["moves"]]
    return old | {"moves": moves}


def _add_the_clock(old: Fields) -> Fields:
    return old | {"lost_on_time": None}


def _add_comments(old: Fields) -> Fields:
    return old | {"comments": []}


_LIVE = JsonFormat(upgrades=(_name_the_moves, _add_the_clock))
_WRITTEN = JsonFormat(upgrades=(_add_comments,))


def dump_live(game: LiveGame, chosen: str, draw: Draw) -> str:
    """A game, the move that is chosen but not confirmed, and how an offer of a draw stands."""
    return _LIVE.write(
        {
            "variant": game.variant.name,
            "moves": [{"path": move.path, "captured": move.captured} for move in game.moves],
            "resigned": game.resigned,
            "agreed_draw": game.agreed_draw,
            "lost_on_time": game.lost_on_time,
            "chosen": chosen,
            "draw": draw,
        }
        | ({"drawn_by_rule": game.drawn_by_rule} if game.drawn_by_rule else {})
    )


def load_live(stored: str) -> tuple[LiveGame, str, Draw]:
    """What `dump_live` was given, in any release so far."""
    fields = _LIVE.read(stored)
    variant, moves = VARIANTS[fields["variant"]], []
    position = Position.start(variant)
    for stored_move in fields["moves"]:
        moves.append(move_along(position, stored_move["path"]))
        position = apply_move(position, moves[-1])
    late = fields["lost_on_time"] and Colour(fields["lost_on_time"])
    rule = fields.get("drawn_by_rule", "")
    game = LiveGame(variant, tuple(moves), fields["resigned"], fields["agreed_draw"], late, rule)
    return game, fields["chosen"], fields["draw"]


def dump_written(game: WrittenGame) -> str:
    """A game of a PDN file, with only the tags that a replay uses."""
    tags = {name: game.tags[name] for name in _KEPT_TAGS if name in game.tags}
    comments = [{"move": index, "text": text} for index, text in game.comments.items()]
    fields: Fields = {"tags": tags, "moves": game.moves, "fault": game.fault, "comments": comments}
    # Nearly every game counts 1, 1, 2, 2, and a person's replays have a limit in bytes.
    if (numbers := game.numbers()) != WrittenGame(moves=game.moves).numbers():
        fields["numbers"] = numbers
    return _WRITTEN.write(fields)


def load_written(stored: str) -> WrittenGame:
    """What `dump_written` kept, in any release so far."""
    fields = _WRITTEN.read(stored)
    comments = {comment["move"]: comment["text"] for comment in fields["comments"]}
    numbered = dict(enumerate(fields.get("numbers", ())))
    return WrittenGame(
        fields["tags"], fields["moves"], fields["fault"], comments=comments, numbered=numbered
    )
