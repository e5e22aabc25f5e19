"""What a quiz's message shows of its position, in each game."""

from collections.abc import Callable
from typing import NamedTuple

from bot.core.replies import Button, Reply, Row
from bot.core.styles import View
from bot.features.analysis.checkers.replies import written_line
from bot.features.analysis.controls import OpenLine
from bot.features.backgammon import packing as backgammon_packing
from bot.features.backgammon import replies as backgammon
from bot.features.backgammon.controls import Analyze
from bot.features.checker import packing as checker_packing
from bot.features.checker import replies as checker
from bot.features.quiz.question import Question
from games.backgammon import words
from games.checkers.words import decision


class Board(NamedTuple):
    """`asks` is for the open quiz, and `caption` and `buttons` come with the answer."""

    asks: str
    caption: str
    buttons: tuple[Button, ...]
    draw: Callable[[str, tuple[Row, ...]], Reply]
    """Takes the text and the controls."""


def board_of(question: Question, view: View) -> Board:
    """The parts of the message that depend on the game."""
    return {"backgammon": _backgammon, "checkers": _checkers}[question.game](question, view)


def _backgammon(question: Question, view: View) -> Board:
    position = backgammon_packing.unpack(question.position)[0]
    asks = "What's your play?" if position.dice else "What's the cube action?"
    return Board(
        asks=f"**{asks}** {words.describe_with_oddities(position)}",
        caption=backgammon.caption(position),
        buttons=(Button("Analyze", Analyze(question.position)),),
        draw=lambda text, rows: backgammon.board_reply(position, text, view, rows=rows),
    )


def _checkers(question: Question, view: View) -> Board:
    position = checker_packing.unpack(question.position)[0]
    line = checker_packing.unpack_line(position, question.line)
    played = [written_line(position, line)] if len(line) > 1 else []
    step = Button("Step through", OpenLine(question.position, question.line), disabled=not line)
    return Board(
        asks=f"**What's your move?** {position.variant.title} · {decision(position)}",
        caption="\n".join([*played, checker.caption(position, None)]),
        buttons=(step, checker.analyze_button(position)),
        draw=lambda text, rows: checker.board_reply(position, text, view.style, rows=rows),
    )
