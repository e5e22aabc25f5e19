"""What a tournament's controls do. Each answers privately, and raises as `store.load` does."""

from asyncio import to_thread
from dataclasses import replace
from functools import partial

from bot.chat.request import Request
from bot.chat.views import command_view
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.replies import Button, Choice, Menu, Reply, aside, with_row
from bot.features.arena import store
from bot.features.arena.controls import MyProgram, PickPlayer, Standings, Stop, Watch
from bot.features.arena.replies import bar, standing_lines, table_of
from bot.features.arena.store import Arena, Played
from bot.features.challenges.turning import page_reply
from bot.features.kinds.checkers.stored import dump_written
from bot.features.kinds.recording import Recording, StoredGame
from bot.features.replay.controls import LAST_MOVE
from bot.features.replay.stepping import move_reply
from bot.features.replay.store import keep
from games.checkers.inference import play_through
from games.checkers.pdn import WrittenGame
from games.checkers.variants import AMERICAN
from games.checkers.words import title
from games.counting import counted

_PLAYERS = 16  # on a page


async def standings(request: Request, pressed: Standings) -> Reply:
    """Also while the games go on."""
    arena = await store.load(request.services.database, pressed.key)
    table = await to_thread(table_of, arena)
    lines, starts = standing_lines(arena, table), range(0, len(table), _PLAYERS)
    pages = ["\n".join(lines[start : start + _PLAYERS]) for start in starts]
    head = bar(arena) if arena.unplayed else "**Standings**"
    reply = page_reply(pages, pressed.page, partial(Standings, arena.id), head)
    start = starts[min(pressed.page, len(starts) - 1)]
    choices = tuple(
        Choice(f"{number}. {arena.players[line.player].name}", str(line.player))
        for number, line in enumerate(table[start : start + _PLAYERS], start + 1)
    )
    return with_row(reply, Menu("Replay the games of…", PickPlayer(arena.id), choices))


async def my_program(request: Request, pressed: MyProgram) -> Reply:
    """Only its author reads why a program forfeited, since that quotes their code."""
    arena = await store.load(request.services.database, pressed.key)
    own = [number for number, player in arena.players.items() if player.user_id == request.user_id]
    if not own:
        return aside(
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
        head += f" It forfeited {counted(len(forfeits), 'game')}."
        number, _ = forfeits[min(pressed.page, len(forfeits) - 1)]
        buttons.insert(0, Button("See this game", Watch(arena.id, player, number), "primary"))
    reply = page_reply(pages or [""], pressed.page, partial(MyProgram, arena.id), head)
    return with_row(reply, tuple(buttons))


async def pick_player(request: Request, used: PickPlayer) -> Reply:
    """`watch`, for the player who was chosen."""
    return await watch(request, Watch(used.key, int(request.chosen)))


async def watch(request: Request, pressed: Watch) -> Reply:
    """The presser gets a replay of their own. Raises `RefusalError` if the player has no games."""
    arena = await store.load(request.services.database, pressed.key)
    if not (games := await _games(request, arena, pressed.player)):
        raise RefusalError("That program has no games here.")
    stored = await to_thread(lambda: [_as_replay(arena, game) for game in games])
    replay = await keep(request, Recording("checkers", "", stored), str(request.user_id))
    view = await command_view(request, None, "picture")
    place = (pressed.game, LAST_MOVE) if pressed.game else (1, 1)
    return replace(await move_reply(request, replay.id, view, *place), replaces=False)


async def _games(request: Request, arena: Arena, player: int) -> list[Played]:
    """In the order of their row of the cross-table, as Black first."""
    order = {line.player: index for index, line in enumerate(await to_thread(table_of, arena))}
    games = await store.games_of(request.services.database, arena.id, player)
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


async def stop(request: Request, pressed: Stop) -> Reply:
    """Its games are thrown away."""
    is_stopped = await store.stop(request.services.database, pressed.key)
    text = "Stopped. `/class arena` starts a new one." if is_stopped else "It has ended already."
    return Reply(text, private=True, replaces=True)
