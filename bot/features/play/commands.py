"""`/play`, `/games` and the controls on a game."""

from asyncio import to_thread
from dataclasses import dataclass, replace
from functools import partial

from discord import User, app_commands

from bot.chat.feature import Feature, Handlers
from bot.chat.request import Answer, Request, command_view
from bot.core.errors import RefusalError
from bot.core.markdown import escape, moment
from bot.core.replies import MAX_CHOICES, Button, Choice, Field, Form, Menu, Reply, private_reply
from bot.core.styles import Style, View
from bot.core.topics import Topic, Usage
from bot.features.kinds.registry import GAME_HELP, KINDS, Kind
from bot.features.kinds.table import NOT_A_CHOICE, Advice, KindName, Table, Verb
from bot.features.play import board, replies, store
from bot.features.play.board import (
    call_off,
    commit,
    create,
    play_bot_turns,
    post,
    presser,
    show,
    show_stored,
)
from bot.features.play.game import (
    CHALLENGE_HOURS,
    DEFAULT_HOURS,
    IDLE_DAYS,
    KEPT_DAYS,
    MAX_HOURS,
    Game,
    Player,
)
from bot.features.play.replies import (
    GONE,
    GameControl,
    PlayTheBot,
    PostGame,
    StudyGame,
    Switch,
    board_reply,
    claim_label,
    name,
    plain_name,
    record,
    resignation_reply,
    time_limit,
)
from bot.features.play.store import note_uptime
from bot.features.replay.viewer import keep_file, move_reply, private_review
from bot.storage.schema import new_key
from games.backgammon.analysis import MAX_AWAY
from games.errors import InputError, quote
from games.levels import Level

handlers = Handlers()


_LISTED = 15
_EXPIRY = {
    "challenge": f"-# A challenge expires after {CHALLENGE_HOURS} hours without an answer.",
    "playing": f"-# A game expires after {IDLE_DAYS} days without a move.",
}
_HELD_VERBS: dict[str, Verb] = {"confirm": "confirm", "yes": "yes", "no": "no"}


@dataclass(frozen=True)
class Opponent:
    """Whoever is named in the option `opponent`."""

    user_id: int
    name: str
    is_bot: bool


@dataclass(frozen=True)
class Terms:
    """The other options of `/play`."""

    kind: Kind
    points: int
    level: Level
    style: Style | None
    tutor: bool = False
    hours: int = DEFAULT_HOURS


@handlers.command("play")
@app_commands.describe(
    game=GAME_HELP,
    opponent="Whom to challenge. Leave it out to play against me",
    points="The length of a backgammon match, from 1 (the default) to 25",
    level="How well I play. The default is medium",
    style="picture, classic, or compact for phones. The default is picture, or your /settings",
    tutor="Against me: I speak up before a costly move, and the game stays out of your record",
    hours="Against a person: the time for a move, up to 168. The default is 48",
)
async def play(
    request: Request,
    game: KindName,
    opponent: User | None = None,
    points: int = 1,
    level: Level = "medium",
    style: Style | None = None,
    tutor: bool = False,
    hours: int = DEFAULT_HOURS,
) -> Reply | None:
    """Play a game against a friend or me"""
    other = None
    if opponent and opponent.id != request.bot_id:
        other = Opponent(opponent.id, opponent.display_name, opponent.bot)
    return await _start(request, other, Terms(KINDS[game], points, level, style, tutor, hours))


async def _start(request: Request, opponent: Opponent | None, terms: Terms) -> Reply | None:
    """Post a challenge, or with no opponent a game against the bot.

    Raises `InputError` for a wrong option, and `RefusalError` if the caller has too many games.
    """
    _check(request, opponent, terms)
    kind, points, level = terms.kind, terms.points, terms.level
    style = terms.style or (await command_view(request, None, "picture")).style
    if opponent and request.is_alone:
        button = Button("Play against me", PlayTheBot(kind.name, points, level, style), "primary")
        text = "Discord shows my replies here to you alone, so nobody could accept your challenge."
        return Reply(text, rows=((button,),), private=True)
    players = (
        presser(request),
        Player(opponent.user_id, opponent.name, None) if opponent else None,
    )
    game = Game(new_key(), kind, points, style, None, players)
    game = replace(game, tutor=terms.tutor, hours=terms.hours, guild_id=request.guild_id)
    if not opponent:
        game = replace(game, level=level).begun()
    await create(request, game)
    if request.is_alone and request.guild_id:
        return private_reply(
            "Discord shows my replies here to you alone. If the board goes, `/games` has it."
        )
    return None


def _check(request: Request, opponent: Opponent | None, terms: Terms) -> None:
    points, hours = terms.points, terms.hours
    if not 1 <= points <= MAX_AWAY:
        raise InputError(f"`points` is {quote(points)}, but a match runs from 1 to {MAX_AWAY}.")
    if points != 1 and not terms.kind.has_matches:
        raise InputError("`points` is the length of a backgammon match. Leave it out here.")
    if not 1 <= hours <= MAX_HOURS:
        raise InputError(f"`hours` is {quote(hours)}, but it runs from 1 to {MAX_HOURS}.")
    if opponent and (opponent.is_bot or opponent.user_id == request.user_id):
        raise InputError("Challenge another person, or leave `opponent` out to play against me.")
    if opponent and terms.tutor:
        raise InputError("The tutor is for games against me. Leave out `tutor` or `opponent`.")


@handlers.control
async def play_the_bot(request: Request, pressed: PlayTheBot) -> Reply | None:
    """Start a game against the bot."""
    terms = Terms(KINDS[pressed.kind], pressed.points, pressed.level, pressed.style)
    return await _start(request, None, terms)


@handlers.command("games", private=True)
async def list_games(request: Request) -> Reply:
    """See your open games and your record"""
    found = await store.open_games(request.services, request.user_id, MAX_CHOICES)
    lines, choices = [], []
    for game in found:
        seat = game.seat_of(request.user_id) or 0
        opponent, state = plain_name(game, 1 - seat), _state(game, seat, request.services.now())
        lines.append(f"- {game.title} against {escape(opponent)}: {state}")
        choices.append(Choice(f"{game.title} against {opponent}", game.id, state))
    if len(lines) > _LISTED:
        lines[_LISTED:] = [f"The menu has {len(lines) - _LISTED} more."]
    results = await store.results(request.services, request.user_id)
    lines += [_EXPIRY[stage] for stage in dict.fromkeys(game.stage for game in found)]
    if not found:
        lines.append("You have no open games. Start one with `/play`.")
    if results:
        lines.append(f"**Your record**, over {KEPT_DAYS} days")
    for kind in sorted({kind for kind, _ in results}):
        won, lost, drawn = (results.get((kind, result), 0) for result in ("won", "lost", "drawn"))
        draws = f", {drawn} drawn" if drawn else ""
        lines.append(f"- {kind.title()}: {won} won, {lost} lost{draws}")
    menu = Menu("Show a game here", PostGame(), tuple(choices))
    return Reply("\n".join(lines), rows=(menu,) if choices else (), private=True)


def _state(game: Game, seat: int, now: int) -> str:
    if game.table is None:
        player = game.players[seat]
        return "waiting for an answer" if player and player.pressed_at else "your answer is awaited"
    whose = "your" if game.table.to_act == seat else "their"
    return f"{whose} {'time is up' if game.is_overdue(now) else 'turn'} ({game.table.progress})"


@handlers.control
async def post_game(request: Request, _: PostGame) -> Reply | None:
    """Show the chosen game in this channel, where it can go on."""
    game = await store.load(request.services, request.chosen)
    if game is None or game.seat_of(request.user_id) is None:
        return private_reply(GONE)
    if request.is_alone and not game.level:
        return private_reply(
            "Only you can see my replies here, so your opponent would not learn of your move. "
            "Use `/games` in a channel that you share."
        )
    await post(request, game)
    return None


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
        await note_uptime(request.services)  # the bot may have only just come back
    game = await store.load(request.services, pressed.key)
    if game is None:
        return private_reply(GONE)
    seat, is_playing = game.seat_of(request.user_id), game.stage == "playing"
    is_waiting = is_playing and seat != game.seat_on_turn
    if seat is None and verb == "more" and is_playing:
        return _options_reply(game, seat)
    if seat is None and not (
        verb == "accept" and game.stage == "challenge" and None in game.players
    ):
        return private_reply("This is somebody else's game. Start your own with `/play`.")
    is_outdated = pressed.version != game.version
    if (is_playing and verb in ("nudge", "claim")) or (is_waiting and verb == "more"):
        if is_outdated:
            await show(request, game)
        if verb == "more":
            return _options_reply(game, seat)
        return await (nudge if verb == "nudge" else claim)(request, game)
    is_stale = is_outdated if is_waiting else not game.is_current(pressed.version)
    if is_stale or game.is_bots_turn or verb == "board":
        await play_bot_turns(request, await show(request, game))
    elif seat is None or game.table is None:
        await _answer_challenge(request, game, verb)
    elif not is_playing:
        await _rematch(request, game, seat)
    elif seat == game.seat_on_turn:
        return await _take_turn(request, game, pressed)
    elif game.is_overdue(request.services.now()):
        await show(request, game)  # which now offers the claim
    else:
        return private_reply(f"It is {name(game, 1 - seat)}'s turn.")
    return None


async def _take_turn(request: Request, game: Game, pressed: GameControl) -> Answer:
    table, seat, verb = game.table, game.seat_on_turn, pressed.verb
    value = request.fields.get("move") or request.chosen or pressed.value or ""
    assert table
    if verb == "type":
        field = Field(
            "move", "Your move", hint="Such as 24/18 13/11, 11-15 or c3-d4", required=True
        )
        return Form("Type your move", replace(pressed, verb="typed"), (field,))
    if verb == "more":
        await show(request, game, board_with_options)
    elif label := table.resignation(verb, value):
        await show(request, game, partial(resignation_reply, label=label, verb=verb, value=value))
    elif verb == "open" and game.level and not (game.tutor or table.has_moved(seat)):
        await commit(request, game, replace(game, level=None, table=None), seat)
    elif verb == "stay":
        await show(request, game)
    elif verb == "sure":
        resigned = replace(game, table=table.resign(value), is_aborted=not game.has_moves)
        await commit(request, game, resigned, seat)
    elif verb == "switch":
        switched = await to_thread(table.switch, seat, value)
        await commit(request, game, replace(game, table=switched), seat)
    else:
        await act(request, game, verb, value)
    return None


async def _answer_challenge(request: Request, game: Game, verb: Verb) -> None:
    if verb == "decline":
        await call_off(request, game)
        return
    seat = next(i for i, player in enumerate(game.players) if not (player and player.pressed_at))
    if game.seat_of(request.user_id) not in (None, seat):
        raise RefusalError("This is your own challenge, so somebody else has to accept it.")
    await commit(request, game, game.begun(), seat)


async def _rematch(request: Request, game: Game, seat: int) -> None:
    other = game.players[1 - seat]
    if game.rematched or not (other or game.level):
        raise RefusalError("There can be no rematch of this game. Start another with `/play`.")
    own = presser(request)
    other = other and replace(other, pressed_at=None)
    if game.kind.first_seat_starts:
        seat = 1 - seat
    players = (own, other) if seat == 0 else (other, own)
    rematch = replace(game, id=new_key(), players=players, table=None, version=0, is_aborted=False)
    rematch = replace(
        rematch, board=None, guild_id=request.guild_id, hours=game.hours or DEFAULT_HOURS
    )
    await create(request, rematch.begun() if game.level else rematch, after=game)


@handlers.control
async def study(request: Request, pressed: StudyGame) -> Reply:
    """Store a finished game as a replay, and open that or its review."""
    await request.conversation.progress()
    game = await store.load(request.services, pressed.key)
    if game is None:
        return private_reply("This game is no longer stored. Send its file to `/replay`.")
    file = await to_thread(record, game)
    replay, _ = await keep_file(request, file.content, game.kind.record_format, game.id)
    if pressed.review_game == game.kind.reviewer.key_of(1):
        return await private_review(request, replay.id, pressed.review_game)
    return await move_reply(request, replay.id, await command_view(request, None, game.style), 1, 1)


async def act(request: Request, game: Game, verb: Verb, value: str) -> None:
    """Raises `InputError` for what is not on offer, and `RefusalError` if the tutor is busy."""
    table, pressed = game.table, verb
    assert table
    if pressed in ("hint", "anyway"):
        if not (game.tutor and value in _HELD_VERBS):
            raise RefusalError(NOT_A_CHOICE)
        verb = _HELD_VERBS[value]
    elif pressed in ("move", "typed"):
        table = await _acted(table, verb, value)
        if not table.awaits_confirmation or await _wants_to_confirm(request):
            await commit(request, game, replace(game, table=table), game.seat_on_turn)
            return
        verb = "confirm"
    if game.tutor and pressed != "anyway":
        # Nothing is played until it has spoken, so neither it nor the player sees more dice.
        advice = await table.advice(request.services.engine, request.user_id, verb)
        if advice:
            if held := await _with_choice_stored(request, game, table):
                draw = partial(
                    _advice_reply, advice=advice, verb=verb, shows_best=pressed == "hint"
                )
                await show(request, held, draw)
            return
    table = await _acted(table, verb, value)
    await commit(request, game, replace(game, table=table), game.seat_on_turn)


async def _acted(table: Table, verb: Verb, value: str) -> Table:
    if table.acts_quickly and verb != "typed":  # a thread would cost as much again
        return table.act(verb, value)
    return await to_thread(table.act, verb, value)


async def _with_choice_stored(request: Request, game: Game, table: Table) -> Game | None:
    """Play on needs it. If another press came first, this shows the game and gives `None`."""
    if table == game.table:
        return game
    if not (saved := await store.save(request.services, game, replace(game, table=table))):
        await show_stored(request, game.id)
    return saved


async def _wants_to_confirm(request: Request) -> bool:
    return (await request.services.preferences.recent(request.user_id)).confirm


def _advice_reply(game: Game, view: View, advice: Advice, verb: Verb, shows_best: bool) -> Reply:
    press = partial(GameControl, game.id, game.version)
    again = Button("Try again", press("undo" if verb == "confirm" else "stay"), "primary")
    play_on = Button("Play on", press("anyway", "b", verb))
    text = f"**Tutor:** {advice.cost}"
    if shows_best:
        return advice.draw_best(f"{text} {advice.best}", view, ((again, play_on),))
    buttons = (again, Button("Show me", press("hint", "b", verb)), play_on)
    return board_reply(game, view, text, (buttons,))


def board_with_options(game: Game, view: View) -> Reply:
    """For the player on turn, in the place of the moves."""
    assert game.table
    press = partial(GameControl, game.id, game.version)
    rows = game.table.options(press, game.seat_on_turn)
    return board_reply(game, view, _terms(game), (*rows, (Button("Back", press("stay")),)))


def _options_reply(game: Game, seat: int | None) -> Reply:
    """For anybody else, who must not take the board from under that player."""
    assert game.table

    def press(verb: Verb, detail: str | None = None, value: str | None = None) -> Switch:
        assert value
        return Switch(game.id, value)

    rows = () if seat is None else game.table.options(press, seat)
    return Reply(_terms(game), rows=rows, private=True, replaces=True)


def _terms(game: Game) -> str:
    assert game.table
    terms = f"A game expires after {IDLE_DAYS} days without a move."
    if game.due_at:
        terms = f"Each player has {time_limit(game)}. After that, the other can claim the win."
    return f"{terms}\n-# {game.table.proof}" if game.table.proof else terms


@handlers.control
async def switch(request: Request, pressed: Switch) -> Reply | None:
    """Raises `RefusalError` if the presser has no such game under way."""
    game = await store.load(request.services, pressed.key)
    if game is None or (seat := game.seat_of(request.user_id)) is None:
        raise RefusalError(GONE)
    if game.table is None or game.stage == "over":
        raise RefusalError("That game is over.")
    switched = replace(game, table=await to_thread(game.table.switch, seat, pressed.value))
    if seat == game.seat_on_turn:  # it has become their turn, so the switch may play it
        await commit(request, game, switched, seat, anew=True)
        return None
    saved = await store.save(request.services, game, switched, is_quiet=True)
    return _options_reply(saved, seat) if saved else await switch(request, pressed)


async def nudge(request: Request, game: Game) -> Reply | None:
    """Ping the player on turn, once a turn. Raises `RefusalError` for that player themselves."""
    _check_waiting(request, game, "Nudge is for the player who is waiting.")
    if is_overdue := game.is_overdue(request.services.now()):
        await show(request, game)  # which now offers the claim
    if await store.claim_nudge(request.services, game.id):
        return replies.nudge(game)
    if is_overdue:
        return None
    text = f"You have already nudged {name(game, game.seat_on_turn)} for this move."
    return private_reply(f"{text} {_claim_from(game)}" if game.due_at else text)


async def claim(request: Request, game: Game) -> Reply | None:
    """End the game. Raises `RefusalError` unless the other player's time is up."""
    assert game.table
    _check_waiting(request, game, "Only the player who is waiting can claim the win.")
    if not game.is_overdue(request.services.now()):
        raise RefusalError(f"{name(game, game.seat_on_turn)} still has time. {_claim_from(game)}")
    await commit(request, game, replace(game, table=game.table.time_out()), 1 - game.seat_on_turn)
    return None


def _check_waiting(request: Request, game: Game, otherwise: str) -> None:
    if game.level or game.seat_of(request.user_id) == game.seat_on_turn:
        raise RefusalError(f"It is your turn. {otherwise}")


def _claim_from(game: Game) -> str:
    return f"You can {claim_label(game).lower()} from {moment(game.due_at)}." if game.due_at else ""


TOPICS = tuple(
    Topic(
        f"rules-{kind.name}",
        f"Rules: {kind.title}",
        summary="",
        note="\n".join(kind.rules),
    )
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
            shown_after_mistakes=True,
        ),
        Usage("games", "See your open games and your record"),
    ),
    note="Against a friend, `hours` is the time for a move. Under the board, More has automatic "
    "rolls and bear-offs, and resigning.",
)


FEATURE = Feature(
    name="play",
    handlers=(handlers, board.handlers),
    topics=(_HELP, *TOPICS),
    personal=store.PERSONAL,
    expiry=store.EXPIRY,
    lasting=(store.uptime,),
    tasks=(note_uptime,),
)
