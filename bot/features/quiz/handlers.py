"""What `/quiz` and its controls do."""

import secrets
from asyncio import to_thread

from bot.chat.request import Control, Request
from bot.core.errors import RefusalError
from bot.core.markdown import person
from bot.core.replies import Button, Field, Form, Reply, action, aside
from bot.features.backgammon.packing import unpack
from bot.features.quiz import store
from bot.features.quiz.question import Question, from_cube, from_pasted, from_plays
from bot.features.quiz.replies import open_reply, revealed_reply
from bot.features.quiz.store import Quiz
from games.backgammon.analysis import check_analysable
from games.backgammon.pasted import holds_analysis, read_analysis
from games.backgammon.position import Position
from games.backgammon.reading import read_position
from games.errors import InputError, quote

DEFAULT_HOURS = 24
MAX_HOURS = 30 * 24


def starts_privately(position: str | None) -> bool:
    """A public reply would let everyone read the options, and with them the answer."""
    return not position or holds_analysis(position)


async def start(request: Request, position: str | None, hours: int) -> Reply | None:
    if not 1 <= hours <= MAX_HOURS:
        raise InputError(f"`hours` is {quote(hours)}, but it runs from 1 to {MAX_HOURS}.")
    if not position:
        buttons = (
            Button("Paste an analysis", action("quiz.form", hours), "primary"),
            Button("Find a position", action("quiz.find", hours), "primary"),
        )
        text = "Paste an analysis from XG, gnubg or BGBlitz, or let me find a position."
        return Reply(text, rows=(buttons,), private=True)
    if not holds_analysis(position):
        await _ask_about(request, await to_thread(read_position, position), hours)
        return None
    quiz = await store.create(request, from_pasted(await to_thread(read_analysis, position)), hours)
    post = Button("Post the quiz", action("quiz.post", quiz.id, hours), "primary")
    text = "That holds the answer, so only you see this. The quiz itself gives nothing away."
    return Reply(text, rows=((post,),), private=True)


async def _ask_about(request: Request, position: Position, hours: int) -> None:
    check_analysable(position)
    if not position.dice and (reason := position.why_no_double()):
        raise InputError(f"There are no dice to play, and no cube to turn: {reason}.")
    await request.conversation.progress()
    engine, user_id = request.services.engine, request.user_id
    if position.dice:
        question = from_plays(position, await engine.plays(user_id, position, None))
    else:
        question = from_cube(position, await engine.cube(user_id, position))
    await _post_new(request, question, hours)


async def _post_new(request: Request, question: Question, hours: int) -> None:
    await _post_draft(request, (await store.create(request, question, hours)).id, str(hours))


async def _post_draft(request: Request, key: str, hours: str) -> None:
    """A quiz counts as posted before it is, so that a failure afterwards cannot cost its reveal."""
    database = request.services.database
    if not await store.claim_draft(database, key, request.services.now() + int(hours) * 3600):
        raise RefusalError("That quiz is posted already, or has expired.")
    try:
        reply = await to_thread(open_reply, await store.load(database, key))
        message_id = await request.conversation.show(reply)
    except BaseException:  # also a shutdown
        await store.note_message(database, key, None)  # it is a draft again
        raise
    await store.note_message(database, key, message_id or 0)


async def _from_button(request: Request, packed: str) -> None:
    await _ask_about(request, unpack(packed)[0], DEFAULT_HOURS)


async def _form(_: Request, hours: str) -> Form:
    fields = (
        Field(
            "analysis", "Analysis", "", "The whole export, with its ID", "paragraph", required=True
        ),
        Field("note", "Note", "", "Shown with the answer", "paragraph"),
    )
    return Form("Quiz from an analysis", action("quiz.pasted", hours), fields)


async def _pasted(request: Request, hours: str) -> None:
    pasted = await to_thread(read_analysis, request.fields["analysis"])
    await _post_new(request, from_pasted(pasted, request.fields.get("note", "")), int(hours))


async def _find(request: Request, hours: str) -> None:
    await request.conversation.progress()
    found = await request.services.engine.puzzle(request.user_id, secrets.randbits(32))
    await _post_new(request, from_plays(*found), int(hours))


async def _vote(request: Request, key: str, choice: str) -> Reply | None:
    quiz = await store.vote(request, key, int(choice))
    if not quiz.revealed:
        chosen = quiz.question.choices[int(choice)]
        return aside(f"You voted for `{chosen}`. Press another to change it.")
    await _show_answer(request, quiz)
    return None


async def _reveal(request: Request, key: str) -> None:
    database, now = request.services.database, request.services.now()
    quiz = await store.load(database, key)
    if not quiz.revealed and now < quiz.closes_at and request.user_id != quiz.author_id:
        author = person(quiz.author_id, quiz.author_name)
        raise RefusalError(f"Only {author} can reveal this quiz before its time.")
    await _show_answer(request, await store.reveal(database, key, now))


async def _show_answer(request: Request, quiz: Quiz) -> None:
    """If this fails, the chores post the answer."""
    await request.conversation.show(await to_thread(revealed_reply, quiz))
    await store.note_announced(request.services.database, quiz.id)


CONTROLS: dict[str, Control] = {
    "quiz": _from_button,
    "quiz.form": _form,
    "quiz.pasted": _pasted,
    "quiz.find": _find,
    "quiz.post": _post_draft,
    "quiz.vote": _vote,
    "quiz.reveal": _reveal,
}
