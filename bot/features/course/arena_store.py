"""A tournament of students' programs as it is stored: its players and their results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from sqlalchemy import delete, insert, select

from bot.chat import timers
from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.features.course.feedback import failure_text
from bot.features.course.tables import ARENA_DAYS, ARENA_TIMER, arena_games, arena_players, arenas
from bot.storage.database import Database
from bot.storage.schema import new_key
from classroom.arena.game import Game
from classroom.arena.standings import Result
from games.levels import Level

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
    """A tournament so far. A player who deletes their data leaves it, with their games."""

    id: str
    channel_id: int
    is_posted: bool
    players: Mapping[int, Player]
    """The players by their numbers."""
    results: Sequence[Result]
    forfeits: Mapping[int, int]
    """The number of games that each player's program has lost by a fault."""

    @property
    def unplayed(self) -> list[tuple[int, int]]:
        """Black and White of each game that is still to come."""
        played = {(result.black, result.white) for result in self.results}
        return [pair for pair in permutations(self.players, 2) if pair not in played]


_BOTS = (Player("Easy bot", level="easy"), Player("Medium bot", level="medium"))


async def create_arena(request: Request, programs: Sequence[Player]) -> tuple[str, bool]:
    """Start a tournament, unless one is under way here. Gives its key, and whether it is new."""
    key, own = new_key(), select(arenas.c.id).filter_by(guild_id=request.guild_id)
    async with request.database.begin(owner=request.guild_id) as connection:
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
        due_at = request.received_at + timers.CLAIM_SECONDS  # the command takes it up before then
        await timers.schedule(
            connection,
            ARENA_TIMER,
            key,
            due_at,
            guild_id=request.guild_id,
            owner_id=request.user_id,
        )
    return key, True


async def load_arena(database: Database, key: str) -> Arena:
    """Load a tournament. Raises `RefusalError` if it is gone."""
    game, player = arena_games.c, arena_players.c
    outcomes = select(game.black, game.white, game.winner, game.fault.is_not(None))
    seats = select(player.number, *(player[name] for name in Player.__annotations__))
    async with database.report() as connection:
        games = (await connection.execute(outcomes.where(game.arena_id == key))).all()
        rows = await connection.execute(seats.filter_by(arena_id=key).order_by(player.number))
        arena = (await connection.execute(select(arenas).filter_by(id=key))).first()
    if arena is None:
        raise RefusalError(
            f"This tournament was stopped or has expired. I keep a server's last {KEPT_PER_SERVER} "
            f"tournaments for {ARENA_DAYS} days."
        )
    players = {number: Player(*rest) for number, *rest in rows}
    results, forfeits = [], dict.fromkeys(players, 0)
    for black, white, winner, is_forfeit in games:
        if black in players and white in players:  # one may have left between the two reads
            results.append(Result(black, white, winner))
            forfeits[white if winner == black else black] += is_forfeit
    return Arena(key, arena.channel_id, arena.is_posted, players, results, forfeits)


async def record_games(database: Database, key: str, games: Sequence[Game]) -> set[int]:
    """Store games, and give the players who are still in. After a stop there are none."""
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
