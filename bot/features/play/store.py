"""Games in the database. A change counts only if nobody else has changed the game meanwhile."""

import json
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakSet

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Delete,
    ForeignKey,
    Integer,
    Row,
    Table,
    Text,
    Update,
    UpdateBase,
    bindparam,
    case,
    delete,
    false,
    func,
    insert,
    select,
    true,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.services import Services
from bot.chat.timers import FIRST_WAIT, schedule, timers
from bot.core.errors import RefusalError
from bot.features.club.ratings import Member, Result, record_game
from bot.features.kinds.registry import KINDS
from bot.features.play.game import KEPT_DAYS, Board, Game, Notice, Player
from bot.features.play.takebacks import Takebacks
from bot.storage.schema import DAY, Personal, metadata
from bot.storage.serializer import to_json
from games.ratings import RatingChange

MAX_OPEN = 20
MAX_A_DAY = 300
CLOCK, NOTICE, REPAIR = "game clock", "game notice", "board repair"  # kinds of timer
EVENT = "event"  # the timer that takes a finished game into its event
_LONGEST_PAUSE = 90  # seconds: three rounds of the periodic tasks
_LONGEST_EDIT = 5 * 60  # seconds from storing a change until it is shown, or known to be lost


games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("points", Integer, nullable=False),
    Column("style", Text, nullable=False),
    Column("level", Text),
    Column("version", Integer, nullable=False),
    Column("rematched", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("state", Text),  # the table's JSON, with any `ratings`; empty for a challenge
    Column("tutor", Boolean, nullable=False, server_default=false()),
    Column("guild_id", BigInteger),
    Column("hours", Integer),
    Column("due_at", BigInteger),
    Column("notify_at", BigInteger),  # of the reminder, and then of the time's end
    Column("nudged", Boolean, nullable=False, server_default=false()),  # in this turn
    Column("seconds_left", Integer),
    Column("quiet_changes", Integer, nullable=False, server_default="0"),
    Column("changed_at", BigInteger, nullable=False, server_default="0", index=True),
    Column("board_channel_id", BigInteger),
    Column("board_id", BigInteger),
    Column("set_up", Text),
    Column("rated", Boolean, nullable=False, server_default=true()),
    Column("event_id", Text, index=True),
    Column("cube", Boolean, nullable=False, server_default=true()),
    Column("takebacks", Text),  # JSON, in a casual game
)

seats = Table(
    "seats",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("user_name", Text, nullable=False),
    Column("pressed_at", BigInteger),
    Column("result", Text),  # won, lost, drawn, aborted or void; empty while the game is open
    Column("channel_id", BigInteger),
)

uptime = Table(
    "uptime",
    metadata,
    Column("shards", Text, primary_key=True),
    Column("seen_at", BigInteger, nullable=False),
)

# The new version tells a press that its board is outdated, but its controls still count.
QUIET_CHANGE = {"version": games.c.version + 1, "quiet_changes": games.c.quiet_changes + 1}


async def _leave_games(connection: AsyncConnection, user_id: int, _: int) -> None:
    """Delete somebody's games. A finished one stays for its other player, without this name."""
    is_own = games.c.id.in_(select(seats.c.game_id).filter_by(user_id=user_id))
    still_theirs = select(seats.c.game_id).where(
        seats.c.game_id == games.c.id, seats.c.user_id != user_id, seats.c.result.is_not(None)
    )
    await connection.execute(delete(games).where(is_own, ~still_theirs.exists()))
    # Outdates any change that is under way, which would write the seat again.
    await connection.execute(update(games).where(is_own).values(version=games.c.version + 1))
    own = select(games.c.id, games.c.state, seats.c.seat).join(seats).filter_by(user_id=user_id)
    for key, state, seat in (await connection.execute(own)).all():
        if (ratings := _ratings(state)).pop(seat, None):
            await _store_ratings(connection, key, state, ratings)


def _ratings(state: str) -> dict[int, RatingChange]:
    stored = json.loads(state).get("ratings", {})
    return {int(seat): RatingChange(*change) for seat, change in stored.items()}


async def _store_ratings(
    connection: AsyncConnection, key: str, state: str, ratings: Mapping[int, RatingChange]
) -> None:
    """Add the changes to a table's JSON. The table ignores them when it loads."""
    state = to_json(json.loads(state) | {"ratings": ratings})
    await connection.execute(update(games).filter_by(id=key).values(state=state))


def on_removal(guild_id: int) -> list[UpdateBase]:
    """Leave the server's games to their players, who can go on anywhere through `/games`."""
    # The new version outdates a change that is under way, which would write the server again.
    return [
        update(games).filter_by(guild_id=guild_id).values(guild_id=0, **QUIET_CHANGE),
        update(timers).filter_by(guild_id=guild_id, kind=CLOCK).values(guild_id=0),
    ]


def _expired(now: int) -> Delete:
    """Delete expired games. Each stays for a day, since it counts towards the daily limit."""
    last_up = select(func.max(uptime.c.seen_at)).scalar_subquery()
    return delete(games).where(
        games.c.expires_at <= now,
        games.c.created_at < now - DAY,
        games.c.due_at.is_(None) | (games.c.expires_at <= last_up),  # else downtime extends it
    )


PERSONAL = (
    Personal(
        "game",
        f"your display name, moves, takebacks, result and rating change, for {KEPT_DAYS} days "
        "after it ends",
        seats.c.user_id,
        # The state of an open game holds the seed of its dice.
        details=select(games).join(seats).where(seats.c.result.is_not(None)),
        before_deleting=_leave_games,
    ),
)
EXPIRY = (_expired,)

# The latest games to be saved, each with when it expires, so that its next move need not load it.
_saved: dict[str, tuple[Game, int]] = {}
_MOST_SAVED = 64
# The latest versions and boards to be replaced, so that a press need not read its game again.
_replaced: deque[tuple[str, int | Board]] = deque(maxlen=500)
_started: WeakSet[Services] = WeakSet()
_BOARD = (games.c.board_channel_id, games.c.board_id)
WITH_SEATS = select(games, seats).join(seats)
# Every press runs these two, and building a statement costs more than running it.
_LOAD = WITH_SEATS.where(games.c.id == bindparam("key"), games.c.expires_at > bindparam("now"))
_UPDATE = update(games).filter_by(id=bindparam("key"), version=bindparam("from_version"))
_UPDATE = _UPDATE.returning(*_BOARD)  # the board moves without a new version


async def load(services: Services, key: str) -> Game | None:
    """Read a game. Returns `None` if it has expired, was called off or was deleted."""
    rows = await services.database.look_up(_LOAD, {"key": key, "now": services.now()})
    return game_from(rows) if rows else None


def last_saved(services: Services, key: str) -> Game | None:
    """Return the game as this process saved it last, if that is still in memory.

    It may be outdated, so use it only for a change: `save` finds that out.
    """
    game, expires_at = _saved.get(key, (None, 0))
    return game if services.now() < expires_at else None


async def create(
    services: Services, game: Game, user_id: int, *, after: Game | None = None
) -> bool:
    """Store a new game. Returns false if it is a rematch of `after`, which has one already.

    Raises `RefusalError` if this person has too many games.
    """
    now = services.now()
    async with services.database.begin(owner=user_id) as connection:
        await _check_limits(connection, user_id, now)
        if after and not await _update(connection, after, {"rematched": True, "changed_at": now}):
            return False
        await connection.execute(insert(games), _fixed(game, now) | _changing(game, now))
        await connection.execute(insert(seats), _seats(game))
    return True


async def save(
    services: Services,
    before: Game,
    game: Game,
    *,
    joiner: int | None = None,
    is_quiet: bool = False,
    notice: Notice | None = None,
) -> Game | None:
    """Store a changed game. Returns `None` if the stored one is no longer `before`.

    A game that ends with no move is aborted. A change that `is_quiet` outdates none of the
    controls that are shown. `notice` sets the timer that sends it.
    Raises `RefusalError` if `joiner`, who takes a seat by this change, has too many games.
    """
    if game.stage == "over" and not game.has_moves:
        game = replace(game, is_aborted=True)
    now, result = services.now(), _rated_result(game)
    game = replace(game, quiet_changes=before.quiet_changes + 1 if is_quiet else 0)
    is_takeback = game.taken_back_since(before)
    if game.turn != before.turn and not is_takeback:
        game = replace(game, takebacks=game.takebacks.closed())
    changes, clock_at = _changing(game, now), None
    if game.turn != before.turn:  # within a turn, only downtime and notices change these
        game = game.with_clock_set(before, now)
        changes |= {"due_at": game.due_at, "seconds_left": game.seconds_left}
        changes |= {"notify_at": game.remind_at(now), "nudged": False}
        # Any other turn moves the next notice later, and the clock's timer finds that by itself.
        if before.due_at is None or before.seconds_left is not None or is_takeback:
            clock_at = changes["notify_at"]

    async def write(connection: AsyncConnection) -> Game | None:
        if joiner:
            await _check_limits(connection, joiner, now)
        if not (row := await _update(connection, game, changes)):
            return None
        if (rows := _seats(game)) != _seats(before):
            await connection.execute(services.database.upsert(seats), rows)
        saved = replace(game, version=game.version + 1, board=board_from(row))
        if result:  # only one change can end a game, so it counts once
            rated = await record_game(services.database, connection, result, now)
            saved = replace(saved, ratings=dict(enumerate(rated)))
            await _store_ratings(connection, game.id, changes["state"], saved.ratings)
        if result and game.event_id:
            await schedule(connection, EVENT, game.event_id, now, guild_id=result.guild_id)
        if clock_at:
            await schedule(connection, CLOCK, game.id, clock_at, guild_id=game.guild_id or 0)
        if notice:  # the press tries first
            await _schedule_notice(connection, saved, notice, now + FIRST_WAIT)
        return saved

    _saved.pop(game.id, None)
    owner = result.guild_id if result else joiner
    if saved := await services.database.transact(write, owner=owner):
        _saved[game.id] = saved, changes["expires_at"]
        if len(_saved) > _MOST_SAVED:
            del _saved[next(iter(_saved))]
    return saved


def _rated_result(game: Game) -> Result | None:
    members = [
        Member(player.user_id, player.user_name, outcome)
        for seat, player in enumerate(game.players)
        if player and (outcome := game.result_of(seat))
    ]
    if len(members) < 2 or not game.guild_id or game.is_aborted or not game.rated:
        return None
    return Result(game.id, game.guild_id, game.kind, game.points, members)


async def call_off(services: Services, game: Game) -> bool:
    """Let a challenge expire now. It still counts towards the daily limit, which limits pings."""
    now = services.now()
    async with services.database.begin() as connection:
        return bool(await _update(connection, game, {"expires_at": now, "changed_at": now}))


async def _update(
    connection: AsyncConnection, game: Game, values: dict[str, Any]
) -> Row[*tuple[Any, ...]] | None:
    versions = {"key": game.id, "from_version": game.version, "version": game.version + 1}
    row = await connection.run_sync(lambda sync: sync.execute(_UPDATE, values | versions).first())
    _replaced.append((game.id, game.version))
    return row


def _fixed(game: Game, now: int) -> dict[str, Any]:
    return {
        "id": game.id,
        "kind": game.kind.name,
        "points": game.points,
        "style": game.style,
        "tutor": game.tutor,
        "hours": game.hours,
        "set_up": game.set_up,
        "rated": game.rated,
        "cube": game.cube,
        "event_id": game.event_id,
        "created_at": now,
    }


def _changing(game: Game, now: int) -> dict[str, Any]:
    return {
        "level": game.level,
        "version": game.version,
        "rematched": game.rematched,
        "guild_id": game.guild_id,
        "quiet_changes": game.quiet_changes,
        "changed_at": now,
        "expires_at": now + game.lifetime,
        "state": game.table and game.table.dump(),
        "takebacks": None if game.rated else game.takebacks.dump(),
    }


def _seats(game: Game) -> list[dict[str, Any]]:
    return [
        {"game_id": game.id, "seat": seat, "result": game.result_of(seat), **vars(player)}
        for seat, player in enumerate(game.players)
        if player
    ]


async def _check_limits(connection: AsyncConnection, user_id: int, now: int) -> None:
    """Check the limits on games. Unanswered challenges do not count, so nobody is locked out."""
    query = select(
        func.count().filter(seats.c.result.is_(None), games.c.expires_at > now),
        func.count().filter(games.c.created_at > now - DAY),
    ).select_from(seats.join(games))
    own = query.where(seats.c.user_id == user_id, seats.c.pressed_at.is_not(None))
    still_open, today = (await connection.execute(own)).one()
    if still_open >= MAX_OPEN:
        raise RefusalError(
            f"You have {MAX_OPEN} open games, which is the limit. Finish one first. "
            "`/games` lists them."
        )
    if today >= MAX_A_DAY:
        raise RefusalError(f"You can start {MAX_A_DAY} games in 24 hours. Try again tomorrow.")


def game_from(rows: Sequence[Row[Any]]) -> Game:
    """Build a game from its rows of `WITH_SEATS`."""
    seated = {
        row.seat: Player(row.user_id, row.user_name, row.pressed_at, row.channel_id) for row in rows
    }
    row, kind = rows[0], KINDS[rows[0].kind]
    return Game(
        id=row.id,
        kind=kind,
        points=row.points,
        style=row.style,
        level=row.level,
        players=(seated.get(0), seated.get(1)),
        table=kind.load_table(row.state) if row.state else None,
        version=row.version,
        rematched=row.rematched,
        tutor=row.tutor,
        guild_id=row.guild_id,
        hours=row.hours,
        due_at=row.due_at,
        seconds_left=row.seconds_left,
        quiet_changes=row.quiet_changes,
        is_aborted=row.result == "aborted",
        board=board_from(row),
        set_up=row.set_up,
        rated=row.rated,
        cube=row.cube,
        takebacks=Takebacks.load(row.takebacks) if row.takebacks else Takebacks(),
        event_id=row.event_id,
        ratings=_ratings(row.state) if row.result else {},
    )


async def claim_nudge(services: Services, key: str) -> bool:
    """Use up this turn's nudge. Returns false if it is used already."""
    unnudged = update(games).filter_by(id=key, nudged=False)
    return await services.database.write(unnudged.values(nudged=True)) == 1


async def check_clock(services: Services, key: str) -> int | None:
    """Set the timer of a notice that is due. Return when to check again, while a clock runs."""
    now = services.now()
    async with services.database.begin() as connection:
        query = _LOAD.with_for_update(of=games)
        rows = (await connection.execute(query, {"key": key, "now": now})).all()
        if not rows or not (game := game_from(rows)).due_at or not game.hours:
            return None
        notify_at = rows[0].notify_at
        if notify_at and notify_at <= now:
            is_overdue = game.is_overdue(now)
            await _schedule_notice(connection, game, "time-up" if is_overdue else "half-time", now)
            notify_at = None if is_overdue else game.due_at
            await connection.execute(update(games).filter_by(id=key).values(notify_at=notify_at))
    # A late move can still come, and the turn after it has its reminder no sooner than this.
    return notify_at or now + 1800 * game.hours


async def _schedule_notice(
    connection: AsyncConnection, game: Game, notice: Notice, due_at: int
) -> None:
    reader = game.reader_of(notice)
    key, guild_id = game.notice_key(notice), game.guild_id or 0
    await schedule(connection, NOTICE, key, due_at, guild_id=guild_id, owner_id=reader.user_id)


def may_be_outdated(game: Game) -> bool:
    """Tell whether this process has just changed the game or moved its board."""
    return (game.id, game.version) in _replaced or (game.id, game.board) in _replaced


async def move_board(services: Services, game: Game, board: Board) -> None:
    """Store where a game is shown now, and have the board taken off the message before."""
    query = select(*_BOARD).filter_by(id=game.id)
    moved = update(games).filter_by(id=game.id)
    async with services.database.begin() as connection:
        before = (await connection.execute(query.with_for_update())).first()
        await connection.execute(moved.values(board_channel_id=board[0], board_id=board[1]))
        if before and (old := board_from(before)) and old != board:
            _replaced.append((game.id, old))
            await schedule_repair(connection, game.id, game.guild_id, old, services.now())


async def repair_soon(services: Services, game: Game, *boards: Board | None) -> None:
    """Set timers that bring these messages up to date."""
    async with services.database.begin() as connection:
        for board in filter(None, boards):
            await schedule_repair(connection, game.id, game.guild_id, board, services.now())


async def schedule_repair(
    connection: AsyncConnection, key: str, guild_id: int | None, board: Board, now: int
) -> None:
    """Set the timer that brings a game's message up to date."""
    name = f"{key} {board.channel_id} {board.message_id}"
    await schedule(connection, REPAIR, name, now, guild_id=guild_id or 0)


def board_from(row: Row[*tuple[Any, ...]]) -> Board | None:
    """Read which message shows a game, if any does."""
    return Board(row.board_channel_id, row.board_id) if row.board_id else None


async def note_uptime(services: Services) -> None:
    """Note that the bot is up, and put right what its last stop or lost connection has done."""
    shards = services.shards
    if shards.away:
        return
    own_row = select(uptime.c.seen_at).filter_by(shards=shards.name).with_for_update()
    async with services.database.begin() as connection:
        seen_at, now = await connection.scalar(own_row), services.now()
        if seen_at is None:  # the shards were divided differently before
            ended = select(func.max(uptime.c.seen_at)).where(
                uptime.c.seen_at < now - _LONGEST_PAUSE
            )
            seen_at = await connection.scalar(ended) or now
        noted = {"shards": shards.name, "seen_at": max(now, seen_at)}
        await connection.execute(services.database.upsert(uptime), noted)
        was_down = now - seen_at > _LONGEST_PAUSE
        if was_down:
            extending = _extended(now - seen_at, now).where(shards.include(games.c.guild_id))
            await connection.execute(extending)
            _saved.clear()
        if was_down or services not in _started:  # any of the last changes may not be shown
            changed = select(games.c.id, games.c.guild_id, *_BOARD)
            changed = changed.where(games.c.changed_at > seen_at - _LONGEST_EDIT)
            changed = changed.where(shards.include(func.coalesce(games.c.guild_id, 0)))
            for row in (await connection.execute(changed)).all():
                if board := board_from(row):
                    await schedule_repair(connection, row.id, row.guild_id, board, now)
    _started.add(services)


def _extended(pause: int, now: int) -> Update:
    """Give the running games back the seconds for which the bot was down."""
    lost = now + 3600 * games.c.hours - games.c.due_at  # a turn that began since has lost nothing
    extra = case((lost < pause, lost), else_=pause)
    times = (games.c.due_at, games.c.notify_at, games.c.expires_at)
    running = update(games).where(games.c.due_at.is_not(None), lost > 0)
    return running.values(changed_at=now, **QUIET_CHANGE).values(
        {time: time + extra for time in times}
    )
