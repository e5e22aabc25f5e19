"""An event's matches that are played here. Each is a `/play` game that carries the event's key."""

from collections.abc import Mapping
from itertools import groupby

from sqlalchemy import update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.club.ratings import VOID, correct_game
from bot.features.events.event import Event
from bot.features.play.store import QUIET_CHANGE, WITH_SEATS, game_from, games, seats
from games.tournaments import Pair, Winner

OUTCOMES: Mapping[Winner, tuple[str, str]] = {
    "first": ("won", "lost"),
    "second": ("lost", "won"),
    "draw": ("drawn", "drawn"),
    "neither": (VOID, VOID),
}
"""By seat. The first player of a match always has seat 0."""
WINNERS = {outcomes: winner for winner, outcomes in OUTCOMES.items()}


async def take_results(connection: AsyncConnection, event: Event) -> Event:
    """Give each finished game's result to its match. The game then leaves the event."""
    query = WITH_SEATS.where(games.c.event_id == event.id, seats.c.result.is_not(None))
    rows = await connection.execute(query.order_by(games.c.changed_at, games.c.id, seats.c.seat))
    for key, grouped in groupby(rows.all(), lambda row: row.id):
        both = list(grouped)
        await connection.execute(update(games).filter_by(id=key).values(event_id=None))
        pair = _open_match(event, [row.user_id for row in both])
        if (
            pair
            and (winner := WINNERS.get((both[0].result, both[1].result), "neither")) != "neither"
        ):
            table = game_from(both).table
            assert table
            event = event.played(pair, winner, event.written_score(table.final_score), key)
    return event


async def open_games(connection: AsyncConnection, event: Event, now: int) -> dict[str, Pair | None]:
    """Find the event's challenges and running games, each with its match if that is open."""
    query = seats.join(games).select().with_only_columns(games.c.id, seats.c.user_id)
    query = query.where(games.c.event_id == event.id, games.c.expires_at > now)
    query = query.where(seats.c.result.is_(None)).order_by(games.c.id, seats.c.seat)
    by_game = groupby((await connection.execute(query)).all(), lambda row: row.id)
    return {key: _open_match(event, [row.user_id for row in both]) for key, both in by_game}


def _open_match(event: Event, user_ids: list[int]) -> Pair | None:
    seeds = tuple(map(event.seed_of, user_ids))
    return next((pair for pair in event.to_play if pair == seeds), None)


async def release_others(connection: AsyncConnection, event: Event, now: int) -> None:
    """End the challenges to matches that are no longer open. A game goes on, but unrated."""
    found = await open_games(connection, event, now)
    if keys := [key for key, pair in found.items() if pair is None]:
        own = update(games).where(games.c.id.in_(keys))
        await connection.execute(own.values(event_id=None, rated=False, **QUIET_CHANGE))
        await connection.execute(own.where(games.c.state.is_(None)).values(expires_at=now))


async def correct(connection: AsyncConnection, key: str, winner: Winner) -> None:
    """Change a rated result, in the ratings and in its players' records. `neither` voids it."""
    await correct_game(connection, key, OUTCOMES[winner])
    for seat, outcome in enumerate(OUTCOMES[winner]):
        own = update(seats).filter_by(game_id=key, seat=seat)
        await connection.execute(own.values(result=outcome))
