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
from bot.features.kinds.registry import GAME_CHOICES, GAME_HELP, KINDS
from bot.features.practice import store
from bot.features.practice.replies import (
    AnswerCard,
    Card,
    NextCard,
    card_reply,
    files_card,
    found_card,
    mistakes_card,
    verdict_reply,
)
from bot.features.practice.store import Entry
from bot.features.replay import store as replay_store
from bot.features.replay.replies import SaveMistakes
from bot.features.replay.viewer import NOT_STORED, stored_findings, stored_scenes
from games.counts import counted
from games.errors import InputError

handlers = Handlers()


_FOUND = "I found this position. To practise your own mistakes, press Practice under a review."


@handlers.command("practice", private=True)
@app_commands.describe(game=GAME_HELP)
@app_commands.choices(game=GAME_CHOICES)
async def practice(request: Request, game: str | None = None) -> Reply:
    """Practise in private, on your own mistakes or on positions that I find"""
    return await start(request, game)


async def start(request: Request, kind: str | None) -> Reply:
    """A card that is due, or else a found position. Raises as `Engine.run` does."""
    entry, due = await store.first_due(request, kind)
    if entry is None:
        entry, origin = await _find(request, kind), _FOUND
    else:
        came = "A mistake that you saved" if entry.mistake else "You missed this before"
        origin = f"{came} · {due} due now"
    try:
        entry = entry if entry.card else await _work_out(request, entry)
    except InputError:  # one of XG's, saved without its verdict, that our engine cannot rate
        await store.drop(request, entry.id)
        return await start(request, kind)
    card = _card(entry)
    choices = tuple(
        Button(label, AnswerCard(entry.id, entry.answers, index, kind), "primary")
        for index, label in enumerate(card.question.choices)
    )
    view = await command_view(request, None, "picture")
    return _in_place(await to_thread(card_reply, card, origin, view, (choices,)))


@handlers.control
async def next_card(request: Request, pressed: NextCard) -> Reply:
    """The same, in place of the pressed message."""
    return await start(request, pressed.kind)


@handlers.control
async def answer(request: Request, pressed: AnswerCard) -> Reply:
    """The verdict, which needs no engine. Raises `RefusalError` if the card is gone."""
    card = _card(await store.load(request, pressed.key))
    is_right = pressed.choice in card.question.right
    entry = await store.note_answer(request, pressed.key, pressed.answers, is_right=is_right)
    if entry.due_at:
        outlook = f"It comes back <t:{entry.due_at}:R>."
    else:
        outlook = "You have learned this one, so it will not come back." * (entry.streak > 1)
    onward = Button("Next", NextCard(pressed.kind), "primary")
    view = await command_view(request, None, "picture")
    return _in_place(await to_thread(verdict_reply, card, pressed.choice, outlook, view, onward))


@handlers.control
async def save_mistakes(request: Request, pressed: SaveMistakes) -> Reply:
    """Raises `RefusalError` if the review is gone, or the presser has too many positions."""
    database = request.services.database
    replay = await replay_store.load(database, pressed.key)
    found = await stored_findings(database, replay, pressed.game)
    if not (own := found.of(pressed.seat)):
        raise RefusalError(NOT_STORED)
    scenes = await stored_scenes(database, replay, own)
    pairs = zip(own, scenes, strict=True)
    mistakes = [(scene, files_card(finding, scene, found.credit)) for finding, scene in pairs]
    new = await store.save_mistakes(request, mistakes)
    saved = f"Saved {counted(new, 'mistake')}" if new else "You have already saved all mistakes"
    text = (
        f"{saved} by {escape(found.players[pressed.seat])}. `/practice` asks you each one, and "
        "again at growing intervals until you know it."
    )
    begin = Button("Start", NextCard(scenes[0].kind), "primary")
    return Reply(text, rows=((begin,),), private=True)


async def _find(request: Request, name: str | None) -> Entry:
    kind = KINDS[name or await store.last_kind(request) or "backgammon"]
    await _say(request, "Finding a position…")
    card = await found_card(request.services.engine, request.user_id, kind)
    return await store.keep_found(request, kind.name, card.dump())


async def _work_out(request: Request, entry: Entry) -> Entry:
    assert entry.mistake
    await _say(request, "Setting up the position…")
    engine, kind = request.services.engine, KINDS[entry.kind]
    files = Card.load(entry.files_card) if entry.files_card else None
    card = await mistakes_card(engine, request.user_id, kind, entry.mistake, files)
    return await store.keep_card(request, entry.id, card.dump())


async def _say(request: Request, text: str) -> None:
    """A notice after a press would be a second message, so the pressed one says it."""
    if request.pressed:
        await request.conversation.show(_in_place(Reply(text)))
    else:
        await request.conversation.progress()


def _card(entry: Entry) -> Card:
    if not entry.card:  # it was learned, and then saved anew
        raise RefusalError(store.GONE)
    return Card.load(entry.card)


def _in_place(reply: Reply) -> Reply:
    return replace(reply, private=True, replaces=True)


_HELP = Topic(
    "practice",
    "Practice",
    "Train in private",
    (Usage("practice", "Get a position, choose a move and see its cost", ("game:checkers",)),),
    note="Press Practice under a review to save mistakes. What you miss comes back later.",
)


FEATURE = Feature(
    name="practice",
    handlers=(handlers,),
    topics=(_HELP,),
    personal=store.PERSONAL,
    expiry=store.EXPIRY,
)
