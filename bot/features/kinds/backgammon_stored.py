"""A recorded game of backgammon, as a replay stores it."""

from collections.abc import Sequence

from msgspec import Struct

from bot.features.boards.packing import pack_backgammon, unpack_backgammon
from bot.storage.serializer import from_json, to_json
from games.backgammon.board import Side
from games.backgammon.match.record import Act, Game, Turn, sheet_rows


class _StoredTurn(Struct, omit_defaults=True):
    """A turn, kept short since a person's replays have a limit in bytes."""

    position: str
    act: Act
    fault: str = ""
    could_double: bool = False
    comment: str = ""
    row: int = 0


class _StoredGame(Struct):
    players: Sequence[str]
    turns: list[_StoredTurn]
    winner: Side | None
    points: int
    remarks: tuple[str, ...]


def dump_game(game: Game, players: Sequence[str]) -> str:
    """Write a recorded game as JSON, with its players' names. White's comes first."""
    turns = []
    for turn, usual_row in zip(game.turns, sheet_rows(game.turns), strict=True):
        packed = pack_backgammon(turn.position, turn.play)
        row = 0 if turn.row == usual_row else turn.row
        turns.append(
            _StoredTurn(packed, turn.act, turn.fault, turn.could_double, turn.comment, row)
        )
    return to_json(_StoredGame(players, turns, game.winner, game.points, game.remarks))


def load_game(text: str) -> tuple[Game, dict[Side, str]]:
    """Read the game and the names that `dump_game` wrote."""
    stored, turns = from_json(text, _StoredGame), []
    for turn in stored.turns:
        position, play = unpack_backgammon(turn.position)
        turns.append(
            Turn(position, turn.act, play, turn.fault, turn.could_double, turn.comment, turn.row)
        )
    game = Game(tuple(turns), stored.winner, stored.points, stored.remarks)
    return game, dict(zip(Side, stored.players, strict=True))
