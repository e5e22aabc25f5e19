"""`/practice` and its controls. Every message is private."""

from asyncio import to_thread
from dataclasses import replace

from discord import app_commands

from bot.chat.feature import Feature, Handlers
from bot.chat.request import Request, command_view
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.replies import Button, Reply
from bot.core.topics import Topic, Usage
from bot.features.boards.options import suggest_games
from bot.features.kinds.questions import Card
from bot.features.kinds.registry import DEFAULT_KIND, KINDS
from bot.features.practice import store
from bot.features.practice.replies import (
    AnswerCard,
    NextCard,
    card_reply,
    mistakes_card,
    verdict_reply,
)
from bot.features.practice.store import Entry
from bot.features.replay import store as replay_store
from bot.features.replay.replies import SaveMistakes
from bot.features.replay.viewer import NOT_STORED, stored_findings, stored_scenes
from games.counts import counted
from games.errors import InputError
from games.names import ALL_NAMES, read_game

handlers = Handlers()


_FOUND = "I found this position for you."


@handlers.command("practice", private=True)
@app_commands.describe(game=ALL_NAMES)
@app_commands.autocomplete(game=suggest_games)
async def practice(request: Request, game: str | None = None) -> Reply:
    """Practise in private, on your own mistakes or on positions that I find"""
    return await _ask_next(request, game and read_game(game))


async def _ask_next(request: Request, kind: str | None) -> Reply:
    """Show a card that is due, or else a found position. Raises as `Engine.run` does."""
    entry, due = await store.first_due(request, kind)
    if entry is None:
        entry, origin = await _find(request, kind), _FOUND
    else:
        came = "You saved this mistake." if entry.mistake else "You missed this before."
        origin = f"{came} You have {counted(due, 'position')} to practise now."
    try:
        entry = entry if entry.card else await _make_card(request, entry, kind)
    except InputError:  # one of XG's, saved without its verdict, that our engine cannot rate
        await store.drop(request, entry.id)
        return await _ask_next(request, kind)
    card = _card(entry)
    choices = tuple(
        Button(label, AnswerCard(entry.id, entry.answers, index, kind), "primary")
        for index, label in enumerate(card.question.choices)
    )
    view = await command_view(request, None, "picture")
    return _in_place(await to_thread(card_reply, card, origin, view, (choices,)))


@handlers.control
async def next_card(request: Request, pressed: NextCard) -> Reply:
    """Show the next card in place of the pressed message."""
    return await _ask_next(request, pressed.kind)


@handlers.control
async def answer_card(request: Request, pressed: AnswerCard) -> Reply:
    """Show the verdict on the stored answer. Raises `RefusalError` if the card is gone."""
    card = _card(await store.load(request, pressed.key))
    is_right = pressed.choice in card.question.right
    entry = await store.note_answer(request, pressed, is_right=is_right)
    if entry.choice is None:  # it was learned, and then saved anew
        raise RefusalError(store.GONE)
    if entry.due_at:
        outlook = f"I will ask you this again <t:{entry.due_at}:R>."
    else:
        outlook = "You have learned this position, so it will not come back." * (entry.streak > 1)
    if entry.choice != pressed.choice:
        outlook = f"Only your first answer counts. {outlook}"
    onward = Button("Next", NextCard(pressed.kind), "primary")
    view = await command_view(request, None, "picture")
    return _in_place(await to_thread(verdict_reply, card, entry.choice, outlook, view, onward))


@handlers.control
async def save_mistakes(request: Request, pressed: SaveMistakes) -> Reply:
    """Save a player's mistakes. Raises `RefusalError` if they are gone, or too many."""
    database = request.database
    replay = await replay_store.load(database, pressed.key)
    found = await stored_findings(database, replay, pressed.game)
    if not (own := found.of(pressed.seat)):
        raise RefusalError(NOT_STORED)
    scenes = await stored_scenes(database, replay, own)
    new = await store.save_mistakes(request, scenes)
    saved = f"Saved {counted(new, 'mistake')}" if new else "You have already saved all mistakes"
    text = (
        f"{saved} by {escape(found.players[pressed.seat])}. `/practice` repeats each position "
        "until you know it."
    )
    begin = Button("Start", NextCard(scenes[0].kind), "primary")
    return Reply(text, rows=((begin,),), private=True)


async def _find(request: Request, name: str | None) -> Entry:
    kind = KINDS[name or await store.last_kind(request) or DEFAULT_KIND.name]
    await _show_progress(request, "Finding a position…", name)
    card = await kind.find_puzzle(request.services.engine, request.user_id)
    return await store.keep_found(request, kind.name, card.dump())


async def _make_card(request: Request, entry: Entry, name: str | None) -> Entry:
    assert entry.mistake
    await _show_progress(request, "Setting up the position…", name)
    engine, kind = request.services.engine, KINDS[entry.kind]
    files = Card.load(entry.files_card) if entry.files_card else None
    card = await mistakes_card(engine, request.user_id, kind, entry.mistake, files)
    return await store.keep_card(request, entry.id, card.dump())


async def _show_progress(request: Request, text: str, kind: str | None) -> None:
    """Use the pressed message, since a notice after a press would be a second one."""
    if request.pressed:
        await request.conversation.progress(text, NextCard(kind))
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
    (Usage("practice", "Get a position, choose a move and see its cost", ("game:checkers",)),),
    note="Press Practice under a review to save your mistakes. If your answer is wrong, I ask "
    "you again later.",
)


FEATURE = Feature(
    name="practice",
    handlers=(handlers,),
    topics=(_HELP,),
    personal=store.PERSONAL,
    expiry=store.EXPIRY,
)
