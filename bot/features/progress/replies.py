"""A player's page, and its controls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from itertools import groupby
from typing import Any, Literal

from bot.core.controls import Control
from bot.core.markdown import code_block, escape
from bot.core.pages import Page, page_of
from bot.core.replies import Button, Choice, Menu, Reply, Row, private_update
from bot.core.tables import name_table, shortened, table
from bot.features.kinds.registry import KINDS
from bot.features.play.game import KEPT_DAYS, Game
from bot.features.play.replies import EXPIRY, plain_name
from bot.features.practice.replies import NextCard
from bot.features.progress.store import RESULTS, Finished, HeadToHead, Rating
from bot.features.replay.replies import matches_counted
from bot.features.replay.zip_replies import headline, zip_reply
from bot.features.replay.zip_store import Zip
from games.counts import counted

PAGE = 8
_MOST_LISTED = 3  # of two lines each on a phone
_SERVERS = 4


class PostGame(Control):
    """The menu of `/games`. Each value is a game's key."""

    NAME = "play.post"


class ShowGames(Control):
    """Back, to the first screen."""

    NAME = "games"


class ShowList(Control):
    """A page of one of the lists behind the first screen."""

    NAME = "games.list"
    part: Literal["finished", "opponents", "ratings", "zips"]
    page: int


class PickFinished(Control):
    """A menu of finished games. Each value is a game's key."""

    NAME = "games.finished"
    opens: Literal["replay", "review"]


class ShowPr(Control):
    """The PR's chart and table."""

    NAME = "games.pr"


BACK = Button("Back", ShowGames())


@dataclass(frozen=True, kw_only=True)
class Overview:
    """All that the first screen shows of one person."""

    open_games: Sequence[Game]
    results: Mapping[tuple[str, str], int]
    """The counts by kind and result."""
    has_finished: bool
    ratings: Sequence[Rating]
    matches: int
    pr: float | None
    due: int
    """The number of positions to practise now."""
    latest_zip: Zip | None


def games_reply(own: Overview, user_id: int, guild_id: int, now: int) -> Reply:
    """Show the first screen: the open games, and a line or a button for all the rest."""
    open_games, choices = _open_games(own.open_games, user_id, now)
    lines = []
    if own.results:
        lines += [
            f"**Your record** in the last {KEPT_DAYS} days",
            code_block(_record_table(own.results)),
        ]
    shown = guild_id or next((each.guild_id for each in own.ratings), 0)
    if here := [f"{r.kind} {r.rating}" for r in own.ratings if r.guild_id == shown]:
        lines.append(f"**Rating{' here' if guild_id else ''}:** {', '.join(here)}")
    if own.pr is not None:
        lines.append(f"**PR:** {own.pr:.1f} over {matches_counted(own.matches)}")
    if own.due:
        lines.append(f"**Practice:** {counted(own.due, 'position')} due")
    if own.latest_zip and not own.latest_zip.is_done:
        lines.append(f"**Your zip:** {headline(own.latest_zip.contents)}")
    history = (
        Button("Finished", ShowList("finished", 0), disabled=not own.has_finished),
        Button("Opponents", ShowList("opponents", 0), disabled=not own.results),
        Button("Ratings", ShowList("ratings", 0), disabled=not own.ratings),
    )
    study = (
        Button("PR", ShowPr()),
        Button("Practise", NextCard(), "primary" if own.due else "secondary"),
        *([Button("Zips", ShowList("zips", 0))] if own.latest_zip else []),
    )
    menus = [Menu("Show a game here", PostGame(), tuple(choices))] if choices else []
    text = "\n".join([*open_games, "", *lines]).rstrip()  # the empty line ends the list
    return private_update(text, *menus, history, study)


def _open_games(found: Sequence[Game], user_id: int, now: int) -> tuple[list[str], list[Choice]]:
    if not found:
        return ["You have no open games. Start one with `/play`."], []
    lines, choices = [], []
    for game in sorted(found, key=lambda g: not (g.on_turn and g.on_turn.user_id == user_id)):
        seat = game.seat_of(user_id) or 0
        opponent, state = plain_name(game, 1 - seat), _status(game, seat, now)
        lines.append(f"- {game.title} against {escape(opponent)}: {state}")
        choices.append(Choice(f"{game.title} against {opponent}", game.id, state))
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED:] = [f"The menu has {len(lines) - _MOST_LISTED} more."]
    expiry = [f"-# {EXPIRY[stage]}" for stage in dict.fromkeys(game.stage for game in found)]
    return ["**Your open games**", *lines, *expiry], choices


def _record_table(results: Mapping[tuple[str, str], int]) -> str:
    kinds = sorted({kind for kind, _ in results})
    columns = {
        result.title(): [results.get((kind, result), 0) for kind in kinds] for result in RESULTS
    }
    return table("Game", [kind.title() for kind in kinds], columns)


def _status(game: Game, seat: int, now: int) -> str:
    if game.table is None:
        player = game.players[seat]
        return (
            "waiting for an answer" if player and player.pressed_at else "waiting for your answer"
        )
    whose = "your" if game.table.to_act == seat else "their"
    return f"{whose} {'time is up' if game.is_overdue(now) else 'turn'} ({game.table.progress})"


def list_reply(
    page: Page[Any],
    control: Callable[[int], Control],
    lines: Sequence[str],
    *menus: Menu,
    back: Button = BACK,
) -> Reply:
    """Show a page of a list with its menus, and a way back."""
    rows: list[Row] = [menu for menu in menus if menu.choices]
    text = "\n".join(filter(None, [*lines, page.footer]))
    return private_update(text, *rows, (*page.buttons(control), back))


def finished_reply(page: Page[int], found: Sequence[Finished]) -> Reply:
    """List finished games, with menus that open their replays and reviews."""
    lines, choices = ["**Your finished games**"], []
    for game in found:
        title = KINDS[game.kind].title + (f" to {game.points}" if game.points > 1 else "")
        result = game.result.title()
        opponent = shortened(game.opponent, 20)
        lines.append(f"- **{result}** against {escape(opponent)}: {title}, <t:{game.ended_at}:d>")
        day = datetime.fromtimestamp(game.ended_at, UTC).date()
        choices.append(Choice(f"{result} against {opponent}", game.id, f"{title}, {day}"))
    replays = Menu("Replay a game", PickFinished("replay"), tuple(choices))
    reviews = Menu("Review a game", PickFinished("review"), tuple(choices))
    return list_reply(page, partial(ShowList, "finished"), lines, replays, reviews)


def opponents_reply(found: Sequence[HeadToHead], index: int) -> Reply:
    """Show the record against each opponent, in a table for each kind of game."""
    page, lines = page_of(found, index, PAGE), [f"**Head to head** in the last {KEPT_DAYS} days"]
    for kind, records in groupby(page.items, key=lambda each: each.kind):
        rows = [[*(str(each.results[r]) for r in RESULTS), each.opponent] for each in records]
        lines += [KINDS[kind].title, name_table([*map(str.title, RESULTS), "Against"], rows)]
    return list_reply(page, partial(ShowList, "opponents"), lines)


def ratings_reply(found: Sequence[Rating], guild_id: int, index: int) -> Reply:
    """Show the ratings in each server, this one first."""
    servers = sorted(dict.fromkeys(each.guild_id for each in found), key=lambda g: g != guild_id)
    page, lines = page_of(servers, index, _SERVERS), ["**Your ratings**. Each server has its own."]
    for server in page.items:
        own = [each for each in found if each.guild_id == server]
        place = (
            "This server" if server == guild_id else "Another server" if guild_id else "A server"
        )
        lines.append(f"{place}, where you last played on <t:{own[0].played_at}:d>:")
        lines += [f"- {KINDS[each.kind].title}: **{each.rating}**" for each in own]
    return list_reply(page, partial(ShowList, "ratings"), lines)


def zips_reply(page: Page[str], upload: Zip | None) -> Reply:
    """Show one zip's progress or result, with the way to the others."""
    if upload is None:
        return private_update("You have no zips. `/replay` takes one of up to 50 matches.", BACK)
    reply = zip_reply(upload)
    lines = [f"Your zip of <t:{upload.created_at}:f>", reply.text]
    paged = list_reply(page, partial(ShowList, "zips"), lines)
    return replace(paged, rows=(*reply.rows, *paged.rows))
