"""An event's matches as games: those that are played here, and what each does to the ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from sqlalchemy import Row, Select, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.club.ratings import VOID, Member, Result, correct_game, rated_games, record_game
from bot.features.events.event import Event, Pairing
from bot.features.events.tables import event_matches
from bot.features.play.store import (
    QUIET_CHANGE,
    WITH_SEATS,
    board_from,
    game_from,
    games,
    schedule_repair,
    seats,
)
from bot.storage.database import Database
from bot.storage.schema import new_key
from games.tournaments import Pair, Winner

OUTCOMES: Mapping[Winner, tuple[str, str]] = {
    "first": ("won", "lost"),
    "second": ("lost", "won"),
    "draw": ("drawn", "drawn"),
    "neither": (VOID, VOID),
}
_Game = Sequence[Row[Any]]
"""A game's row for each seat. Play here gives seat 0 to the first player of the match."""


async def _games(connection: AsyncConnection, query: Select[*tuple[Any, ...]]) -> list[_Game]:
    rows = await connection.execute(query.order_by(games.c.changed_at, games.c.id, seats.c.seat))
    return [list(both) for _, both in groupby(rows.all(), lambda row: row.id)]


def _pair(event: Event, game: _Game) -> Pair | None:
    """Find a game's match. It has none once a player has deleted their data."""
    seeds = [seed for row in game if (seed := event.seed_of(row.user_id)) is not None]
    return (seeds[0], seeds[1]) if len(seeds) == 2 else None


async def take_results(connection: AsyncConnection, event: Event) -> Event:
    """Give each finished game's result to its match, if that is open. It then leaves the event."""
    finished = WITH_SEATS.where(games.c.event_id == event.id, seats.c.result.is_not(None))
    for game in await _games(connection, finished):
        await connection.execute(update(games).filter_by(id=game[0].id).values(event_id=None))
        results = tuple(row.result for row in game)
        winner = next((each for each, own in OUTCOMES.items() if own == results), None)
        if (
            (pair := _pair(event, game))
            and pair in event.to_play
            and winner
            and VOID not in results
        ):
            table = game_from(game).table
            assert table
            event = event.played(pair, winner, event.written_score(table.final_score), game[0].id)
    return event


async def _unfinished(connection: AsyncConnection, event: Event, now: int) -> list[_Game]:
    own = WITH_SEATS.where(games.c.event_id == event.id, games.c.expires_at > now)
    return await _games(connection, own.where(seats.c.result.is_(None)))


async def game_of(connection: AsyncConnection, event: Event, pair: Pair, now: int) -> str | None:
    """Find the key of a match's challenge or running game."""
    found = await _unfinished(connection, event, now)
    return next((game[0].id for game in found if _pair(event, game) == pair), None)


async def release(connection: AsyncConnection, event: Event, now: int) -> None:
    """End the challenges to matches that are no longer open.

    A running game goes on, but unrated if its match is rated already.
    """
    for game in await _unfinished(connection, event, now):
        row, pair = game[0], _pair(event, game)
        own = update(games).filter_by(id=row.id).values(event_id=None, **QUIET_CHANGE)
        if row.state is None and pair not in event.to_play:
            await connection.execute(own.values(expires_at=now))
        elif pair and event.pairing(pair).is_played:
            await connection.execute(own.values(rated=False))
        else:
            continue
        if board := board_from(row):
            await schedule_repair(connection, row.id, row.guild_id, board, now)


async def rate(
    database: Database,
    connection: AsyncConnection,
    event: Event,
    pair: Pair,
    old: Pairing,
    now: int,
) -> Pairing:
    """Make the ratings follow a match's change. Returns it with its rated game."""
    new = event.pairings[pair]
    outcomes = OUTCOMES[new.winner if new.winner and new.is_played else "neither"]
    members = [
        Member(*event.players[seed], outcome)
        for seed, outcome in zip(pair, outcomes, strict=True)
        if seed in event.players
    ]
    if old.rated_id and old.rated_id != new.rated_id:  # it is void, and now replaced
        await connection.execute(delete(rated_games).filter_by(id=old.rated_id))
    if new.rated_id:
        await correct(connection, new.rated_id, {own.user_id: own.outcome for own in members})
    elif new.is_played and len(members) == 2:
        result = Result(new_key(), event.guild_id, event.kind, event.points, members)
        if key := await connection.scalar(_like(result, new.first_paired_at or now)):
            return replace(new, rated_id=key, game_id=key)
        await record_game(database, connection, result, now)
        return replace(new, rated_id=result.key)
    return new


def _like(result: Result, since: int) -> Select[Any]:
    """Select a `/play` with this result, which must not count again when it is reported."""
    first, second = rated_games.c, rated_games.alias().c
    own, other = result.members
    query = select(first.id).filter_by(guild_id=result.guild_id, kind=result.kind.name)
    query = query.filter_by(points=result.points, user_id=own.user_id, outcome=own.outcome)
    return query.where(
        (second.id == first.id) & (second.user_id == other.user_id),
        first.played_at >= since,
        ~select(event_matches).filter_by(rated_id=first.id).exists(),
    ).order_by(first.number.desc())


async def correct(connection: AsyncConnection, key: str, outcomes: Mapping[int, str]) -> None:
    """Give a rated game's players, by ID, other outcomes: in the ratings and in their records."""
    await correct_game(connection, key, outcomes)
    for user_id, outcome in outcomes.items():
        own = update(seats).filter_by(game_id=key, user_id=user_id)
        await connection.execute(own.values(result=outcome))
