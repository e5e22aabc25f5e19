"""The controls of a replay, and the messages that lead through a review's mistakes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.core.controls import Control
from bot.core.markdown import code_block, escape
from bot.core.pages import page_of
from bot.core.replies import MAX_CHOICES, Button, Choice, Menu, Reply, Row
from bot.core.styles import Style, View
from bot.features.kinds.recording import Finding, Findings, Part, Scene

LAST_MOVE = -1
_PAGE = 8  # at two lines each, they fill a phone's screen


class ShowMove(Control):
    """Start, Back, Next, Picture or Text. `move` may be `LAST_MOVE`."""

    NAME = "replay"
    key: str
    style: Style
    game: int
    move: int


class ShareMove(Control):
    """The button that posts a move in the channel, as its reader sees it."""

    NAME = "replay.move.share"
    key: str
    style: Style
    game: int
    move: int


class PickMove(Control):
    """One of the menus. A value is a game and a move, as in `2 14`, and may add a `Part`."""

    NAME = "replay.pick"
    key: str
    style: Style
    menu: Literal["move", "game", "mistake"]


class OpenGoToForm(Control):
    """The Go to… button. Its form opens with `game` and `move` filled in."""

    NAME = "replay.ask"
    key: str
    style: Style
    game: int
    move: str | None = None
    """The move as a reader would type it. With none, it is the first."""


class GoToForm(Control):
    """The form that holds a game and a move."""

    NAME = "replay.go"
    key: str
    style: Style


class StartReview(Control):
    """Review or Resume, for a whole match or else for one `game`."""

    NAME = "replay.review"
    key: str
    game: int | None = None


class ShareReview(Control):
    """The button that posts a finished review in the channel."""

    NAME = "replay.share"
    key: str
    game: int | None = None


class ExplainReview(Control):
    """The button that explains the words and figures in a review of this kind of game."""

    NAME = "replay.explain"
    kind: str


class ReviewAgain(Control):
    """The button that replaces a review made by an earlier release."""

    NAME = "replay.again"
    key: str


class ListMistakes(Control):
    """A page of one player's mistakes. Page 0 is the first, in a message of its own."""

    NAME = "replay.mistakes"
    key: str
    seat: int
    page: int
    game: int | None = None


class ShowMistake(Control):
    """Back or Next, under a mistake."""

    NAME = "replay.mistake"
    key: str
    game: int
    move: int
    part: Part


class ShareMistake(Control):
    """The button that posts a mistake in the channel."""

    NAME = "replay.mistake.share"
    key: str
    game: int
    move: int
    part: Part


class SaveMistakes(Control):
    """The button that saves one player's mistakes. The practice feature answers it."""

    NAME = "practice.save"
    key: str
    seat: int
    game: int | None = None


def review_rows(key: str, kind: str, game: int | None, found: Findings) -> tuple[Row, ...]:
    """Make a review's controls: a menu of the worst mistakes, and buttons for each player."""
    names = {seat: _short(name) for seat, name in enumerate(found.players) if found.of(seat)}
    explain = Button("Explain", ExplainReview(kind))
    if not names:
        return ((explain,),)
    worst = [finding for seat in names for finding in found.of(seat)[: MAX_CHOICES // 2]]
    return (
        _menu(key, found, worst),
        tuple(Button(f"Mistakes: {n}", ListMistakes(key, s, 0, game)) for s, n in names.items()),
        (
            *(Button(f"Practice: {n}", SaveMistakes(key, s, game)) for s, n in names.items()),
            explain,
        ),
    )


def mistakes_reply(at: ListMistakes, found: Findings) -> Reply:
    """Show a page of one player's mistakes, the worst first."""
    page = page_of(found.of(at.seat), at.page - 1, _PAGE)  # posted buttons count from 1
    title = f"**{escape(found.players[at.seat])}'s mistakes**, worst first"
    lines = filter(None, [title, code_block(found.table(page.items)), page.footer])
    rows: list[Row] = [_menu(at.key, found, page.items)]
    if buttons := page.buttons(lambda index: replace(at, page=index + 1)):
        rows.append(buttons)
    return Reply("\n".join(lines), rows=tuple(rows), private=True, replaces=at.page > 0)


def mistake_reply(key: str, found: Findings, shown: Finding, scene: Scene, view: View) -> Reply:
    """Draw the move made and the best one, with the cost. Next leads to the next worst."""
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
        f"**{shown.place}{' is a blunder' * shown.is_blunder}:** {shown.sentence}",
        scene.caption,
        *([f"-# {found.credit}"] if found.credit else []),
    ]
    return scene.draw("\n".join(lines), view, ((*steps, in_replay, *scene.buttons),))


def _menu(key: str, found: Findings, listed: Sequence[Finding]) -> Menu:
    choices = tuple(
        Choice(
            f"{each.place}: {_short(found.players[each.seat])}'s {each.noun}",
            f"{each.game} {each.move} {each.part}",
            f"{each.made} costs {each.cost}",
        )
        for each in listed
    )
    return Menu("Show a mistake", PickMove(key, "picture", "mistake"), choices)


def _short(name: str) -> str:
    return name if len(name) <= 16 else f"{name[:15]}…"
