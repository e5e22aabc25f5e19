"""A player's games and figures in the database."""

from typing import Any

from sqlalchemy import Row, func, select

from bot.chat.services import Services
from bot.features.play.game import Game
from bot.features.play.store import WITH_SEATS, game_from, games, seats


async def open_games(services: Services, user_id: int, limit: int) -> list[Game]:
    """List somebody's open games, with challenges last so that they cannot hide the others."""
    own = select(seats.c.game_id).filter_by(user_id=user_id, result=None)
    query = WITH_SEATS.where(games.c.id.in_(own), games.c.expires_at > services.now())
    rows = await services.database.fetch(
        query.order_by(games.c.state.is_(None), games.c.created_at)
    )
    by_game: dict[str, list[Row[Any]]] = {}
    for row in rows:
        by_game.setdefault(row.id, []).append(row)
    return [game_from(rows) for rows in list(by_game.values())[:limit]]


async def results(services: Services, user_id: int) -> dict[tuple[str, str], int]:
    """Count how often each kind of game was won, lost or drawn, unaided and from the start."""
    query = select(games.c.kind, seats.c.result, func.count()).join(seats)
    query = query.where(~games.c.tutor, games.c.set_up.is_(None))
    query = query.where(seats.c.user_id == user_id, seats.c.result.in_(("won", "lost", "drawn")))
    rows = await services.database.fetch(query.group_by(games.c.kind, seats.c.result))
    return {(kind, result): count for kind, result, count in rows}
