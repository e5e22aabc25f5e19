"""A quiz's message, open and revealed, and its controls."""

from asyncio import to_thread
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from bot.chat.posting import PostRefusedError
from bot.chat.services import Services
from bot.chat.timers import Timer
from bot.core.controls import Control
from bot.core.markdown import moment, person
from bot.core.replies import Button, Reply, with_note
from bot.core.styles import View
from bot.features.kinds.questions import Question
from bot.features.kinds.registry import board_of
from bot.features.quiz import store
from bot.features.quiz.store import Quiz
from bot.storage.schema import DAY
from games.counts import counted

_NAMED = 15
_LONGEST_EDIT = 90  # seconds, so that no count is still on its way when a press shows the answer


class OpenPasteForm(Control):
    """Opens the form for an analysis."""

    NAME = "quiz.form"
    hours: int


class PasteForm(Control):
    """The form that holds an analysis, and perhaps a note."""

    NAME = "quiz.pasted"
    hours: int


class FindPosition(Control):
    """Has the engine find a position to ask about. `kind` is a key of `KINDS`, or backgammon."""

    NAME = "quiz.find"
    hours: int
    kind: str | None = None


class PostDraft(Control):
    """Posts a quiz that only its author has seen so far."""

    NAME = "quiz.post"
    key: str
    hours: int


class CastVote(Control):
    """A vote, whose `choice` is an index into the question's choices."""

    NAME = "quiz.vote"
    key: str
    choice: int


class Reveal(Control):
    """Ends the quiz, and shows its answer."""

    NAME = "quiz.reveal"
    key: str


def open_reply(quiz: Quiz, view: View) -> Reply:
    """Show the board and a button for each choice, with no hint at the answer."""
    board = board_of(quiz.question, view)
    choices = enumerate(quiz.question.choices)
    buttons = tuple(Button(name, CastVote(quiz.id, i), "primary") for i, name in choices)
    if quiz.day:
        secret = f"Votes are secret until {moment(quiz.closes_at)}. They count for `/standings`."
        count = f"{counted(quiz.voters, 'vote')} so far." if quiz.voters else "No votes yet."
        return board.draw("\n".join([*_heading(quiz), board.asks, secret, count]), (buttons,))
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
    """Show the answer, each choice's votes and who was right, in the place of the open quiz."""
    question = quiz.question
    board = board_of(question, view)
    tally, indexes = Counter(vote.choice for vote in quiz.votes), range(len(question.choices))
    columns = {"Votes": [tally[index] for index in indexes]}
    if quiz.day:
        columns["Points"] = [question.points(index) for index in indexes]
    right = [vote for vote in quiz.votes if vote.choice in question.right]
    names = ", ".join(person(vote.user_id, vote.user_name) for vote in right[:_NAMED])
    if len(right) > _NAMED:
        names += f" and {len(right) - _NAMED} more"
    nobody = "Nobody answered correctly." if quiz.votes else "Nobody voted."
    lines = [
        *_heading(quiz),
        f"**The answer: `{question.answer}`**",
        *_also_right(question),
        board.table(columns),
        f"Answered correctly: {names}" if right else nobody,
        board.caption,
        *question.small_print,
    ]
    reply = board.draw_answer("\n".join(lines), (board.buttons,))
    return replace(with_note(reply, question.note, "note.txt"), replaces=True)


def _also_right(question: Question) -> list[str]:
    right = (question.choices[index] for index in question.right)
    others = [f"`{choice}`" for choice in right if choice != question.answer]
    if not others or question.answer not in question.choices:  # the answer's words cover a tie
        return []
    return [
        f"{' and '.join(others)} {'are' if len(others) > 1 else 'is'} close enough to count too."
    ]


async def drawn(services: Services, build: Callable[[Quiz, View], Reply], quiz: Quiz) -> Reply:
    """Draw `open_reply` or `revealed_reply` in a thread, in the author's or server's style."""
    own = await services.preferences.of(quiz.author_id, quiz.guild_id or 0)
    return await to_thread(build, quiz, own.view("picture"))


async def show_count(timer: Timer) -> None:
    """Bring the number of votes on an open daily position up to date."""
    services, database = timer.services, timer.services.database
    if await store.is_draft(database, timer.key) is None:
        return
    quiz = await store.load(database, timer.key)
    if not (message_id := quiz.message_id):
        return
    has_edited = timer.failures > 0
    with suppress(PostRefusedError):  # such as for a deleted message, which needs no count
        if not quiz.revealed and services.now() < quiz.closes_at - _LONGEST_EDIT:
            reply = await drawn(services, open_reply, quiz)
            await services.channels.edit(quiz.channel_id, message_id, reply)
            quiz, has_edited = await store.load(database, timer.key), True
        if quiz.revealed and has_edited:  # it closed early, and the edit may have hidden the answer
            reply = await drawn(services, revealed_reply, quiz)
            await services.channels.edit(quiz.channel_id, message_id, reply)


async def post_answer(timer: Timer) -> int | None:
    """Reveal a quiz whose time is up, in its channel."""
    services, now = timer.services, timer.services.now()
    if (is_draft := await store.is_draft(services.database, timer.key)) is None:
        return None
    if is_draft:  # its post seemed to fail, but may still be found
        return now + DAY
    quiz = await store.reveal(services.database, timer.key, now)
    reply = await drawn(services, revealed_reply, quiz)
    what = "the daily answer" if quiz.day else "the answer to your quiz"
    await timer.post(quiz.channel_id, reply, what=what, reply_to=quiz.message_id or 0)
    return None
