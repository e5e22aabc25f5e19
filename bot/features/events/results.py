"""`/club results`: a server's events and rated games, for an organiser to correct."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from discord import User, app_commands
from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.core.controls import Control
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.pages import page_of
from bot.core.replies import MAX_CHOICES, Button, Choice, Menu, Reply, private_update
from bot.features.club import ratings
from bot.features.club.organisers import CLUB, check_organiser
from bot.features.events import games, organiser, store
from bot.features.events.event import FORMER_MEMBER
from bot.features.events.games import OUTCOMES
from bot.features.kinds.registry import KINDS
from games.tournaments import Pair, Winner

handlers = Handlers(organiser.check)
_PAGE = 10
_Game = Sequence[Row[Any]]
"""A game's rows of `rated_games`: two, or one if the other player has deleted their data."""


class ShowResults(Control):
    """A page of the rated games, of one member or of all."""

    NAME = "results"
    page: int
    user_id: int | None = None


class OpenEvent(Control):
    """The menu of events. Each value is an event's key."""

    NAME = "results.event"


class OpenResult(Control):
    """The menu of a page's games. Each value is a game's key."""

    NAME = "results.game"


class Correct(Control):
    """Gives a rated game another result. `neither` voids it."""

    NAME = "results.correct"
    key: str
    winner: Winner


@handlers.command("results", CLUB, private=True)
@app_commands.describe(member="Show only this member's games")
async def show_results(request: Request, member: User | None = None) -> Reply:
    """Correct or void a rated game, or manage an event"""
    check_organiser(request)
    return await turn_page(request, ShowResults(0, member.id if member else None))


@handlers.control
async def turn_page(request: Request, pressed: ShowResults) -> Reply:
    """List the rated games, the latest first, under a menu of the events."""
    database, guild_id = request.database, request.guild_id
    page = page_of(
        await ratings.rated_keys(database, guild_id, pressed.user_id), pressed.page, _PAGE
    )
    async with database.read() as connection:
        found = [await ratings.load_game(connection, guild_id, key) for key in page.items]
    found = list(filter(None, found))
    lines = [f"<t:{game[0].played_at}:d> {escape(_result(game))}" for game in found]
    heading = "**Rated games**" if found else "There are no rated games yet."
    results = tuple(Choice(_result(game), game[0].id, _title(game)) for game in found)
    events = tuple(
        Choice(row.name, row.id, row.format.title() + " · over" * (row.announced is not None))
        for row in await store.latest(database, guild_id, MAX_CHOICES)
    )
    menus = (
        Menu("Correct a game", OpenResult(), results),
        Menu("Manage an event", OpenEvent(), events),
    )
    return page.reply(partial(ShowResults, user_id=pressed.user_id), heading, *lines, menus=menus)


def _names(game: _Game) -> list[str]:
    known = {row.seat: row.user_name for row in game}
    return [known.get(seat, FORMER_MEMBER) for seat in (0, 1)]


def _winner(game: _Game) -> Winner:
    return next(each for each, own in OUTCOMES.items() if own[game[0].seat] == game[0].outcome)


def _result(game: _Game) -> str:
    first, second = _names(game)
    return {
        "first": f"{first} beat {second}",
        "second": f"{second} beat {first}",
        "draw": f"{first} drew with {second}",
        "neither": f"{first} vs {second} (void)",
    }[_winner(game)]


def _title(game: _Game) -> str:
    return KINDS[game[0].kind].title_to(game[0].points)


@handlers.control
async def open_event(request: Request, _: OpenEvent) -> Reply:
    """Manage the chosen event. Raises `RefusalError` if it is gone."""
    event = await store.change(request.services, request.guild_id, request.chosen)
    return organiser.overview_reply(event, 0, request.services.now())


@handlers.control
async def open_result(request: Request, _: OpenResult) -> Reply:
    """Show the chosen game. Raises `RefusalError` if it is gone."""
    return await _game_reply(request, request.chosen, None)


@handlers.control
async def correct(request: Request, pressed: Correct) -> Reply:
    """Correct a game. Raises `RefusalError` if it is gone."""
    return await _game_reply(request, pressed.key, pressed.winner)


async def _game_reply(request: Request, key: str, winner: Winner | None) -> Reply:
    """Show a game, after giving it any new `winner`. An event's match is left to its event."""
    services, guild_id = request.services, request.guild_id

    async def look_up(connection: AsyncConnection) -> tuple[_Game, tuple[str, Pair] | None]:
        if not (game := await ratings.load_game(connection, guild_id, key)):
            raise RefusalError("That game is no longer stored.")
        if (match := await store.match_rated_as(connection, key)) or not winner:
            return game, match
        await games.correct(
            connection, key, {row.user_id: OUTCOMES[winner][row.seat] for row in game}
        )
        return await ratings.load_game(connection, guild_id, key), None

    game, match = await request.database.transact(look_up, owner=guild_id)
    if match:
        event = await store.change(services, guild_id, match[0])
        return organiser.match_reply(event, match[1], services.now())
    first, second = _names(game)
    labels: dict[Winner, str] = {"first": f"{first} won", "second": f"{second} won"}
    labels |= {} if KINDS[game[0].kind].has_matches else {"draw": "Draw"}
    labels |= {"neither": "Void"}
    buttons = tuple(
        Button(label, Correct(key, each)) for each, label in labels.items() if each != _winner(game)
    )
    news = "**Done.** The ratings follow, also through all later games.\n" if winner else ""
    text = f"{news}{_title(game)}, <t:{game[0].played_at}:f>\n**{escape(_result(game))}**"
    return private_update(text, buttons, Button("Back", ShowResults(0), "primary"))
