"""Checkers: titles that name the winner, reviews by the file's numbers, and draws as facts.

Practice also keeps the verdict of a file's own analysis.
"""

import json
from typing import Any

from alembic import op
from sqlalchemy import Column, Text, text

from games.checkers.inference import followed
from games.checkers.pdn import WrittenGame
from games.checkers.position import Position
from games.checkers.rules import apply_move, move_along
from games.checkers.variants import VARIANTS
from games.checkers.words import title

revision = "16"
down_revision = "15"

_KING_MOVES = {"american": 40, "international": 25, "russian": 15, "brazilian": 15}
_GAME = 10**6  # what a mistake costs that changes the result


def upgrade() -> None:
    op.add_column("practice_cards", Column("files_card", Text))
    database = op.get_bind()
    replays = text("SELECT id FROM replays WHERE kind != 'backgammon'")
    games = text("SELECT number, data, review FROM replay_games WHERE replay_id = :key")
    update = text(
        "UPDATE replay_games SET title = :title, review = :review "
        "WHERE replay_id = :key AND number = :number"
    )
    for key in database.scalars(replays).all():
        for number, data, review in database.execute(games, {"key": key}).all():
            fields = json.loads(data)
            game = WrittenGame(fields["tags"], fields["moves"], fields["fault"])
            values = {"title": title(game, followed(game)[0]), "review": _review(review, game)}
            database.execute(update, values | {"key": key, "number": number})

    drawn = text(
        "SELECT id, state FROM games WHERE kind != 'backgammon' "
        "AND id IN (SELECT game_id FROM seats WHERE result = 'drawn')"
    )
    for key, state in database.execute(drawn).all():
        if not (fields := json.loads(state))["agreed_draw"]:
            state = json.dumps(fields | {"drawn_by_rule": _rule(fields)})
            values = {"state": state, "key": key}
            database.execute(text("UPDATE games SET state = :state WHERE id = :key"), values)


def _review(stored: str | None, game: WrittenGame) -> str | None:
    """It has searched less than an analysis. As it is not whole, the next Review replaces it."""
    if stored is None:
        return None
    review = json.loads(stored)
    for mistake in review["mistakes"]:
        mistake["step"] = mistake.pop("number")
        if mistake["best_outcome"]["game"] > mistake["made_outcome"]["game"]:
            mistake["cost"] = _GAME
    return json.dumps(review | {"numbers": game.numbers(), "is_whole": False})


def _rule(fields: dict[str, Any]) -> str:
    """Which of the two rules that there were has drawn a game."""
    positions = [Position.start(VARIANTS[fields["variant"]])]
    for move in fields["moves"]:
        path = move["path"] if isinstance(move, dict) else move[0]  # format 1 has lists
        positions.append(apply_move(positions[-1], move_along(positions[-1], path)))
    if positions.count(positions[-1]) >= 3:
        return "the same position has come up three times"
    moves = _KING_MOVES[fields["variant"]]
    return f"{moves} moves each have passed with no capture and no man moved"
