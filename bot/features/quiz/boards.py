"""What a question's message shows of its position, in each game."""

from collections.abc import Callable
from typing import NamedTuple

from bot.core.replies import Button, Reply, Row
from bot.core.styles import View
from bot.features.analysis.checkers.replies import written_line
from bot.features.analysis.controls import OpenLine
from bot.features.backgammon import packing as backgammon_packing
from bot.features.backgammon import played as backgammon_played
from bot.features.backgammon import replies as backgammon
from bot.features.backgammon.controls import Analyze
from bot.features.checker import packing as checker_packing
from bot.features.checker import played as checker_played
from bot.features.checker import replies as checker
from bot.features.quiz.question import Question
from games.backgammon import words
from games.backgammon.notation import read_play
from games.checkers.words import decision

Drawing = Callable[[str, tuple[Row, ...]], Reply]
"""Takes the text and the controls."""


class Board(NamedTuple):
    """`asks` and `draw` are for the open question, and the rest come with the answer."""

    title: str
    """A few plain words for a list."""
    asks: str
    draw: Drawing
    caption: str
    buttons: tuple[Button, ...]
    draw_answer: Drawing


def board_of(question: Question, view: View) -> Board:
    """The parts of the message that depend on the game."""
    return {"backgammon": _backgammon, "checkers": _checkers}[question.game](question, view)


def _backgammon(question: Question, view: View) -> Board:
    position = backgammon_packing.unpack(question.position)[0]

    def draw(text: str, rows: tuple[Row, ...]) -> Reply:
        return backgammon.board_reply(position, text, view, rows=rows)

    def draw_best(text: str, rows: tuple[Row, ...]) -> Reply:
        best = read_play(position, question.answer)
        return backgammon_played.played_reply(position, [("Best", best)], text, view, rows)

    asks = "What's your play?" if position.dice else "What's the cube action?"
    return Board(
        title=f"Backgammon, {words.decision(position)}",
        asks=f"**{asks}** {words.describe_with_oddities(position)}",
        draw=draw,
        caption=backgammon.caption(position, with_pips=not position.dice),
        buttons=(Button("Analyze", Analyze(question.position)),),
        draw_answer=draw_best if position.dice else draw,
    )


def _checkers(question: Question, view: View) -> Board:
    position = checker_packing.unpack(question.position)[0]
    line = checker_packing.unpack_line(position, question.line)

    def draw(text: str, rows: tuple[Row, ...]) -> Reply:
        return checker.board_reply(position, text, view.style, rows=rows)

    def draw_best(text: str, rows: tuple[Row, ...]) -> Reply:
        return checker_played.played_reply(position, [("Best", line[0])], text, view.style, rows)

    played = [written_line(position, line)] if len(line) > 1 else []
    step = Button("Step through", OpenLine(question.position, question.line), disabled=not line)
    return Board(
        title=f"{position.variant.title}, {decision(position)}",
        asks=f"**What's your move?** {position.variant.title} · {decision(position)}",
        draw=draw,
        caption="\n".join([*played, checker.caption(position, None)]),
        buttons=(step, checker.analyze_button(position)),
        draw_answer=draw_best if line else draw,
    )
