"""`/play` and the controls on a game."""

from asyncio import to_thread
from dataclasses import replace
from functools import partial

from discord import User, app_commands

from bot.chat.feature import Feature, Handlers
from bot.chat.request import Answer, Request, command_view
from bot.core.errors import RefusalError
from bot.core.replies import Button, Field, Form, Reply, private_reply
from bot.core.styles import Style
from bot.core.topics import Topic, Usage
from bot.features.analysis.going_on import PlayOut
from bot.features.boards.options import suggest_games
from bot.features.kinds.registry import DEFAULT_KIND, KINDS, Kind
from bot.features.kinds.table import NOT_A_CHOICE, Table, Verb
from bot.features.play import board, more, replies, store
from bot.features.play.board import commit, show
from bot.features.play.game import DEFAULT_HOURS, MAX_HOURS, Game, Player
from bot.features.play.replies import GONE, GameControl, PlayTheBot
from bot.features.play.takebacks import Takebacks
from bot.storage.schema import new_key
from bot.workers.machine import UnavailableError
from games.errors import InputError, quote, with_example
from games.levels import Level
from games.names import ALL_NAMES, read_game

handlers = Handlers()

_HELD_VERBS: dict[str, Verb] = {"confirm": "confirm", "yes": "yes", "no": "no"}


@handlers.command("play")
@app_commands.describe(
    game=ALL_NAMES,
    opponent="The person to challenge. Leave it out to play against me",
    points="The length of a backgammon match, from 1 (the default) to 25",
    level="How well I play. The default is medium",
    style="How the board looks. The default is your choice in /settings, or a picture",
    tutor="In a game against me, I warn you before a bad move. The game is not in your record",
    hours="The hours for each move against a person, from 1 to 168. The default is 48",
    rated="Choose False for a casual game: it changes no rating, and moves can be taken back",
    cube="Choose False for backgammon without the doubling cube. Such a game is casual",
)
@app_commands.autocomplete(game=suggest_games)
async def play(
    request: Request,
    game: str = DEFAULT_KIND.name,
    opponent: User | None = None,
    points: int = 1,
    level: Level = "medium",
    style: Style | None = None,
    tutor: bool = False,
    hours: int = DEFAULT_HOURS,
    rated: bool | None = None,
    cube: bool = True,
) -> Reply | None:
    """Play a game against a friend or against me"""
    name = read_game(game)
    if opponent and opponent.id == request.bot_id:
        opponent = None
    style = style or (await command_view(request, None, "picture")).style
    other = Player(opponent.id, opponent.display_name, None) if opponent else None
    players = (board.caller(request), other)
    new = Game(new_key(), KINDS[name], points, style, None, players, tutor=tutor, hours=hours)
    new = replace(new, rated=cube if rated is None else rated, cube=cube)
    _check_options(request, new, hours, opponent)
    if opponent and request.is_alone:
        instead = PlayTheBot(name, points, level, style)
        if not new.rated:
            instead = replace(instead, tutor=0, casual="unrated" if cube else "cubeless")
        button = Button("Play against me", instead, "primary")
        text = "Only you can see my replies here, so nobody could accept your challenge."
        return Reply(text, rows=((button,),), private=True)
    try:
        await board.create(request, new if opponent else replace(new, level=level).started())
    except UnavailableError:
        return replies.no_engine_reply(new, level)
    if request.is_alone and request.guild_id:
        return private_reply(
            "Only you can see my replies here. If the board disappears, use `/games`."
        )
    return None


def _check_options(request: Request, game: Game, hours: int, opponent: User | None) -> None:
    game.kind.check_points(game.points)
    with with_example(f"game:{game.kind.name}"):
        if not (game.cube or game.kind.has_matches):
            raise InputError("`cube` is only for backgammon. For a casual game, use `rated:False`.")
    if game.rated and not game.cube:
        raise InputError("A game without the cube cannot be rated. Leave out `rated` or `cube`.")
    if not 1 <= hours <= MAX_HOURS:
        raise InputError(f"`hours` is {quote(hours)}, but it must be from 1 to {MAX_HOURS}.")
    if opponent and (opponent.bot or opponent.id == request.user_id):
        raise InputError(
            "You cannot challenge yourself or another bot. Choose another person, or leave "
            "`opponent` out to play against me."
        )
    if opponent and game.tutor:
        raise InputError("The tutor is only for games against me. Leave out `tutor` or `opponent`.")


@handlers.control
async def play_the_bot(request: Request, pressed: PlayTheBot) -> Reply | None:
    """Start a game against the bot."""
    options = pressed.kind, None, pressed.points, pressed.level, pressed.style, bool(pressed.tutor)
    return await play(
        request, *options, rated=not pressed.casual, cube=pressed.casual != "cubeless"
    )


@handlers.control
async def play_out(request: Request, pressed: PlayOut) -> None:
    """Start a game against the bot from a position. Raises `InputError` for an unplayable one."""
    style = (await command_view(request, None, "picture")).style
    game = await _game_from(request, KINDS[pressed.kind], pressed.packed, style)
    await board.create(request, game)


async def _game_from(request: Request, kind: Kind, packed: str, style: Style) -> Game:
    """Seat the caller on the side that must decide, against the bot's best play."""
    table, seat = await to_thread(kind.set_up_table, packed)
    own = board.caller(request)
    players = (own, None) if seat == 0 else (None, own)
    return Game(new_key(), kind, 1, style, "hard", players, table, set_up=packed)


@handlers.control
async def press(request: Request, pressed: GameControl) -> Answer:
    """Do what the control stands for. An outdated one only brings its message up to date.

    Raises `InputError` for a move that is not legal, and `RefusalError` for a seat, a rematch or a
    win that the presser cannot have.
    """
    verb = pressed.verb
    if verb == "type":
        request.conversation.expect_form()
    elif verb == "claim":
        await store.note_uptime(request.services)  # the bot may have only just come back
    game = _saved_game(request, pressed) or await store.load(request.services, pressed.key)
    if game is None:
        return private_reply(GONE)
    seat, is_playing = game.seat_of(request.user_id), game.stage == "playing"
    is_waiting = is_playing and seat != game.seat_on_turn
    is_outdated = pressed.version != game.version
    if verb == "more":
        if is_outdated and seat is not None:
            await show(request, game)
        return await more.menu_reply(request, game, replaces=False)
    has_free_seat = game.stage == "challenge" and None in game.players
    if seat is None and not (verb == "accept" and has_free_seat):
        return private_reply(replies.NOT_YOURS)
    if is_playing and verb in ("nudge", "claim"):  # these count whatever the board showed
        if is_outdated or (verb == "nudge" and game.is_overdue(request.services.now())):
            await show(request, game)
        if verb == "nudge":
            return await more.nudge(request, game)
        await commit(request, game, more.claimed(request, game), 1 - game.seat_on_turn)
        return None
    if is_outdated and not is_waiting:  # a switch or downtime leaves the moves as they were
        is_outdated = not game.is_current(pressed.version)
    if is_outdated or game.is_bots_turn or verb == "board":
        await board.play_bot_turns(request, await show(request, game))
    elif seat is None or game.table is None:
        await _answer_challenge(request, game, pressed)
    elif not is_playing:
        await _rematch(request, game, seat)
    elif seat == game.seat_on_turn:
        return await _take_turn(request, game, pressed)
    elif game.is_overdue(request.services.now()):
        await show(request, game)  # which now offers the claim
    else:
        return private_reply(f"It is {replies.name(game, 1 - seat)}'s turn.")
    return None


def _saved_game(request: Request, pressed: GameControl) -> Game | None:
    """Return the game from memory if the press is a move, which is saved before it is shown."""
    game = store.last_saved(request.services, pressed.key)
    if not game or game.version != pressed.version or game.tutor or game.seconds_left is not None:
        return None
    is_own_turn = game.on_turn and game.on_turn.user_id == request.user_id
    return (
        game if is_own_turn and pressed.verb in ("move", "confirm", "undo", "yes", "no") else None
    )


async def _take_turn(request: Request, game: Game, pressed: GameControl) -> Answer:
    table, seat, verb = game.table, game.seat_on_turn, pressed.verb
    value = request.fields.get("move") or request.chosen or pressed.value or ""
    assert table
    if verb == "type":
        box = Field("move", "Your move", hint=f"Write it like {game.kind.move}", required=True)
        return Form("Type your move", replace(pressed, verb="typed"), (box,))
    if verb == "resign" or (verb, value) == ("end", "resign"):
        await show(request, game)  # which had More in place of its moves
        return more.resignation_reply(game, seat, replaces=False)
    if verb == "open" and game.may_be_opened:
        opened = replace(game, level=None, table=None, takebacks=Takebacks())
        await commit(request, game, opened, seat)
    elif verb == "stay":
        await show(request, game)
    elif verb == "sure":
        resigned = replace(game, table=table.resign(seat, value), is_aborted=not game.has_moves)
        await commit(request, game, resigned, seat)
    elif verb in ("switch", "end"):
        switched = await to_thread(table.apply_option, seat, value)
        await commit(request, game, replace(game, table=switched), seat)
    else:
        await _play_move(request, game, verb, value)
    return None


async def _answer_challenge(request: Request, game: Game, pressed: GameControl) -> None:
    seat = next(i for i, player in enumerate(game.players) if not (player and player.pressed_at))
    is_challenger = game.seat_of(request.user_id) not in (None, seat)
    if pressed.verb == "withdraw" and not is_challenger:
        raise RefusalError("Only the challenger can withdraw. To say no, press Decline.")
    if pressed.verb in ("decline", "withdraw"):
        await board.call_off(request, game)
        return
    if is_challenger:
        raise RefusalError(
            "This is your own challenge, so you cannot accept it. To cancel it, press Withdraw."
        )
    await commit(request, game, game.started(), seat)


async def _rematch(request: Request, game: Game, seat: int) -> None:
    other = game.players[1 - seat]
    if game.rematched or not (other or game.level):
        raise RefusalError("This game cannot have a rematch. Start another with `/play`.")
    if game.set_up:
        again = await _game_from(request, game.kind, game.set_up, game.style)
        await board.create(request, again, after=game)
        return
    own, other = board.caller(request), other and replace(other, pressed_at=None)
    if game.kind.first_seat_starts:
        seat = 1 - seat
    players = (own, other) if seat == 0 else (other, own)
    rematch = Game(new_key(), game.kind, game.points, game.style, game.level, players)
    rematch = replace(rematch, tutor=game.tutor, hours=game.hours or DEFAULT_HOURS)
    rematch = replace(rematch, rated=game.rated, cube=game.cube)
    await board.create(request, rematch.started() if game.level else rematch, after=game)


async def _play_move(request: Request, game: Game, verb: Verb, value: str) -> None:
    """Make a choice at the table, unless the tutor holds it.

    Raises `InputError` for what is not on offer, and `RefusalError` if the tutor is busy.
    """
    table, pressed, preferences = game.table, verb, request.services.preferences
    assert table
    if pressed in ("hint", "anyway"):
        if not (game.tutor and value in _HELD_VERBS):
            raise RefusalError(NOT_A_CHOICE)
        verb = _HELD_VERBS[value]
    elif pressed in ("move", "typed"):
        table = await _acted(table, verb, value)
        if not table.awaits_confirmation or (await preferences.recent(request.user_id)).confirm:
            await commit(request, game, replace(game, table=table), game.seat_on_turn)
            return
        verb = "confirm"
    if game.tutor and pressed != "anyway":
        # Nothing is played until it has spoken, so neither it nor the player sees more dice.
        advice = await table.advice(request.services.engine, request.user_id, verb)
        if advice:
            draw = partial(replies.advice_reply, advice=advice, verb=verb, pressed=pressed)
            held: Game | None = game
            if table != game.table:  # Keep my choice needs it
                held = await store.save(request.services, game, replace(game, table=table))
            await (show(request, held, draw) if held else board.show_stored(request, game.id))
            return
    after = replace(game, table=await _acted(table, verb, value))
    if verb in ("confirm", "yes"):  # a roll is not a move, even if its play is forced
        after = after.remembering(game, request.services.now())
    await commit(request, game, after, game.seat_on_turn)


async def _acted(table: Table, verb: Verb, value: str) -> Table:
    if table.acts_quickly and verb != "typed":  # a thread would cost as much again
        return table.act(verb, value)
    return await to_thread(table.act, verb, value)


_RULES = tuple(
    Topic(f"rules-{kind.name}", f"Rules: {kind.title}", summary="", note="\n".join(kind.rules))
    for kind in KINDS.values()
)
_HELP = Topic(
    "play",
    "Playing",
    "Play a friend or me",
    (
        Usage(
            "play",
            "Play against me, or add `opponent` to challenge a friend",
            ("game:backgammon points:3 level:easy", "game:checkers tutor:True"),
        ),
    ),
    note="Against a friend, `hours` sets the time for each move. Press More under the board to "
    "resign, to offer a draw, to let me roll for you, or to be pinged on every turn. In a casual "
    "game (`rated:False` or `cube:False`), More can also take back a move.",
)


FEATURE = Feature(
    name="play",
    handlers=(handlers, more.handlers, board.handlers),
    topics=(_HELP, *_RULES),
    personal=store.PERSONAL,
    expiry=store.EXPIRY,
    lasting=(store.uptime,),
    on_removal=store.on_removal,
    tasks=(store.note_uptime,),
)
