"""A quiz's message, open and revealed."""

from collections import Counter
from dataclasses import replace
from datetime import date

from bot.core.markdown import code_block, escape, moment, person
from bot.core.notes import with_note
from bot.core.replies import Button, Reply
from bot.core.styles import View
from bot.features.quiz.boards import board_of
from bot.features.quiz.controls import CastVote, Reveal
from bot.features.quiz.question import Question
from bot.features.quiz.store import Quiz
from games.backgammon.analysis import CLOSE
from games.counting import counted

_NAMED = 15


def open_reply(quiz: Quiz, view: View) -> Reply:
    """The board and a button for each choice. Nothing in it hints at the answer."""
    board = board_of(quiz.question, view)
    choices = enumerate(quiz.question.choices)
    buttons = tuple(Button(name, CastVote(quiz.id, i), "primary") for i, name in choices)
    if quiz.day:
        secret = f"Votes are secret until {moment(quiz.closes_at)}, and count for `/standings`."
        return board.draw("\n".join([*_heading(quiz), board.asks, secret]), (buttons,))
    text = (
        f"{board.asks}\n"
        f"Votes are secret until {person(quiz.author_id, quiz.author_name)} reveals them, "
        f"or until {moment(quiz.closes_at)}."
    )
    return board.draw(text, (buttons, (Button("Reveal", Reveal(quiz.id)),)))


def _heading(quiz: Quiz) -> list[str]:
    if not quiz.day:
        return []
    day = date.fromisoformat(quiz.day)
    return [f"**Daily position, {day:%A} {day.day} {day:%B}**"]


def revealed_reply(quiz: Quiz, view: View) -> Reply:
    """The answer, the tally and who was right. It takes the place of the open quiz."""
    question = quiz.question
    board = board_of(question, view)
    tally = Counter(question.choices[vote.choice] for vote in quiz.votes)
    right = [vote for vote in quiz.votes if vote.choice in question.right]
    names = ", ".join(person(vote.user_id, vote.user_name) for vote in right[:_NAMED]) or "nobody"
    if len(right) > _NAMED:
        names += f" and {len(right) - _NAMED} more"
    counts = ", ".join(f"`{name}` {count}" for name, count in tally.most_common())
    lines = [
        *_heading(quiz),
        f"**The answer: `{question.answer}`**",
        code_block(question.equities),
        *_also_right(question),
        f"{counted(len(quiz.votes), 'vote')}{': ' if counts else ''}{counts}",
        f"Right: {names}",
        *_points(quiz),
        board.caption,
        f"-# {escape(question.source)}",
    ]
    reply = board.draw_answer("\n".join(lines), (board.buttons,))
    return replace(with_note(reply, question.note, "note.txt"), replaces=True)


def _points(quiz: Quiz) -> list[str]:
    if not quiz.day:
        return []
    question = quiz.question
    points = Counter({name: question.points(i) for i, name in enumerate(question.choices)})
    earned = ", ".join(f"`{name}` {worth}" for name, worth in points.most_common())
    return [f"Points: {earned}"]


def _also_right(question: Question) -> list[str]:
    right = (question.choices[index] for index in question.right)
    others = [f"`{choice}`" for choice in right if choice != question.answer]
    if not others or question.answer not in question.choices:  # the answer's words cover a tie
        return []
    return [f"Also right, within {CLOSE}: {', '.join(others)}"]
