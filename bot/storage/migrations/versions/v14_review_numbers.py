"""A backgammon review names moves by their rows on a score sheet, and has one stored format."""

import json
from typing import Any

from alembic import op
from sqlalchemy import text

revision = "14"
down_revision = "13"

_VERDICT = ("game", "move", "side", "loss", "made", "best", "chance")


def upgrade() -> None:
    database = op.get_bind()
    reviewed = text("SELECT id FROM replays WHERE kind = 'backgammon' AND review IS NOT NULL")
    review_of = text("SELECT review FROM replays WHERE id = :key")
    games_of = text("SELECT data FROM replay_games WHERE replay_id = :key ORDER BY number")
    update = text("UPDATE replays SET review = :review WHERE id = :key")
    for key in database.scalars(reviewed).all():
        review = _named(json.loads(database.scalars(review_of, {"key": key}).one()))
        games = database.scalars(games_of, {"key": key}).all()
        review["numbers"] = [_rows(json.loads(game)["turns"]) for game in games]
        database.execute(update, {"key": key, "review": json.dumps(review | {"format": 1})})


def _named(old: Any) -> dict[str, Any]:
    """The oldest reviews are lists, and only the newest name their source."""
    if isinstance(old, list):
        players, verdicts, remark, *rest = old
        old = {
            "players": players,
            "verdicts": [dict(zip(_VERDICT, verdict, strict=True)) for verdict in verdicts],
            "remark": remark,
            "pending": [{"game": game, "move": move} for game, move in (rest[0] if rest else [])],
        }
    return {"source": "outdated", **old}


def _rows(turns: list[Any]) -> list[int]:
    rows, row, has_room = [], 0, False
    for turn in turns:
        xgid, act = turn[:2] if isinstance(turn, list) else (turn["position"], turn["act"])
        roller, dice = xgid.split(":")[3:5]
        is_whites = (roller == "1") != (
            dice in ("D", "R")
        )  # a double is the other side's to answer
        if act != "end" or dice not in ("00", "D", "B", "R") or not row:
            row += is_whites or not has_room
            has_room = is_whites
        rows.append(row)
    return rows
