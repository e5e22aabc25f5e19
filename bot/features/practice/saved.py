"""A person's saved positions: adding and removing them, their totals, and their export."""

from asyncio import to_thread
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.feature import Handlers
from bot.chat.request import Request, begin_progress, exact_view
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.replies import RESUME, Button, Field, File, Form, Reply, private_reply, private_update
from bot.features.analysis.going_on import SaveForPractice
from bot.features.boards.screenshot_replies import Asked, ConfirmPractice
from bot.features.boards.screenshots import confirm
from bot.features.kinds.questions import Asker, Card
from bot.features.kinds.registry import KINDS, Given, Kind, question_on
from bot.features.practice import store
from bot.features.practice.anki import CARDS_A_FILE, deck_file
from bot.features.practice.replies import (
    AddForm,
    Export,
    NextCard,
    OpenAddForm,
    RemoveCard,
    ResumeAdding,
    ShowTotals,
    mistakes_card,
    totals_reply,
)
from bot.features.practice.store import Entry
from bot.features.quiz.adding import Piece, add_each, held_pieces, read_pieces
from bot.features.replay import store as replay_store
from bot.features.replay.replies import SaveMistakes
from bot.features.replay.viewer import NOT_STORED, stored_findings, stored_scenes
from bot.workers.batches import progress_bar, run_batches
from bot.workers.job import Job
from bot.workers.pool import ConcurrencyLimit
from games.backgammon.files.saved import SavedPosition
from games.backgammon.position import Position
from games.collection import split_positions
from games.counts import counted
from games.errors import InputError

handlers = Handlers()

_EXPORTS = ConcurrencyLimit("exports", per_person=1, in_all=3)
_DECK = Job(deck_file, seconds=60)


@handlers.control
async def show_totals(request: Request, pressed: ShowTotals) -> Reply:
    """Show the totals in a new message, so that the card stays."""
    is_saved = await store.is_waiting(request, pressed.key)
    totals = await store.totals_by_topic(request)
    return totals_reply(totals, pressed.topic, pressed.key if is_saved else None)


@handlers.control
async def remove_card(request: Request, pressed: RemoveCard) -> Reply:
    """Take the position out, and show the totals."""
    await store.drop(request, pressed.key)
    return await _totals_after(request, None, ["I removed the position."])


async def _totals_after(request: Request, topic: str | None, news: Sequence[str]) -> Reply:
    totals = await store.totals_by_topic(request)
    return replace(totals_reply(totals, topic, None, news), replaces=True)


@handlers.control
async def open_add_form(_: Request, __: OpenAddForm) -> Form:
    """Open the form for pasted positions, or a file of them."""
    fields = (
        Field(
            "positions",
            "Positions",
            "",
            "One ID or FEN on each line, or whole analyses",
            "paragraph",
        ),
        Field(
            "file",
            "Or a file",
            hint="A screenshot, or an .xgp, .sgf, .pdn or text file",
            kind="file",
        ),
    )
    return Form("Add to your practice", AddForm(), fields)


@handlers.control
async def add_pasted(request: Request, _: AddForm) -> Reply:
    """Add the positions in the form's file and in its text. Raises `InputError` if it has none."""
    text = request.fields.get("positions", "").strip()
    typed = await to_thread(split_positions, text) if text else []
    in_file = await read_pieces(request, None, request.uploads.get("file"), Asked("practice"))
    if isinstance(in_file, Reply):
        if typed:
            await request.conversation.show(await add_all(request, typed, None))
        return in_file
    if not (pieces := [*in_file, *typed]):
        raise InputError("The form is empty. Paste a position, or choose a file.")
    return await add_all(request, pieces, None)


@handlers.control
async def add_confirmed(request: Request, used: ConfirmPractice) -> Form | None:
    """Add a screenshot's position. Raises `InputError` if it holds no decision."""

    async def answer(position: Position, asked: Asked) -> Reply:
        return await add_all(request, [SavedPosition(position)], asked.game)

    return await confirm(request, used, answer)


@handlers.control
async def resume_adding(request: Request, pressed: ResumeAdding) -> Reply:
    """Add the positions that were left. Raises `RefusalError` if they are no longer held."""
    pieces, topic = await held_pieces(request, pressed.key)
    return await add_all(request, pieces, topic or None)


async def add_all(request: Request, pieces: Sequence[Piece], topic: str | None) -> Reply:
    """Add positions, which must be of the game that `topic` names, and show the totals."""
    known = 0

    async def add(piece: Piece) -> None:
        nonlocal known
        known += not await _add(request, piece, KINDS.get(topic or ""))

    news = await add_each(request, pieces, add, ResumeAdding, topic or "")
    if known:
        news[0] += f" You had {known} of them already."
    return await _totals_after(request, topic, news)


async def _add(request: Request, given: Given, kind: Kind | None = None) -> bool:
    """Save a position, and tell whether it is new. Raises `InputError` if it has no question."""
    asker = Asker(
        request.services.engine, request.user_id, request.conversation.think, wants_one_answer=False
    )
    question = await question_on(asker, given, kind)
    return await store.add(request, Card.on(question))


@handlers.control
async def save_position(request: Request, pressed: SaveForPractice) -> Reply:
    """Save an analysis's position. Raises `InputError` if it holds no decision."""
    is_new = await _add(request, KINDS[pressed.kind].unpack(pressed.packed))
    saved = "Saved the position" if is_new else "You have already saved this position"
    return _saved_reply(saved, pressed.kind)


def _saved_reply(saved: str, kind: str) -> Reply:
    text = f"{saved}. `/practice` repeats each position until you know it."
    return private_reply(text, Button("Start", NextCard(kind), "primary"))


@handlers.control
async def export(request: Request, pressed: Export) -> None:
    """Send the waiting positions as Anki decks. Raises `RefusalError` if there are none."""
    with _EXPORTS.counting(request.user_id):
        await begin_progress(request)
        unmade = deque(entry for entry in await store.waiting(request) if not entry.card)
        count = len(unmade)

        async def make(entry: Entry) -> None:
            await make_card(request, entry)

        async def report() -> None:
            bar = progress_bar("Setting up the positions", 1 - len(unmade) / count)
            await request.conversation.progress(bar, pressed)

        await run_batches(unmade, make, report=report)
        if unmade:
            text = (
                f"I have not finished. I still have to set up {counted(len(unmade), 'position')}."
            )
            await request.conversation.show(private_update(text, Button(RESUME, pressed)))
            return
        cards = {entry.position: entry.card for entry in await store.waiting(request)}
        await _send_decks(request, list(filter(None, cards.values())))


async def _send_decks(request: Request, cards: Sequence[str]) -> None:
    if not cards:
        raise RefusalError("You have no saved positions to export.")
    view = await exact_view(request, "picture")
    parts = [cards[at : at + CARDS_A_FILE] for at in range(0, len(cards), CARDS_A_FILE)]
    for number, part in enumerate(parts, 1):
        content = await request.services.file_pool.run(_DECK(part, view), request.user_id)
        name = "boardbot.apkg"
        text = f"Open this file with Anki. It has {counted(len(part), 'card')}."
        if len(parts) > 1:
            name, text = f"boardbot-{number}.apkg", f"File {number} of {len(parts)}. {text}"
        reply = Reply(text, (File(name, content),), private=True, replaces=number == 1)
        await request.conversation.show(reply)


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
    return _saved_reply(f"{saved} by {escape(found.players[pressed.seat])}", scenes[0].kind)


async def make_card(request: Request, entry: Entry) -> Entry | None:
    """Make and store a saved mistake's card. One that cannot have a card is deleted."""
    assert entry.mistake
    engine, kind = request.services.engine, KINDS[entry.kind]
    files = Card.load(entry.files_card) if entry.files_card else None
    try:
        card = await mistakes_card(engine, request.user_id, kind, entry.mistake, files)
    except InputError:  # one of XG's, saved without its verdict, that our engine cannot rate
        await store.drop(request, entry.id)
        return None
    return await store.keep_card(request, entry.id, card)
