"""`/class arena`: a tournament of students' programs, its table and its games."""

import asyncio
import math
from asyncio import to_thread
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations

from sqlalchemy import delete, func, insert, select, update

from bot.chat import timers
from bot.chat.feature import Handlers
from bot.chat.request import Conversation, Request, command_view
from bot.chat.timers import Timer
from bot.core.controls import Control
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.pages import page_of, page_reply
from bot.core.replies import (
    MAX_CHOICES,
    Button,
    Choice,
    File,
    Menu,
    Reply,
    private_reply,
    private_update,
    with_row,
)
from bot.core.tables import name_table
from bot.features.course.marks import code_of
from bot.features.course.people import Course, course_of, section_key
from bot.features.course.replies import failure_text
from bot.features.course.roster_file import section_names
from bot.features.course.tables import (
    ARENA_DAYS,
    ARENA_TIMER,
    arena_games,
    arena_players,
    arenas,
    has_row,
    submissions,
)
from bot.features.course.teachers import check_teacher, class_command
from bot.features.kinds.checkers_replay import dump_written
from bot.features.kinds.recording import Recording, StoredGame
from bot.features.replay.replies import LAST_MOVE
from bot.features.replay.store import keep
from bot.features.replay.viewer import move_reply
from bot.storage.database import Database
from bot.storage.schema import new_key
from bot.workers import batches
from bot.workers.batches import Ending, progress_bar, run_batches
from bot.workers.machine import check_sandbox_installed
from classroom.arena.game import Bot, Game
from classroom.arena.standings import Line, Result, cross_table
from classroom.challenges.choose_move import CHALLENGE
from games.checkers.inference import play_through
from games.checkers.pdn import WrittenGame
from games.checkers.variants import AMERICAN
from games.checkers.words import title
from games.counts import counted, some
from games.levels import Level
from renderers.cross_table import cross_table_picture

handlers = Handlers()
MAX_PROGRAMS = 64
KEPT_PER_SERVER = 10
_TOP = 5
_GAMES_A_JOB = 10
_TABLE = "the tournament's table"
_LOOK = "See the standings"
_FAULTY = "⚠ These programs lost games because of an error:"
_PLAYERS = 16  # on a page


class PickArenaSection(Control):
    """A menu whose values are `section_key`s, for a class that is too large for one tournament."""

    NAME = "class.arena"


class Standings(Control):
    """A page of all the players, from which their games are opened."""

    NAME = "arena.standings"
    key: str
    page: int


class PickPlayer(Control):
    """A menu whose values are players' numbers."""

    NAME = "arena.player"
    key: str


class MyProgram(Control):
    """The presser's results, with a page for each game that their program forfeited."""

    NAME = "arena.mine"
    key: str
    page: int


class Watch(Control):
    """The button that opens a player's games as a replay, or with `game` the end of that one."""

    NAME = "arena.watch"
    key: str
    player: int
    game: int | None = None


class Stop(Control):
    """The button that stops a tournament, on a teacher's private message."""

    NAME = "arena.stop"
    key: str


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


async def _latest_passes(database: Database, guild_id: int) -> list[Player]:
    """List each member's latest program that passed, by name."""
    column = submissions.c
    latest = select(func.max(column.id)).filter_by(guild_id=guild_id, challenge=CHALLENGE.name)
    latest = latest.filter_by(former_id=None, is_early=False)
    latest = latest.where(column.passed == column.total).group_by(column.user_id)
    query = select(column.user_name, column.user_id, column.id).where(column.id.in_(latest))
    players = [Player(*row) for row in await database.fetch(query, report=True)]
    return sorted(players, key=lambda player: player.name.casefold())


async def _create(request: Request, programs: Sequence[Player]) -> tuple[str, bool]:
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


async def _load(database: Database, key: str) -> Arena:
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


async def _record(database: Database, key: str, games: Sequence[Game]) -> set[int]:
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


def _bar(arena: Arena, played: int | None = None) -> str:
    """Draw the progress bar. `played` is for a count that is newer than `arena`."""
    total = len(arena.players) * (len(arena.players) - 1)
    share = (len(arena.results) if played is None else played) / total
    return progress_bar(f"Playing {counted(total, 'game')}", min(share, 1))


def _table_of(arena: Arena) -> list[Line]:
    """Rank the players, the best first."""
    return cross_table(list(arena.players), arena.results)


def _standings_text(arena: Arena, places: Sequence[tuple[int, Line]]) -> str:
    """Write a table of these players, each with their number in the picture."""
    rows = [(str(n), f"{line.total:g}", arena.players[line.player].name) for n, line in places]
    return name_table(("#", "Points", "Player"), rows)


def _forfeits(arena: Arena, players: Iterable[int]) -> list[str]:
    """Name those of the players who lost games by a fault, like `bob (6 games)`."""
    return [
        f"{escape(arena.players[player].name)} ({counted(count, 'game')})"
        for player in players
        if (count := arena.forfeits[player])
    ]


def _table_reply(arena: Arena) -> Reply:
    """Show the winner, the first few players and the cross-table."""
    table = _table_of(arena)
    names = [arena.players[line.player].name for line in table]
    winners = [
        escape(n) for n, line in zip(names, table, strict=True) if line.total == table[0].total
    ]
    verb = "wins" if len(winners) == 1 else "share first place in"
    lines = [
        f"**{some(winners, ', ')} {verb} the arena**",
        f"{counted(len(arena.results), 'game')} were played. A win gives 1 point, and a draw gives "
        "0.5.",
        _standings_text(arena, list(enumerate(table[:_TOP], 1))),
    ]
    if faulty := _forfeits(arena, arena.players):
        lines.append(f"{_FAULTY} {some(faulty, ', ')}. If one is yours, press **My program**.")
    buttons = (
        Button("Standings and games", Standings(arena.id, 0), "primary"),
        Button("My program", MyProgram(arena.id, 0)),
    )
    text = Reply("\n".join(lines), rows=(buttons,))
    picture = cross_table_picture(names, [line.against for line in table])
    alt = (
        f"The cross-table of {counted(len(table), 'player')}. The button Standings and games gives "
        "the points as text."
    )
    return Reply(text.text, (File("arena.png", picture, alt),), text.rows, fallback=text)


@class_command(handlers, "arena", private=False)
async def start_arena(request: Request) -> Reply | None:
    """Let your students' choose-move programs play a tournament"""
    return await _start(request)


@handlers.control
async def start_for_section(request: Request, _: PickArenaSection) -> Reply | None:
    """Start a tournament for the section that was chosen."""
    await check_teacher(request)
    return await _start(request, request.chosen)


async def _start(request: Request, section: str | None = None) -> Reply | None:
    """Start a tournament. Raises `RefusalError` if there are no programs, or too many."""
    database, guild_id = request.database, request.guild_id
    course = await course_of(request, CHALLENGE.name)
    if course.entries[CHALLENGE.name].is_own:
        raise RefusalError(
            f"The arena needs my built-in **{CHALLENGE.name}**, but a challenge of your own has "
            "that name here."
        )
    if section is not None:
        course = course.only(course.section_for(section))
    students = {person.user_id for person in course.students}
    programs = [p for p in await _latest_passes(database, guild_id) if p.user_id in students]
    if not programs:
        raise RefusalError(
            f"No student has passed **{CHALLENGE.name}** yet. Post it with "
            f"`/class assign name:{CHALLENGE.name}`."
        )
    if len(programs) > MAX_PROGRAMS:
        return _too_many(course, len(programs), offers_sections=section is None)
    return await _run_tournament(request, programs)


def _too_many(course: Course, count: int, *, offers_sections: bool) -> Reply:
    text = f"A tournament can have up to {MAX_PROGRAMS} programs, but there are {count}."
    if not (offers_sections and course.sections):
        raise RefusalError(
            f"{text} Divide the roster into smaller sections. Then each section can have its own "
            "tournament."
        )
    sections = section_names(course.listings)[:MAX_CHOICES]
    choices = tuple(Choice(name, section_key(name)) for name in sections)
    menu = Menu("Pick a section", PickArenaSection(), choices)
    return private_reply(f"{text} Each section can have its own tournament.", menu)


async def _run_tournament(request: Request, programs: list[Player]) -> Reply | None:
    """Start one and show its progress and its table, or tell of the one that is under way."""
    services, conversation = request.services, request.conversation
    check_sandbox_installed()
    key, is_new = await _create(request, programs)
    arena = await _load(services.database, key)
    if not is_new and arena.unplayed:
        text = (
            f"A tournament is already running. I will post its table when it ends.\n{_bar(arena)}"
        )
        return private_reply(text, Button("Stop it", Stop(key), "danger"))
    if not is_new:  # its own channel has refused the table
        moved = update(arenas).filter_by(id=key).values(channel_id=request.channel_id)
        await services.database.write(moved)
    await conversation.think()
    await _show_bar(conversation, arena)
    with suppress(TimeoutError):  # its timer goes on with it
        async with asyncio.timeout(batches.TIME_LIMIT):
            await timers.run_now(services, ARENA_TIMER, key, play_tournament, conversation)
    if (arena := await _load(services.database, key)).is_posted:
        return None
    text = f"{_bar(arena)}\nThe games continue, and I will post the table here when they end."
    if request.why_no_posts:
        text += f"\n⚠ {request.why_no_posts}"
    return Reply(text, rows=((Button(_LOOK, Standings(key, 0)),),), replaces=True)


async def _show_bar(conversation: Conversation, arena: Arena, played: int | None = None) -> None:
    standings = Standings(arena.id, 0)
    await conversation.progress(_bar(arena, played), standings, label=_LOOK, private=False)


@handlers.timer(ARENA_TIMER)
async def play_tournament(timer: Timer) -> int | None:
    """Play the games that are left, and post the table. Raises `RefusalError` if a worker fails."""
    database, key = timer.services.database, timer.key
    is_under_way = partial(has_row, database, arenas, id=key, is_posted=False)
    if not await is_under_way():
        return None
    timer.is_for(_TABLE, (arena := await _load(database, key)).channel_id)
    if arena.unplayed:
        if await _play(timer, arena) is Ending.FAILED:
            raise RefusalError("I could not run its games. The error is in my log.")
        if not await is_under_way() or (arena := await _load(database, key)).unplayed:
            return timer.services.now()
    table = await to_thread(_table_reply, arena)
    await timer.post(arena.channel_id, replace(table, replaces=True), what=_TABLE)
    await database.write(update(arenas).filter_by(id=key).values(is_posted=True))
    return None


async def _play(timer: Timer, arena: Arena) -> Ending:
    """Store each job's games before the next, so that a restart loses only seconds."""
    database, unplayed = timer.services.database, arena.unplayed
    code = await code_of(database, (p.submission for p in arena.players.values() if p.submission))
    players: dict[int, str | Bot] = {
        number: Bot(player.level) if player.level else code.get(player.submission or 0, "")
        for number, player in arena.players.items()
    }
    waiting = deque(
        unplayed[at : at + _GAMES_A_JOB] for at in range(0, len(unplayed), _GAMES_A_JOB)
    )
    present, played = set(players), len(arena.results)

    async def play(batch: list[tuple[int, int]]) -> None:
        nonlocal present, played
        if pairs := [pair for pair in batch if present.issuperset(pair)]:
            seated = {number: players[number] for pair in pairs for number in pair}
            games = await timer.services.sandbox.play_games(seated, pairs, arena.id)
            present = await _record(database, arena.id, games)
            played += len(games)
            waiting.appendleft(pairs[len(games) :])

    async def report() -> None:
        if timer.conversation:
            await _show_bar(timer.conversation, arena, played)

    return await run_batches(waiting, play, at_once=2, seconds=math.inf, report=report)


@handlers.control
async def standings(request: Request, pressed: Standings) -> Reply:
    """Show a page of the standings, also while the games go on."""
    arena = await _load(request.database, pressed.key)
    table = await to_thread(_table_of, arena)
    page = page_of(list(enumerate(table, 1)), pressed.page, _PLAYERS)
    head = _bar(arena) if arena.unplayed else "**Standings**"
    faulty = _forfeits(arena, (line.player for _, line in page.items))
    foot = f"{_FAULTY} {', '.join(faulty)}." if faulty else ""
    reply = page.reply(partial(Standings, arena.id), head, _standings_text(arena, page.items), foot)
    choices = tuple(
        Choice(f"{number}. {arena.players[line.player].name}", str(line.player))
        for number, line in page.items
    )
    return with_row(reply, Menu("Replay the games of…", PickPlayer(arena.id), choices))


@handlers.control
async def my_program(request: Request, pressed: MyProgram) -> Reply:
    """Show the presser's results. Only its author sees why a program forfeited: it quotes code."""
    arena = await _load(request.database, pressed.key)
    own = [number for number, player in arena.players.items() if player.user_id == request.user_id]
    if not own:
        return private_reply(
            "You had no program in this tournament. See `/challenge show name:choose-move`."
        )
    (player,) = own
    games = await _games(request, arena, player)
    winners = [game.winner for game in games]
    won, drawn = winners.count(player), winners.count(None)
    head = f"**Your program** won {won}, drew {drawn} and lost {len(games) - won - drawn}."
    forfeits = [
        (n, game) for n, game in enumerate(games, 1) if game.fault and game.winner != player
    ]
    pages = [
        f"Against {escape(arena.players[game.winner or 0].name)}: {game.ending}.\n{game.fault}"
        for _, game in forfeits
    ]
    buttons = [Button("Replay my games", Watch(arena.id, player))]
    if forfeits:
        head += f" It lost {counted(len(forfeits), 'game')} because of an error."
        ((number, _),) = page_of(forfeits, pressed.page).items
        buttons.insert(0, Button("See this game", Watch(arena.id, player, number), "primary"))
    reply = page_reply(pages, pressed.page, partial(MyProgram, arena.id), head)
    return with_row(reply, tuple(buttons))


@handlers.control
async def pick_player(request: Request, used: PickPlayer) -> Reply:
    """Open the games of the player who was chosen."""
    return await watch(request, Watch(used.key, int(request.chosen)))


@handlers.control
async def watch(request: Request, pressed: Watch) -> Reply:
    """Give the presser a replay of their own. Raises `RefusalError` if the player has no games."""
    arena = await _load(request.database, pressed.key)
    if not (games := await _games(request, arena, pressed.player)):
        raise RefusalError("That program has no games here.")
    stored = await to_thread(lambda: [_as_replay(arena, game) for game in games])
    replay = await keep(request, Recording("checkers", "", stored), str(request.user_id))
    view = await command_view(request, None, "picture")
    place = (pressed.game, LAST_MOVE) if pressed.game else (1, 1)
    return replace(await move_reply(request, replay.id, view, *place), replaces=False)


async def _games(request: Request, arena: Arena, player: int) -> list[Played]:
    """Load a player's games in the order of their row of the cross-table, as Black first."""
    order = {line.player: index for index, line in enumerate(await to_thread(_table_of, arena))}
    column = arena_games.c
    query = select(*(column[name] for name in Played.__annotations__)).filter_by(arena_id=arena.id)
    query = query.where((column.black == player) | (column.white == player))
    games = [Played(*row) for row in await request.database.fetch(query, report=True)]
    return sorted(
        (game for game in games if game.black in order and game.white in order),
        key=lambda game: (order[game.black] + order[game.white], game.black != player),
    )


def _as_replay(arena: Arena, game: Played) -> StoredGame:
    black, white = arena.players[game.black].name, arena.players[game.white].name
    black_wins, white_wins, draw = AMERICAN.results
    result = {game.black: black_wins, game.white: white_wins, None: draw}[game.winner]
    tags = {"black": black, "white": white, "result": result, "gametype": str(AMERICAN.game_type)}
    moves = game.moves.split()
    written = WrittenGame(tags, moves, comments={len(moves): f"The game is over: {game.ending}."})
    return StoredGame(title(written, play_through(written)), dump_written(written))


@handlers.control
async def stop(request: Request, pressed: Stop) -> Reply:
    """Stop a tournament, and delete its games."""
    await check_teacher(request)
    unfinished = delete(arenas).filter_by(id=pressed.key, is_posted=False)
    if not await request.database.write(unfinished):
        return private_update("The tournament has already ended.")
    return private_update("The tournament is stopped. `/class arena` starts a new one.")
