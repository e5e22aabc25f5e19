"""The controls of a replay, and the messages that lead through a review's mistakes."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Literal

from bot.core.controls import Control
from bot.core.markdown import code_block, escape
from bot.core.pages import page_of
from bot.core.replies import MAX_CHOICES, Button, Choice, Menu, Reply, Row
from bot.core.styles import Style, View
from bot.core.tables import table
from bot.features.kinds.recording import Finding, Findings, Part, Scene
from games.backgammon.match.performance import CHECKER_PLAY, CUBE, Area, Tallies, total
from games.backgammon.match.players import is_stand_in
from games.backgammon.match.review import write_pr

Answer = Literal["yes", "no"]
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


class ShowPlayer(Control):
    """A player's page of a review. Page 0 is the first, in a message of its own."""

    NAME = "replay.mistakes"
    key: str
    seat: int
    page: int
    game: int | None = None


class ClaimMatch(Control):
    """This is me, or This is not me, on that page of a `ShowPlayer`."""

    NAME = "replay.claim"
    key: str
    seat: int
    page: int
    answer: Answer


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
    """Make a review's controls: a menu of the worst mistakes, and one button for each player."""
    seats = range(len(found.players))
    players = (Button(_short(found.players[s]), ShowPlayer(key, s, 0, game)) for s in seats)
    buttons = (*players, Button("Explain", ExplainReview(kind)))
    worst = [finding for seat in seats for finding in found.of(seat)[: MAX_CHOICES // 2]]
    return (_menu(key, found, worst), buttons) if worst else (buttons,)


def player_reply(
    at: ShowPlayer, found: Findings, head: str, foot: Sequence[str], claim: tuple[Button, ...]
) -> Reply:
    """Show a page of one player's mistakes, the worst first, between `head` and `foot`."""
    own, name = found.of(at.seat), escape(found.players[at.seat])
    page = page_of(own, at.page - 1, _PAGE)  # posted buttons count from 1
    lines = [f"**{name}** made no mistakes.", head]
    rows: list[Row] = [claim]
    if own:
        lines = [f"**{name}'s mistakes**, worst first", head, code_block(found.table(page.items))]
        rows = [
            _menu(at.key, found, page.items),
            page.buttons(lambda index: replace(at, page=index + 1)),
            (Button("Practice", SaveMistakes(at.key, at.seat, at.game)), *claim),
        ]
    text = "\n".join(filter(None, [*lines, page.footer, *foot]))
    return Reply(text, rows=tuple(filter(None, rows)), private=True, replaces=at.page > 0)


def claim_button(control: Callable[[Answer], Control], is_own: bool) -> Button:
    """Make This is me, or the button that undoes it."""
    if is_own:
        return Button("This is not me", control("no"))
    return Button("This is me", control("yes"), "primary")


def claim_lines(name: str, own: int, count: int, *, is_known: bool) -> list[str]:
    """Say how many of a player's `count` matches are the reader's, and if I know the name."""
    these = "this match" if count == 1 else "these matches"
    if not own:
        still = f" I recognise {escape(name)} as you: **PR** in `/games` undoes that." * is_known
        return [f"-# **This is me** keeps {these} for your PR in `/games`, for two years.{still}"]
    some = these if own == count else f"{own} of {these}"
    lines = [f"✅ I count {some} for your PR in `/games`."]
    if is_known:
        lines.append(f"-# I recognise {escape(name)} as you in files that you send.")
    elif is_stand_in(name):
        lines.append(f"-# {escape(name)} can be anybody, so I will not look for it in other files.")
    return lines


def matches_counted(count: int) -> str:
    """Write a count, like `1 match` or `12 matches`."""
    return f"{count:,} match{'es' * (count != 1)}"


def written_pr(matches: Sequence[Tallies], areas: Collection[Area] = tuple(Area)) -> str:
    """Write the PR over some matches, such as `7.8`, or `none` if there was no decision."""
    return write_pr(total(matches, areas).pr)


def pr_line(matches: Sequence[Tallies]) -> str:
    """Write the PR over some matches, with checker play and cube apart."""
    parts = f"checker play {written_pr(matches, CHECKER_PLAY)}, cube {written_pr(matches, CUBE)}"
    return f"PR **{written_pr(matches)}**: {parts}"


def cost_table(matches: Sequence[Tallies]) -> str:
    """Show where the equity goes: each area's mistakes and its share, the costliest first."""
    lost = total(matches).cost
    areas = sorted(Area, key=lambda area: -total(matches, [area]).cost)
    tallies = [total(matches, [area]) for area in areas]
    columns = {
        "Mistakes": [str(each.mistakes) for each in tallies],
        "Equity\nlost": [f"{each.cost / lost:.0%}" if lost else "-" for each in tallies],
    }
    return code_block(table("Area", areas, columns))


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
