"""Tournaments in the database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from sqlalchemy import delete, func, insert, select, update

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.features.arena.schema import KEPT_DAYS, arena_games, arena_players, arenas
from bot.features.challenges.feedback import failure_text
from bot.features.challenges.schema import submissions
from bot.storage.database import Database
from bot.storage.keys import new_key
from classroom.arena.game import Game
from classroom.arena.standings import Result
from classroom.challenges.choose_move import CHALLENGE
from games.levels import Level

MAX_PROGRAMS = 64
KEPT_PER_SERVER = 10


@dataclass(frozen=True)
class Player:
    """A student's program, or with a `level` one of the bots."""

    name: str
    user_id: int | None = None
    submission: int | None = None
    level: Level | None = None


@dataclass(frozen=True)
class Arena:
    """A tournament as far as it has come. Whoever deletes their data leaves it with their games."""

    id: str
    channel_id: int
    is_posted: bool
    players: Mapping[int, Player]
    """By number."""
    results: Sequence[Result]
    forfeits: Mapping[int, int]
    """By player, how many games their program has lost by a fault."""

    @property
    def unplayed(self) -> list[tuple[int, int]]:
        """Black and White of each game that is still to come."""
        played = {(result.black, result.white) for result in self.results}
        return [pair for pair in permutations(self.players, 2) if pair not in played]


@dataclass(frozen=True)
class Played:
    """A row of `arena_games`."""

    black: int
    white: int
    winner: int | None
    moves: str
    ending: str
    fault: str | None


_BOTS = (Player("Easy bot", level="easy"), Player("Medium bot", level="medium"))


async def latest_passes(database: Database, guild_id: int) -> list[Player]:
    """Each member's latest program that passed, by name."""
    column = submissions.c
    latest = select(func.max(column.id)).filter_by(guild_id=guild_id, challenge=CHALLENGE.name)
    latest = latest.filter_by(former_id=None, is_early=False)
    latest = latest.where(column.passed == column.total).group_by(column.user_id)
    query = select(column.user_name, column.user_id, column.id).where(column.id.in_(latest))
    async with database.report() as connection:
        players = [Player(*row) for row in await connection.execute(query)]
    return sorted(players, key=lambda player: player.name.casefold())


async def create(request: Request, programs: Sequence[Player]) -> tuple[str, bool]:
    """The new tournament's key and true, or the key of one that is under way here and false."""
    key, own = new_key(), select(arenas.c.id).filter_by(guild_id=request.guild_id)
    async with request.services.database.begin(owner=request.guild_id) as connection:
        if under_way := await connection.scalar(own.filter_by(is_posted=False)):
            return under_way, False
        older = own.order_by(arenas.c.started_at.desc()).offset(KEPT_PER_SERVER - 1)
        await connection.execute(delete(arenas).where(arenas.c.id.in_(older)))
        place = {"guild_id": request.guild_id, "channel_id": request.channel_id}
        start = {"id": key, "started_at": request.received_at, "is_posted": False}
        await connection.execute(insert(arenas).values(place | start))
        await connection.execute(
            insert(arena_players).values(arena_id=key),
            [{"number": n, **vars(player)} for n, player in enumerate([*programs, *_BOTS])],
        )
    return key, True


async def load(database: Database, key: str) -> Arena:
    """Raises `RefusalError` if it is gone."""
    game, player = arena_games.c, arena_players.c
    outcomes = select(game.black, game.white, game.winner, game.fault.is_not(None))
    seats = select(player.number, *(player[name] for name in Player.__annotations__))
    async with database.report() as connection:
        games = (await connection.execute(outcomes.where(game.arena_id == key))).all()
        rows = await connection.execute(seats.filter_by(arena_id=key).order_by(player.number))
        arena = (await connection.execute(select(arenas).filter_by(id=key))).first()
    if arena is None:
        raise RefusalError(
            f"This tournament was stopped or has expired: I keep a server's last {KEPT_PER_SERVER} "
            f"for {KEPT_DAYS} days."
        )
    players = {number: Player(*rest) for number, *rest in rows}
    results, forfeits = [], dict.fromkeys(players, 0)
    for black, white, winner, is_forfeit in games:
        if black in players and white in players:  # one may have left between the two reads
            results.append(Result(black, white, winner))
            forfeits[white if winner == black else black] += is_forfeit
    return Arena(key, arena.channel_id, arena.is_posted, players, results, forfeits)


async def games_of(database: Database, key: str, player: int) -> list[Played]:
    """In no order."""
    game = arena_games.c
    query = select(*(game[name] for name in Played.__annotations__)).filter_by(arena_id=key)
    async with database.report() as connection:
        rows = await connection.execute(
            query.where((game.black == player) | (game.white == player))
        )
    return [Played(*row) for row in rows]


async def record(database: Database, key: str, games: Sequence[Game]) -> set[int]:
    """Store them, and give the players who are still in. After a stop there are none."""
    still_in = select(arena_players.c.number).filter_by(arena_id=key).with_for_update(read=True)
    async with database.begin() as connection:
        present = set(await connection.scalars(still_in))
        rows = [
            vars(game)
            | {"arena_id": key, "moves": " ".join(game.moves)}
            | {"fault": game.fault and failure_text(game.fault)}
            for game in games
            if {game.black, game.white} <= present
        ]
        if rows:
            await connection.execute(database.upsert(arena_games), rows)
    return present


async def unposted(database: Database) -> list[str]:
    """The keys of all servers' tournaments that are under way."""
    async with database.read() as connection:
        return list(await connection.scalars(select(arenas.c.id).filter_by(is_posted=False)))


async def note_posted(database: Database, key: str) -> None:
    """The channel has seen the table."""
    async with database.begin() as connection:
        await connection.execute(update(arenas).filter_by(id=key).values(is_posted=True))


async def stop(database: Database, key: str) -> bool:
    """Delete one that is under way. False if it has ended."""
    async with database.begin() as connection:
        stopped = await connection.execute(delete(arenas).filter_by(id=key, is_posted=False))
    return bool(stopped.rowcount)
