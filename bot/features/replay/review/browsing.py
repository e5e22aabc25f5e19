"""The messages that lead through a review's mistakes: a page of them, or one on the board."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bot.core.markdown import escape
from bot.core.replies import MAX_CHOICES, Button, Choice, Menu, Reply, Row
from bot.core.styles import View
from bot.features.replay.controls import (
    ListMistakes,
    PickMove,
    SaveMistakes,
    ShowMistake,
    ShowMove,
)
from bot.features.replay.review.findings import Finding, Findings, Scene

PAGE = 8  # at two lines each, they fill a phone's screen


def review_rows(key: str, game: int | None, found: Findings) -> tuple[Row, ...]:
    """For under a review: the worst mistakes, and for each player all of theirs."""
    names = {seat: _short(name) for seat, name in enumerate(found.players) if found.of(seat)}
    if not names:
        return ()
    worst = [finding for seat in names for finding in found.of(seat)[: MAX_CHOICES // 2]]
    return (
        _menu(key, found, worst),
        tuple(Button(f"Mistakes: {n}", ListMistakes(key, s, 0, game)) for s, n in names.items()),
        tuple(Button(f"Practice: {n}", SaveMistakes(key, s, game)) for s, n in names.items()),
    )


def page_reply(at: ListMistakes, found: Findings) -> Reply:
    """Some of one player's mistakes, the worst first."""
    own = found.of(at.seat)
    pages = math.ceil(len(own) / PAGE)
    page = min(max(at.page, 1), pages)
    listed = own[(page - 1) * PAGE : page * PAGE]
    lines = [
        f"**{escape(found.players[at.seat])}'s mistakes**, worst first · page {page} of {pages}",
        *(f"- {finding.entry}" for finding in listed),
        f"-# {found.credit}",
    ]
    rows: list[Row] = [_menu(at.key, found, listed)]
    if pages > 1:
        back = Button("Back", replace(at, page=page - 1), disabled=page == 1)
        rows.append((back, Button("Next", replace(at, page=page + 1), "primary", page == pages)))
    return Reply("\n".join(lines), rows=tuple(rows), private=True)


def mistake_reply(key: str, found: Findings, shown: Finding, scene: Scene, view: View) -> Reply:
    """The move made and the best one, with the cost. Next leads to the player's next worst."""
    own = found.of(shown.seat)
    index = own.index(shown)
    steps = [
        Button(label, ShowMistake(key, own[to].game, own[to].move, own[to].part))
        for label, to in (("Back", index - 1), ("Next", index + 1))
        if 0 <= to < len(own)
    ]
    in_replay = Button("Replay", ShowMove(key, view.style, shown.game, shown.move))
    lines = [
        f"**{escape(found.players[shown.seat])}**, mistake {index + 1} of {len(own)}",
        shown.entry,
        scene.caption,
        f"-# {found.credit}",
    ]
    return scene.draw("\n".join(lines), view, ((*steps, in_replay, *scene.buttons),))


def _menu(key: str, found: Findings, listed: Sequence[Finding]) -> Menu:
    choices = tuple(
        Choice(
            f"{each.place}: {_short(found.players[each.seat])} {each.made} {each.mark}",
            f"{each.game} {each.move} {each.part}",
        )
        for each in listed
    )
    return Menu("Show a mistake", PickMove(key, "picture", "mistake"), choices)


def _short(name: str) -> str:
    return name if len(name) <= 16 else f"{name[:15]}…"
