"""`/practice` and its controls. Every message is private."""

from asyncio import to_thread
from dataclasses import replace

from discord import app_commands

from bot.chat.feature import Attached, Feature, Handlers
from bot.chat.request import Request, command_view
from bot.core.errors import RefusalError
from bot.core.replies import MAX_BUTTONS, Button, Reply
from bot.core.topics import Topic, Usage
from bot.features.boards.options import check_one_source, suggest_games
from bot.features.boards.screenshot_replies import Asked
from bot.features.kinds.questions import Card
from bot.features.kinds.registry import DEFAULT_KIND, step_of
from bot.features.practice import saved, store
from bot.features.practice.replies import (
    Answer,
    AnswerCard,
    NextCard,
    PlayOn,
    ShowTotals,
    card_reply,
    found_card,
    read_topic,
    step_reply,
    verdict_reply,
)
from bot.features.practice.store import Entry
from bot.features.quiz.adding import read_pieces
from games.counts import counted
from games.names import ALL_NAMES

handlers = Handlers()


_FOUND = "I found this position for you."


@handlers.command("practice", private=True)
@app_commands.describe(
    game=ALL_NAMES,
    position="One or more IDs, FENs or analyses, to add to your practice",
    file="A screenshot, an .xgp or .sgf position, or a text or PDN file of up to 100, to add",
    cube="Ask only backgammon's cube decisions",
)
@app_commands.autocomplete(game=suggest_games)
async def practice(
    request: Request,
    game: str | None = None,
    position: str | None = None,
    file: Attached | None = None,
    cube: bool = False,
) -> Reply:
    """Practise in private, on your mistakes, your own positions, or positions that I find"""
    topic = read_topic(game, cube=cube)
    check_one_source(position, file)
    pieces = await read_pieces(request, position, file, Asked("practice", topic))
    if isinstance(pieces, Reply):
        return pieces
    if pieces:
        return await saved.add_all(request, pieces, topic)
    return await _ask_next(request, topic)


async def _ask_next(request: Request, topic: str | None) -> Reply:
    """Show a card that is due, or else a found position. Raises as `Engine.run` does."""
    entry, due = await store.first_due(request, topic)
    if entry is None:
        entry, origin = await _find(request, topic), _FOUND
    else:
        came = "You saved this position." if entry.mistake else "You missed this before."
        origin = f"{came} You have {counted(due, 'position')} to practise now."
    if not entry.card:
        await _show_progress(request, "Setting up the position…", topic)
        if not (made := await saved.make_card(request, entry)):
            return await _ask_next(request, topic)
        entry = made
    card = _card(entry)
    choices = tuple(
        Button(label, AnswerCard(entry.id, entry.answers, index, topic), "primary")
        for index, label in enumerate(card.question.choices)
    )
    buttons = (*choices, Button("More", ShowTotals(entry.id, topic)))
    rows = (buttons[:3], buttons[3:]) if len(buttons) > MAX_BUTTONS else (buttons,)
    view = await command_view(request, None, "picture")
    return _in_place(await to_thread(card_reply, card, origin, view, rows))


@handlers.control
async def next_card(request: Request, pressed: NextCard) -> Reply:
    """Show the next card in place of the pressed message."""
    return await _ask_next(request, pressed.topic)


@handlers.control
async def answer_card(request: Request, pressed: AnswerCard) -> Reply:
    """Take a card's first choice. Raises `RefusalError` if the card is gone."""
    return await _answer(
        request, PlayOn(pressed.key, pressed.answers, pressed.choice, "", pressed.topic)
    )


@handlers.control
async def play_on(request: Request, used: PlayOn) -> Reply:
    """Take a later move of a combination. Raises `RefusalError` if the card is gone."""
    return await _answer(request, replace(used, later=request.chosen or used.later))


async def _answer(request: Request, made: PlayOn) -> Reply:
    """Ask for a combination's next move, or else store the answer and show the stored verdict."""
    entry = await store.load(request, made.key)
    card, view = _card(entry), await command_view(request, None, "picture")
    answer = Answer.to(card, made.choice, None)
    if is_first := entry.answers == made.answers:
        engine = request.services.engine
        step = await step_of(engine, request.user_id, card.question, made.choice, made.later)
        if step and step.moves:
            return _in_place(await to_thread(step_reply, step, view, made))
        answer = Answer.to(card, made.choice, step)
        entry = await store.note_answer(request, entry, made.choice, is_right=answer.is_right)
    if entry.choice is None:  # it was saved anew
        raise RefusalError(store.GONE)
    if entry.due_at:
        outlook = f"I will ask you this again <t:{entry.due_at}:R>."
    else:
        outlook = "You have learned this position, so it will not come back." * (entry.streak > 1)
    stored = Answer(entry.choice, entry.streak > 0)
    if stored != answer._replace(last=None) or (made.later and not is_first):
        answer, outlook = stored, f"Only your first answer counts. {outlook}"
    buttons = (
        Button("Next", NextCard(made.topic), "primary"),
        Button("More", ShowTotals(entry.id, made.topic)),
    )
    return _in_place(await to_thread(verdict_reply, card, answer, outlook, view, *buttons))


async def _find(request: Request, topic: str | None) -> Entry:
    await _show_progress(request, "Finding a position…", topic)
    topic = topic or await store.last_kind(request) or DEFAULT_KIND.name
    card = await found_card(request.services.engine, request.user_id, topic)
    return await store.keep_found(request, card)


async def _show_progress(request: Request, text: str, topic: str | None) -> None:
    """Use the pressed message, since a notice after a press would be a second one."""
    if request.pressed:
        await request.conversation.progress(text, NextCard(topic))
    else:
        await request.conversation.think()


def _card(entry: Entry) -> Card:
    if not entry.card:  # it was learned, and then saved anew
        raise RefusalError(store.GONE)
    return Card.load(entry.card)


def _in_place(reply: Reply) -> Reply:
    return replace(reply, private=True, replaces=True)


_HELP = Topic(
    "practice",
    "Practice",
    "",
    (
        Usage(
            "practice",
            "Get a position, choose a move and see its cost. `position` or `file` adds your own",
            ("game:checkers", "cube:True", "position:4HPwATDgc/ABMA:cInlAAAAAAAE"),
        ),
    ),
    note="Under a review, press your name and Practice to save your mistakes. If your answer is "
    "wrong, I ask you again later. More shows your totals, and exports for Anki.",
)


FEATURE = Feature(
    name="practice",
    handlers=(handlers, saved.handlers),
    topics=(_HELP,),
    personal=store.PERSONAL,
    expiry=store.EXPIRY,
)
