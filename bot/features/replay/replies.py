"""The controls of a replay, and the messages that lead through a review's mistakes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.core.controls import Control
from bot.core.markdown import escape
from bot.core.pages import page_of
from bot.core.replies import MAX_CHOICES, Button, Choice, Menu, Reply, Row
from bot.core.styles import Style, View
from bot.features.kinds.recording import Frame

LAST_MOVE = -1

Part = Literal["play", "cube"]
"""One turn of backgammon can hold a mistake of each kind."""
PAGE = 8  # at two lines each, they fill a phone's screen


@dataclass(frozen=True)
class ShowMove(Control):
    """Start, Back, Next, Picture or Text. `move` may be `LAST_MOVE`."""

    NAME = "replay"
    key: str
    style: Style
    game: int
    move: int


@dataclass(frozen=True)
class ShareMove(Control):
    """Posts a move in the channel, as its reader sees it."""

    NAME = "replay.move.share"
    key: str
    style: Style
    game: int
    move: int


@dataclass(frozen=True)
class PickMove(Control):
    """One of the menus. A value is a game and a move, as in `2 14`, and may add a `Part`."""

    NAME = "replay.pick"
    key: str
    style: Style
    menu: Literal["move", "game", "mistake"]


@dataclass(frozen=True)
class OpenGoToForm(Control):
    """Go to…, with `game` filled in."""

    NAME = "replay.ask"
    key: str
    style: Style
    game: int


@dataclass(frozen=True)
class GoToForm(Control):
    """The form that holds a game and a move."""

    NAME = "replay.go"
    key: str
    style: Style


@dataclass(frozen=True)
class StartReview(Control):
    """Has the engine rate both players: in a whole match, or else in one `game`."""

    NAME = "replay.review"
    key: str
    game: int | None = None


@dataclass(frozen=True)
class ShareReview(Control):
    """Posts a finished review in the channel."""

    NAME = "replay.share"
    key: str
    game: int | None = None


@dataclass(frozen=True)
class ReviewAgain(Control):
    """Replaces a review that an earlier release has made."""

    NAME = "replay.again"
    key: str


@dataclass(frozen=True)
class ListMistakes(Control):
    """A page of one player's mistakes. Page 0 is the first, in a message of its own."""

    NAME = "replay.mistakes"
    key: str
    seat: int
    page: int
    game: int | None = None


@dataclass(frozen=True)
class ShowMistake(Control):
    """Back or Next, under a mistake."""

    NAME = "replay.mistake"
    key: str
    game: int
    move: int
    part: Part


@dataclass(frozen=True)
class ShareMistake(Control):
    """Posts a mistake in the channel."""

    NAME = "replay.mistake.share"
    key: str
    game: int
    move: int
    part: Part


@dataclass(frozen=True)
class SaveMistakes(Control):
    """The practice feature answers it, and keeps one player's mistakes for the presser."""

    NAME = "practice.save"
    key: str
    seat: int
    game: int | None = None


class Finding(NamedTuple):
    """`seat` is an index into `Findings.players`, and `mark` is `?` or `??`."""

    game: int
    move: int
    """The step of the replay."""
    number: int
    """That step's `Frame.number`."""
    part: Part
    seat: int
    mark: str
    made: str
    best: str
    sentence: str
    """Markdown that names both moves and the cost."""
    is_omission: bool = False
    """For a missed double, which no list of moves shows."""
    files_loss: float | None = None
    """The equity that it loses, if that is by the file's own analysis and not by our engine."""

    @property
    def place(self) -> str:
        """Such as `Game 2, move 14`."""
        return f"Game {self.game}, move {self.number}"

    @property
    def entry(self) -> str:
        """Its line in a list."""
        return f"**{self.mark}** {self.place}: {self.sentence}"


@dataclass(frozen=True)
class Findings:
    """`credit` says who has found them."""

    players: Sequence[str] = ()
    worst_first: Sequence[Finding] = ()
    credit: str = ""

    def of(self, seat: int) -> list[Finding]:
        """One player's, the worst first."""
        return [finding for finding in self.worst_first if finding.seat == seat]

    def at(self, game: int, move: int) -> list[Finding]:
        """Those of one turn."""
        return [each for each in self.worst_first if (each.game, each.move) == (game, move)]

    def listed(self, game: int, move: int, frame: Frame) -> str:
        """A turn's line in a list of moves, with the mark of each mistake in it."""
        found = self.at(game, move)
        marks = [each.mark for each in found if not each.is_omission]
        omitted = [f"({each.made} {each.mark})" for each in found if each.is_omission]
        return " ".join([f"{frame.number}. {frame.label}", *marks, *omitted])

    def remarks(self, game: int, move: int) -> list[str]:
        """A line for each mistake of a turn, to go with its board."""
        return [f"**{each.mark}** {each.sentence}" for each in self.at(game, move)]


class Scene(NamedTuple):
    """The position in which a mistake was made."""

    kind: str
    """A key of `KINDS`."""
    packed: str
    """With the move that was made, by that game's `packing`."""
    caption: str
    buttons: tuple[Button, ...]
    draw: Callable[[str, View, tuple[Row, ...]], Reply]
    """The move made and the best one. Takes the text, the view and the controls."""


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
    page = page_of(found.of(at.seat), at.page - 1, PAGE)  # posted buttons count from 1
    place = f"page {page.index + 1} of {page.count}"
    lines = [
        f"**{escape(found.players[at.seat])}'s mistakes**, worst first · {place}",
        *(f"- {finding.entry}" for finding in page.items),
        f"-# {found.credit}",
    ]
    rows: list[Row] = [_menu(at.key, found, page.items)]
    if buttons := page.buttons(lambda index: replace(at, page=index + 1)):
        rows.append(buttons)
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
