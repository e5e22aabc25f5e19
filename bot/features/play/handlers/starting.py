"""What `/play` and `/games` do."""

from dataclasses import dataclass, replace

from bot.chat.request import Request
from bot.chat.views import command_view
from bot.core.markdown import escape
from bot.core.replies import MAX_CHOICES, Button, Choice, Menu, Reply, aside
from bot.core.styles import Style
from bot.features.kinds.registry import KINDS, Kind
from bot.features.play import store
from bot.features.play.committing import presser
from bot.features.play.controls import PlayTheBot, PostGame
from bot.features.play.game import (
    CHALLENGE_HOURS,
    DEFAULT_HOURS,
    IDLE_DAYS,
    KEPT_DAYS,
    MAX_HOURS,
    Game,
    Player,
)
from bot.features.play.replies import GONE, plain_name
from bot.features.play.showing import create, post
from bot.storage.keys import new_key
from games.backgammon.analysis import MAX_AWAY
from games.errors import InputError, quote
from games.levels import Level

_LISTED = 15
_EXPIRY = {
    "challenge": f"-# A challenge expires after {CHALLENGE_HOURS} hours without an answer.",
    "playing": f"-# A game expires after {IDLE_DAYS} days without a move.",
}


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


async def start(request: Request, opponent: Opponent | None, terms: Terms) -> Reply | None:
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
        return aside(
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


async def play_the_bot(request: Request, pressed: PlayTheBot) -> Reply | None:
    """`start`, with no opponent."""
    terms = Terms(KINDS[pressed.kind], pressed.points, pressed.level, pressed.style)
    return await start(request, None, terms)


async def list_games(request: Request) -> Reply:
    """The caller's open games and their record, with a menu that brings a game back."""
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


async def post_game(request: Request, _: PostGame) -> Reply | None:
    """Show the chosen game in this channel, where it can go on."""
    game = await store.load(request.services, request.chosen)
    if game is None or game.seat_of(request.user_id) is None:
        return aside(GONE)
    if request.is_alone and not game.level:
        return aside(
            "Only you can see my replies here, so your opponent would not learn of your move. "
            "Use `/games` in a channel that you share."
        )
    await post(request, game)
    return None
