"""A person's practice cards in the database."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Delete,
    Integer,
    Table,
    Text,
    delete,
    func,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.features.kinds.recording import Scene
from bot.features.practice.replies import AnswerCard
from bot.storage.schema import DAY, Personal, after_days, key_for, metadata, new_key

KEPT_DAYS = 180
MOST_CARDS = 1000  # that are to come back
_MOST_SPARE = 20  # that are not, and stay only for their buttons
_WAITS = (10 * 60, DAY, 3 * DAY, 7 * DAY, 21 * DAY)  # by right answers in a row, until learned
GONE = "That position is no longer stored. Run `/practice` for another."


cards = Table(
    "practice_cards",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("mistake", Text),  # the position and the move made; empty for a found position
    Column("card", Text),  # empty until a saved mistake first comes up
    Column("due_at", BigInteger),  # empty if it is not to come back
    Column("streak", Integer, nullable=False),
    Column("answers", Integer, nullable=False),
    Column("used_at", BigInteger, nullable=False, index=True),
    Column("files_card", Text),  # the verdict of a file's own analysis, until `card` is made
    Column("choice", Integer),  # the last answer that counted
)


def _done_with(now: int) -> Delete:
    return delete(cards).where(cards.c.due_at.is_(None), cards.c.used_at < now - DAY)


PERSONAL = (
    Personal(
        "practice position",
        f"the position and its next date, until you learn it or do not use it for {KEPT_DAYS} days",
        cards.c.user_id,
    ),
)
EXPIRY = (after_days(KEPT_DAYS, cards.c.used_at), _done_with)


@dataclass(frozen=True)
class Entry:
    """A row of `cards`, whose columns are explained there."""

    id: str
    kind: str
    mistake: str | None = None
    card: str | None = None
    due_at: int | None = None
    streak: int = 0
    answers: int = 0
    files_card: str | None = None
    choice: int | None = None


_ENTRIES = select(*(cards.c[name] for name in Entry.__annotations__))


async def save_mistakes(request: Request, scenes: Sequence[Scene]) -> int:
    """Save mistakes, due at once and in this order. Returns how many of them are new.

    Raises `RefusalError` if the person would have too many.
    """
    database, now = request.database, request.services.now()
    async with database.begin(owner=request.user_id) as connection:
        waiting = set(await connection.scalars(select(cards.c.id).where(_waiting(request))))
        by_key = {key_for(scene.packed): scene for scene in scenes}
        new = [(key, scene) for key, scene in by_key.items() if key not in waiting]
        if len(waiting) + len(new) > MOST_CARDS:
            raise RefusalError(
                f"You have {len(waiting):,} positions to practise, and the limit is "
                f"{MOST_CARDS:,}. Learn some in `/practice` to make room."
            )
        for due_at, (key, scene) in enumerate(new, now - len(new)):
            files = scene.files_card.dump() if scene.files_card else None
            entry = Entry(key, scene.kind, scene.packed, due_at=due_at, files_card=files)
            await _write(connection, request, entry)
    return len(new)


async def first_due(request: Request, kind: str | None) -> tuple[Entry | None, int]:
    """Find the card that has waited longest, of one game or of any, and count those due."""
    due = _waiting(request) & (cards.c.due_at <= request.services.now())
    if kind:
        due &= cards.c.kind == kind
    async with request.database.read() as connection:
        row = (
            await connection.execute(_ENTRIES.where(due).order_by(cards.c.due_at).limit(1))
        ).first()
        return Entry(*row) if row else None, await _count(connection, due)


async def last_kind(request: Request) -> str | None:
    """Find the game of the card that was used last."""
    own = select(cards.c.kind).filter_by(user_id=request.user_id)
    kind: str | None = await request.database.scalar(own.order_by(cards.c.used_at.desc()).limit(1))
    return kind


async def keep_found(request: Request, kind: str, card: str) -> Entry:
    """Store a found position. It comes back only if the answer is wrong."""
    entry, own = Entry(new_key(), kind, card=card), cards.c.user_id == request.user_id
    spare = select(cards.c.id).where(own, cards.c.due_at.is_(None))
    oldest = spare.order_by(cards.c.used_at.desc()).offset(_MOST_SPARE - 1)
    async with request.database.begin(owner=request.user_id) as connection:
        await connection.execute(delete(cards).where(own, cards.c.id.in_(oldest)))
        await _write(connection, request, entry)
    return entry


async def keep_card(request: Request, key: str, card: str) -> Entry:
    """Store the card for a saved mistake, unless it has one. Raises as `load` does."""
    row = update(cards).filter_by(user_id=request.user_id, id=key, card=None)
    async with request.database.begin(owner=request.user_id) as connection:
        await connection.execute(row.values(card=card, files_card=None))
        return await _load(connection, request, key)


async def drop(request: Request, key: str) -> None:
    """Delete one card."""
    await request.database.write(
        delete(cards).filter_by(user_id=request.user_id, id=key), owner=request.user_id
    )


async def load(request: Request, key: str) -> Entry:
    """Load a card. Raises `RefusalError` if it is gone."""
    async with request.database.read() as connection:
        return await _load(connection, request, key)


async def note_answer(request: Request, pressed: AnswerCard, *, is_right: bool) -> Entry:
    """Store an answer, unless another press came first. Raises as `load` does."""
    async with request.database.begin(owner=request.user_id) as connection:
        entry = await _load(connection, request, pressed.key)
        if entry.answers != pressed.answers:
            return entry
        streak = entry.streak + 1 if is_right else 0
        wait = _WAITS[streak] if streak < len(_WAITS) else None
        is_new = entry.due_at is None
        if is_new and (is_right or await _count(connection, _waiting(request)) >= MOST_CARDS):
            wait = None
        due_at = wait and request.services.now() + wait
        answers = entry.answers + 1
        entry = replace(entry, due_at=due_at, streak=streak, answers=answers, choice=pressed.choice)
        await _write(connection, request, entry)
    return entry


def _waiting(request: Request) -> ColumnElement[bool]:
    return (cards.c.user_id == request.user_id) & cards.c.due_at.is_not(None)


async def _count(connection: AsyncConnection, which: ColumnElement[bool]) -> int:
    return (await connection.execute(select(func.count()).where(which))).scalar_one()


async def _load(connection: AsyncConnection, request: Request, key: str) -> Entry:
    row = (await connection.execute(_ENTRIES.filter_by(user_id=request.user_id, id=key))).first()
    if row is None:
        raise RefusalError(GONE)
    return Entry(*row)


async def _write(connection: AsyncConnection, request: Request, entry: Entry) -> None:
    own = {"user_id": request.user_id, "used_at": request.services.now()}
    await connection.execute(request.database.upsert(cards), vars(entry) | own)
