"""`/quiz` and its controls."""

from asyncio import to_thread

from discord import app_commands

from bot.chat.feature import Attached, Feature, Handlers
from bot.chat.request import Request, Upload
from bot.core.errors import RefusalError
from bot.core.markdown import person
from bot.core.replies import Button, Field, Form, Reply, private_reply
from bot.core.topics import Topic, Usage
from bot.features.boards import packing
from bot.features.boards.backgammon import AskChannel
from bot.features.boards.checkers import AskForMove
from bot.features.boards.options import check_one_source, position_in, suggest_games
from bot.features.boards.packing import unpack_backgammon
from bot.features.boards.screenshot_replies import Asked, ConfirmQuiz
from bot.features.boards.screenshots import confirm
from bot.features.kinds.backgammon_questions import from_pasted
from bot.features.kinds.questions import Asker, Question
from bot.features.kinds.registry import DEFAULT_KIND, KINDS, Given, Kind, question_on, read_kind
from bot.features.quiz import store
from bot.features.quiz.replies import (
    CastVote,
    FindPosition,
    OpenPasteForm,
    PasteForm,
    PostDraft,
    Reveal,
    drawn,
    open_reply,
    post_answer,
    revealed_reply,
    show_count,
)
from bot.features.quiz.store import Quiz
from games.backgammon.pasted import contains_analysis, read_analysis
from games.backgammon.position import Position
from games.backgammon.words import describe
from games.checkers.pasted import contains_solution
from games.errors import InputError, quote
from games.names import ALL_NAMES

handlers = Handlers()
handlers.timer(store.ANSWER_TIMER)(post_answer)  # the daily position runs it too
handlers.timer(store.COUNT_TIMER)(show_count)


DEFAULT_HOURS = 24
MAX_HOURS = 30 * 24
_HOLDS_THE_ANSWER = (
    "What you sent contains the answer, so only you see this. The quiz will not show it."
)
_READY = "That file has a checkers position, and I have found its answer."


def starts_privately(position: str | None) -> bool:
    """Tell whether the option has the answer, which a public reply would show to everyone."""
    return not position or contains_analysis(position) or contains_solution(position)


@handlers.command(
    "quiz", private=lambda given: bool(given["file"]) or starts_privately(given["position"])
)
@app_commands.describe(
    position="An XGID, GNU ID, link or FEN. Leave it out to paste an analysis or let me find one",
    hours="How many hours people can vote. The default is 24",
    file="A screenshot, .xgp, .sgf or text export. A file's analysis and comment stay secret",
    game=ALL_NAMES,
)
@app_commands.autocomplete(game=suggest_games)
async def start_quiz(
    request: Request,
    position: str | None = None,
    hours: int = DEFAULT_HOURS,
    file: Attached | None = None,
    game: str | None = None,
) -> Reply | None:
    """Ask the channel: what's your play?

    Raises `InputError` for an option that gives nothing to ask.
    """
    kind = read_kind(game)
    if not 1 <= hours <= MAX_HOURS:
        raise InputError(f"`hours` is {quote(hours)}, but it must be from 1 to {MAX_HOURS}.")
    check_one_source(position, file)
    if file:
        return await _draft_from_file(request, file, hours, kind)
    if not position:
        return _offer(hours, kind or DEFAULT_KIND)
    question = await _question(request, position, kind)
    if starts_privately(position):
        return await _draft(request, question, hours, _HOLDS_THE_ANSWER)
    await _post_new(request, question, hours)
    return None


async def _question(request: Request, given: Given, kind: Kind | None = None) -> Question:
    asker = Asker(request.services.engine, request.user_id, request.conversation.think)
    return await question_on(asker, given, kind)


def _offer(hours: int, kind: Kind) -> Reply:
    paste = [Button("Paste an analysis", OpenPasteForm(hours), "primary")]
    find = Button(
        "Find a position",
        FindPosition(hours, None if kind is DEFAULT_KIND else kind.name),
        "primary",
    )
    return Reply(kind.quiz_hint, rows=((*paste * kind.takes_pasted_analysis, find),), private=True)


async def _draft_from_file(request: Request, file: Upload, hours: int, kind: Kind | None) -> Reply:
    asked = Asked("quiz", kind.name if kind else None, hours=hours)
    if isinstance(saved := await position_in(request, file, asked), Reply):
        return saved
    question = await _question(request, saved, kind)
    if isinstance(saved, str):
        return await _draft(request, question, hours, _READY)
    if question.is_from_file:
        text = _HOLDS_THE_ANSWER
    else:
        text = "That file has no analysis that I can use, so I worked out the answer myself."
    if saved.comment:
        text += " I will show the file's comment with the answer."
    return await _draft(request, question, hours, f"{text}\n{describe(saved.position)}")


async def _draft(request: Request, question: Question, hours: int, text: str) -> Reply:
    quiz = await store.create(request, question, hours)
    post = Button("Post the quiz", PostDraft(quiz.id, hours), "primary")
    return Reply(text, rows=((post,),), private=True)


async def _post_new(request: Request, question: Question, hours: int) -> None:
    await _post(request, (await store.create(request, question, hours)).id, hours)


async def _post(request: Request, key: str, hours: int) -> None:
    """Post a draft. It counts as posted first, so that a later failure cannot cost its reveal."""
    database = request.database
    if not await store.claim_draft(request, key, request.services.now() + hours * 3600):
        raise RefusalError("That quiz is already posted, or it has expired.")
    try:
        quiz = await store.load(database, key)
        reply = await drawn(request.services, open_reply, quiz)
        message_id = await request.conversation.show(reply)
    except BaseException:  # also a shutdown
        await store.note_message(database, key, None)  # it is a draft again
        raise
    await store.note_message(database, key, message_id or 0)
    if request.why_no_posts:
        warning = f"⚠ I cannot post the answer here when the vote ends. {request.why_no_posts}"
        await request.conversation.show(private_reply(f"{warning} **Reveal** still works."))


@handlers.control
async def post_draft(request: Request, pressed: PostDraft) -> None:
    """Post a draft and start its hours. Raises `RefusalError` if it is posted already, or gone."""
    await _post(request, pressed.key, pressed.hours)


@handlers.control
async def post_confirmed(request: Request, used: ConfirmQuiz) -> Form | None:
    """Post a quiz on a screenshot. Raises `InputError` if it holds no decision."""

    async def answer(position: Position, asked: Asked) -> None:
        await _post_new(request, await _question(request, position), asked.hours)

    return await confirm(request, used, answer)


@handlers.control
async def ask_channel(request: Request, pressed: AskChannel) -> None:
    """Post a quiz on a position of a replay. Raises `InputError` if it holds no decision."""
    question = await _question(request, unpack_backgammon(pressed.packed)[0])
    await _post_new(request, question, DEFAULT_HOURS)


@handlers.control
async def ask_for_move(request: Request, pressed: AskForMove) -> None:
    """Post a quiz on a checkers position. Raises `InputError` unless one move is provably best."""
    question = await _question(request, packing.unpack_checkers(pressed.packed)[0])
    await _post_new(request, question, DEFAULT_HOURS)


@handlers.control
async def open_paste_form(_: Request, pressed: OpenPasteForm) -> Form:
    """Open the form for an analysis, which nobody else can read."""
    fields = (
        Field(
            "analysis", "Analysis", "", "The whole export, with its ID", "paragraph", required=True
        ),
        Field("note", "Note", "", "Shown with the answer", "paragraph"),
    )
    return Form("Quiz from an analysis", PasteForm(pressed.hours), fields)


@handlers.control
async def post_pasted(request: Request, sent: PasteForm) -> None:
    """Post a quiz on the form's analysis. Raises `InputError` if that cannot be read."""
    pasted = await to_thread(read_analysis, request.fields["analysis"])
    await _post_new(request, from_pasted(pasted, request.fields.get("note", "")), sent.hours)


@handlers.control
async def find_position(request: Request, pressed: FindPosition) -> None:
    """Post a quiz on a position from the engine's self-play."""
    kind = KINDS[pressed.kind or DEFAULT_KIND.name]
    await request.conversation.think()
    question = (await kind.find_puzzle(request.services.engine, request.user_id)).question
    await _post_new(request, question, pressed.hours)


@handlers.control
async def vote(request: Request, pressed: CastVote) -> Reply | None:
    """Confirm a vote privately. Once the time is up, the press reveals the answer instead."""
    quiz = await store.vote(request, pressed.key, pressed.choice)
    if not quiz.revealed:
        chosen = quiz.question.choices[pressed.choice]
        return private_reply(
            f"You voted for `{chosen}`. You can change your vote until the quiz ends."
        )
    await _show_answer(request, quiz)
    return None


@handlers.control
async def reveal(request: Request, pressed: Reveal) -> None:
    """Show the answer. Before its time, raises `RefusalError` for anybody but the author."""
    database, now = request.database, request.services.now()
    quiz = await store.load(database, pressed.key)
    if not quiz.revealed and now < quiz.closes_at and request.user_id != quiz.author_id:
        author = person(quiz.author_id, quiz.author_name)
        raise RefusalError(f"Only {author} can reveal this quiz before the vote ends.")
    await _show_answer(request, await store.reveal(database, pressed.key, now))


async def _show_answer(request: Request, quiz: Quiz) -> None:
    """Show the answer in the quiz's place. If this fails, its timer posts it."""
    await request.conversation.show(await drawn(request.services, revealed_reply, quiz))
    await store.note_announced(request.database, quiz.id)


_HELP = Topic(
    "quiz",
    "Quizzes",
    "Ask the channel",
    (
        Usage(
            "quiz",
            "Ask the channel what it would play",
            ("position:4HPwATDgc/ABMA:cInlAAAAAAAE hours:2", "game:russian"),
        ),
    ),
    note="You can also attach a `file` or a screenshot. Without a position, you can paste an "
    "analysis, or I find a position for you.",
)


FEATURE = Feature(
    name="quiz",
    handlers=(handlers,),
    topics=(_HELP,),
    personal=store.PERSONAL,
    expiry=store.EXPIRY,
)
