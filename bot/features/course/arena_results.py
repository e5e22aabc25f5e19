"""What a tournament shows: its table, the standings, a student's own results and the games."""

from asyncio import to_thread
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import select

from bot.chat.feature import Handlers
from bot.chat.request import Request, command_view
from bot.core.controls import Control
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.pages import page_of, page_reply
from bot.core.replies import Button, Choice, File, Menu, Reply, private_reply, with_row
from bot.core.tables import name_table
from bot.features.course.arena_store import Arena, load_arena
from bot.features.course.tables import arena_games
from bot.features.kinds.checkers_replay import dump_written
from bot.features.kinds.recording import Recording, StoredGame
from bot.features.replay.replies import LAST_MOVE
from bot.features.replay.store import keep
from bot.features.replay.viewer import move_reply
from bot.workers.batches import progress_bar
from classroom.arena.standings import Line, cross_table
from games.checkers.inference import play_through
from games.checkers.pdn import WrittenGame
from games.checkers.variants import AMERICAN
from games.checkers.words import title
from games.counts import counted, some
from renderers.cross_table import cross_table_picture

handlers = Handlers()
_TOP = 5
_FAULTY = "⚠ These programs lost games because of an error:"
_PLAYERS = 16  # on a page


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


@dataclass(frozen=True)
class Played:
    """A row of `arena_games`."""

    black: int
    white: int
    winner: int | None
    moves: str
    ending: str
    fault: str | None


def arena_bar(arena: Arena, played: int | None = None) -> str:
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


def table_reply(arena: Arena) -> Reply:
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


@handlers.control
async def standings(request: Request, pressed: Standings) -> Reply:
    """Show a page of the standings, also while the games go on."""
    arena = await load_arena(request.database, pressed.key)
    table = await to_thread(_table_of, arena)
    page = page_of(list(enumerate(table, 1)), pressed.page, _PLAYERS)
    head = arena_bar(arena) if arena.unplayed else "**Standings**"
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
    arena = await load_arena(request.database, pressed.key)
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
    arena = await load_arena(request.database, pressed.key)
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
