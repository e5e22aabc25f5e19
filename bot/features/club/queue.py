"""A server's queue of positions in the database, each with its answer worked out."""

from typing import NamedTuple

from sqlalchemy import delete, insert

from bot.chat.services import Services
from bot.features.club import days
from bot.features.club.schema import club_queue, queue_in_order
from bot.features.quiz.question import Question
from bot.storage.database import Database
from bot.storage.keys import new_key
from games.collection import MAX_POSITIONS
from games.errors import InputError


class Queued(NamedTuple):
    """`key` stays the same as it moves up."""

    key: str
    question: Question


async def entries(database: Database, guild_id: int) -> list[Queued]:
    """The next to be posted comes first."""
    async with database.read() as connection:
        rows = await connection.execute(queue_in_order(guild_id))
    return [Queued(row.id, Question.load(row.question)) for row in rows]


async def add(services: Services, guild_id: int, question: Question) -> None:
    """At the end. Raises `InputError` if the queue is full, or has that position already."""
    async with services.database.begin(owner=guild_id) as connection:
        rows = (await connection.execute(queue_in_order(guild_id))).all()
        for place, row in enumerate(rows, 1):
            if Question.load(row.question).position == question.position:
                raise InputError(f"That position is in the queue already, as number {place}.")
        check_room(len(rows), 1)
        entry = {"id": new_key(), "guild_id": guild_id, "question": question.dump()}
        order = {"number": rows[-1].number + 1 if rows else 1, "added_at": services.now()}
        await connection.execute(insert(club_queue), entry | order)
        await days.drop_untried(connection, guild_id)


def check_room(queued: int, more: int) -> None:
    """Raises `InputError` unless that many more fit."""
    if queued + more > MAX_POSITIONS:
        raise InputError(
            f"The queue holds up to {MAX_POSITIONS} positions. It has {queued}, and that is "
            f"{more} more. Send fewer, or remove some with `/club queue`."
        )


async def remove(database: Database, guild_id: int, key: str | None) -> None:
    """That entry, or with no key all of them."""
    own = delete(club_queue).filter_by(guild_id=guild_id)
    async with database.begin(owner=guild_id) as connection:
        await connection.execute(own.filter_by(id=key) if key else own)
        await days.drop_untried(connection, guild_id)
