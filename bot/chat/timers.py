"""Work that falls due: one table of timers, and posts that appear exactly once.

A feature calls `schedule` in the transaction that makes the work necessary, and registers a handler
for that kind with `Handlers.timer`. A handler can be cut short at any point and is then run again,
so it starts from what is stored. It gives the time at which to run next, or `None` when it is done.
If it raises, it is tried again later, doubling the wait.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Integer,
    Row,
    Table,
    Text,
    Update,
    and_,
    delete,
    func,
    or_,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.network import DELIVERY_ERRORS, cause
from bot.chat.posting import PostRefusedError, fingerprints
from bot.chat.request import Conversation, Request
from bot.chat.services import Services
from bot.core.errors import RefusalError
from bot.core.replies import Reply, private_reply
from bot.storage.database import DatabaseUnavailableError, upsert
from bot.storage.schema import DAY, Expiry, Personal, after_days, key_for, metadata, new_key
from games.errors import InputError

log = logging.getLogger(__name__)

CLAIM_SECONDS = 60  # after which another process takes over from one that has died
FIRST_WAIT, LONGEST_WAIT = 30, 3600
NOTICE_DAYS = 30
UNKNOWN = 0  # in place of the ID of a message that may have been posted
_RETRY_NOTICE = "notice"
_QUIET_FAILURES = 4  # about eight minutes, after which the owner hears of any failure
_POLL_SECONDS = 0.25
_REPLY_SECONDS = 15 * 60
_NONCE_SECONDS = 120  # for which Discord surely remembers a nonce
_CLAIM = ("claim", "claim_ends_at")
_CANNOT_CHECK = (
    "Discord did not answer, and I cannot check whether it arrived. Give me the View Channel "
    "and Read Message History permissions there."
)

timers = Table(
    "timers",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("owner_id", BigInteger, index=True),  # if empty, the server's managers are told
    Column("due_at", BigInteger, index=True),  # empty while it runs, unless it is set again
    Column("claim", Text),  # new with each run
    Column("claim_ends_at", BigInteger, index=True),
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("is_told", Boolean, nullable=False, server_default="0"),
)

# A row is written before a post is sent, so that after a crash the channel can be searched for it.
posts = Table(
    "posts",
    metadata,
    Column("nonce", Text, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("tried_at", BigInteger, nullable=False, index=True),
    Column("fingerprints", Text, nullable=False),  # with spaces between them
    Column("message_id", BigInteger),  # empty until it is known to have arrived
)

# A row waits for the next command or press of somebody who takes no direct messages.
notices = Table(
    "notices",
    metadata,
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, index=True),  # as `timers.owner_id`
    Column("text", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False, index=True),
)
_READER = func.coalesce(notices.c.user_id, notices.c.guild_id)


async def _disown(connection: AsyncConnection, user_id: int, _: int) -> None:
    await connection.execute(update(timers).filter_by(owner_id=user_id).values(owner_id=None))


PERSONAL = (
    Personal(
        "scheduled post",
        "your ID, so that I can tell you if your post fails",
        timers.c.owner_id,
        before_deleting=_disown,
    ),
    Personal("notice", f"why a post failed, for up to {NOTICE_DAYS} days", notices.c.user_id),
)
EXPIRY: tuple[Expiry, ...] = (
    # Any other timer ends when its handler finds nothing to do.
    lambda now: after_days(730, timers.c.due_at)(now).where(timers.c.failures > 0),
    after_days(120, posts.c.tried_at),
    after_days(NOTICE_DAYS, notices.c.created_at),
)


class _ClaimLostError(Exception):
    """The timer was cancelled, or another process has taken it over."""


@dataclass
class Timer:
    """A single run of a timer, as its handler gets it."""

    services: Services
    kind: str
    key: str
    guild_id: int
    owner_id: int | None
    claim: str
    failures: int
    is_told: bool
    conversation: Conversation | None = None
    """The command that is waiting for this run, if any."""
    _subject: str = ""

    def is_for(self, what: str, channel_id: int) -> None:
        """Name the post that this run works towards, so that its owner hears of a failure."""
        self._subject = f"{what} in <#{channel_id}>"

    async def post(
        self, channel_id: int, reply: Reply, *, what: str, part: str = "", reply_to: int = 0
    ) -> int:
        """Post a message unless an earlier run has, and give its ID.

        `part` tells the posts of one timer apart. Raises `PostRefusedError` or `ConnectionError`.
        """
        self.is_for(what, channel_id)
        services, nonce, since = self.services, self._nonce(part), self.services.now()
        if self.conversation:  # its reply can take the place of a message as old as the command
            since -= _REPLY_SECONDS
        marks, found = fingerprints(reply, reply_to), None
        if (tried := await self._tried(part)) and (found := await self._find(tried)):
            return found
        if tried and found == UNKNOWN and tried.channel_id == channel_id:
            if services.now() - tried.tried_at >= _NONCE_SECONDS:
                raise PostRefusedError(why=_CANNOT_CHECK)
            marks, since = marks | set(tried.fingerprints.split()), tried.tried_at
        row = {"nonce": nonce, "channel_id": channel_id, "tried_at": since, "message_id": None}
        async with services.database.begin() as connection:
            if not (await connection.execute(self._renewal())).rowcount:
                raise _ClaimLostError
            noted = row | {"fingerprints": " ".join(marks)}
            await connection.execute(services.database.upsert(posts), noted)
        try:
            if self.conversation:
                message_id = await self.conversation.show(reply) or UNKNOWN
            else:
                message_id = await services.channels.post(channel_id, reply, nonce, reply_to)
        except PostRefusedError:
            if found != UNKNOWN:
                await services.database.write(delete(posts).filter_by(nonce=nonce))
            raise
        await services.database.write(
            update(posts).filter_by(nonce=nonce).values(message_id=message_id),
            delete(notices).filter_by(id=self._nonce(_RETRY_NOTICE)),  # which is no longer true
        )
        return message_id

    async def give_up(self, channel_id: int, *, what: str, part: str = "") -> None:
        """Tell the owner that it is too late for a post, unless an earlier run has made it."""
        if found := await self.find_post(part):
            return
        why = "Discord did not answer" if self.failures else "I was offline"
        text = f"I could not post {what} in <#{channel_id}>. {why} until it was too late."
        if found == UNKNOWN:
            text = f"Please look for {what} in <#{channel_id}>. {_CANNOT_CHECK}"
        await self.tell(text)

    async def find_post(self, part: str) -> int | None:
        """Look for a post that an earlier run has sent, and give its ID, or `None`.

        Gives `UNKNOWN` if the bot may not look. Raises `ConnectionError` if Discord fails.
        """
        return await self._find(tried) if (tried := await self._tried(part)) else None

    async def may_have_posted(self, part: str) -> bool:
        """Tell whether an earlier run has sent that post, and Discord has not refused it."""
        return await self._tried(part) is not None

    async def tell(self, text: str, key: str = "") -> None:
        """Tell the owner privately what has gone wrong, once until the handler succeeds."""
        if self.is_told:
            return
        self.is_told, key, services = True, key or new_key(), self.services
        notice = {"id": key, "guild_id": self.guild_id, "user_id": self.owner_id, "text": text}
        async with services.database.begin() as connection:
            if not (await connection.execute(self._own_row().values(is_told=True))).rowcount:
                return
            notice |= {"created_at": services.now()}
            await connection.execute(services.database.upsert(notices), notice)
        with suppress(PostRefusedError, ConnectionError):
            if self.owner_id:
                await services.channels.send_direct(self.owner_id, Reply(text), new_key())
                await services.database.write(delete(notices).filter_by(id=key))
                return
        services.awaiting_notice.add(self.owner_id or self.guild_id)

    async def _tried(self, part: str) -> Row[Any] | None:
        own = select(posts).filter_by(nonce=self._nonce(part))
        return (await self.services.database.fetch(own)).first()

    async def _find(self, tried: Row[Any]) -> int | None:
        wanted, channels = tried.fingerprints.split(), self.services.channels
        try:
            return tried.message_id or await channels.find(tried.channel_id, wanted, tried.tried_at)
        except PostRefusedError as error:
            return None if error.is_gone else UNKNOWN

    def _nonce(self, part: str) -> str:
        return key_for(self.kind, self.key, part)

    def _own_row(self) -> Update:
        return update(timers).filter_by(kind=self.kind, key=self.key, claim=self.claim)

    def _renewal(self) -> Update:
        return self._own_row().values(claim_ends_at=self.services.now() + CLAIM_SECONDS)

    async def run(self, handler: "TimerHandler") -> None:
        """Run the handler, keep the claim meanwhile, and store when it is to run again."""
        renewing, now = asyncio.create_task(self._keep_claim()), self.services.now
        outcome: dict[str, Any] = {"due_at": now()}  # for a run that is broken off
        try:
            outcome = {"due_at": await handler(self), "failures": 0, "is_told": False}
        except _ClaimLostError:
            pass
        except Exception as error:  # noqa: BLE001 - it is reported
            wait = min(FIRST_WAIT * 2**self.failures, LONGEST_WAIT)
            outcome = {"due_at": now() + wait, "failures": self.failures + 1}
            with suppress(DatabaseUnavailableError):
                await self._report(error)
        finally:
            renewing.cancel()
            with suppress(DatabaseUnavailableError):  # then the claim ends by itself
                await self._release(outcome)

    async def _report(self, error: Exception) -> None:
        if isinstance(error, DELIVERY_ERRORS):
            log.warning("Discord did not take the %s %s: %s", self.kind, self.key, cause(error))
            why = "Discord does not answer."
        elif isinstance(error, RefusalError | InputError):
            log.info("The %s %s must wait: %s", self.kind, self.key, error)
            why = str(error)
        else:
            log.error("The %s %s failed", self.kind, self.key, exc_info=error)
            why = "Something went wrong on my side, and it is in my log."
        is_lasting = isinstance(error, PostRefusedError) or self.failures >= _QUIET_FAILURES
        if self._subject and is_lasting:
            text = f"I could not post {self._subject}. {why} I will keep trying."
            await self.tell(text, self._nonce(_RETRY_NOTICE))

    async def _keep_claim(self) -> None:
        while True:
            await asyncio.sleep(CLAIM_SECONDS / 3)
            with suppress(DatabaseUnavailableError):
                await self.services.database.write(self._renewal())

    async def _release(self, outcome: dict[str, Any]) -> None:
        due_at = func.coalesce(timers.c.due_at, outcome["due_at"])  # `schedule` has the last word
        free = outcome | {"due_at": due_at, "claim": None, "claim_ends_at": None}
        done = delete(timers).filter_by(kind=self.kind, key=self.key, due_at=None, claim=None)
        await self.services.database.write(self._own_row().values(free), done)


TimerHandler = Callable[[Timer], Awaitable[int | None]]


async def schedule(
    connection: AsyncConnection,
    kind: str,
    key: str,
    due_at: int,
    *,
    guild_id: int,
    owner_id: int | None = None,
) -> None:
    """Set a timer, or move the one with this kind and key. One that is running runs again."""
    row = {"kind": kind, "key": key, "due_at": due_at, "guild_id": guild_id, "owner_id": owner_id}
    row |= {"failures": 0, "is_told": False}
    await connection.execute(upsert(timers, connection.dialect.name, _CLAIM), row)


async def move(connection: AsyncConnection, kind: str, key: str, due_at: int) -> None:
    """Give a timer another time, unless it is gone or running."""
    waiting = update(timers).filter_by(kind=kind, key=key, claim=None)
    await connection.execute(waiting.values(due_at=due_at))


async def cancel(connection: AsyncConnection, kind: str, key: str) -> None:
    """Delete a timer. One that is running posts nothing more."""
    await connection.execute(delete(timers).filter_by(kind=kind, key=key))


async def run_now(
    services: Services,
    kind: str,
    key: str,
    handler: TimerHandler,
    conversation: Conversation | None = None,
) -> None:
    """Run a timer here, however far off it is, after any run that is under way elsewhere.

    With a `conversation`, its posts are replies to that command. A timer that is gone is skipped.
    """
    own = (timers.c.kind == kind) & (timers.c.key == key)
    while True:
        async with services.database.begin() as connection:
            if claimed := await _claim(services, connection, own):
                break
            if await connection.scalar(select(timers.c.key).where(own)) is None:
                return
        await asyncio.sleep(_POLL_SECONDS)
    await replace(claimed[0], conversation=conversation).run(handler)


async def claim_due(services: Services, running: Iterable[Timer], limit: int) -> list[Timer]:
    """Claim due timers of this process's servers, the earliest first.

    A server runs one of each kind at a time, so that none can take up the whole bot.
    """
    now, column = services.now(), timers.c
    is_due = (column.due_at <= now) & column.claim.is_(None) | (column.claim_ends_at <= now)
    due = select(column.kind, column.key, column.guild_id, column.due_at)
    rows = await services.database.fetch(
        due.where(is_due, services.shards.include(column.guild_id))
    )
    busy, keys = {(timer.kind, timer.guild_id) for timer in running}, []
    for kind, key, guild_id, _ in sorted(rows, key=lambda row: row.due_at or 0):
        if not guild_id or (kind, guild_id) not in busy:
            busy.add((kind, guild_id))
            keys.append(and_(column.kind == kind, column.key == key))
        if len(keys) == limit:
            break
    if not keys:
        return []
    async with services.database.begin() as connection:
        return await _claim(services, connection, is_due & or_(*keys))


async def _claim(
    services: Services, connection: AsyncConnection, which: ColumnElement[bool]
) -> list[Timer]:
    now, column = services.now(), timers.c
    free = update(timers).where(which, column.claim.is_(None) | (column.claim_ends_at <= now))
    claiming = free.values(due_at=None, claim=new_key(), claim_ends_at=now + CLAIM_SECONDS)
    fields = ("kind", "key", "guild_id", "owner_id", "claim", "failures", "is_told")
    rows = await connection.execute(claiming.returning(*(column[name] for name in fields)))
    return [Timer(services, *row) for row in rows]


async def note_who_awaits_notices(services: Services) -> None:
    """Keep their IDs in memory, so that no other request has to ask the database."""
    readers = select(_READER).where(notices.c.created_at > services.now() - NOTICE_DAYS * DAY)
    services.awaiting_notice = set((await services.database.fetch(readers)).scalars())


async def show_notices(request: Request) -> None:
    """Show the caller, privately, what could not be sent to them as a direct message."""
    services = request.services
    ids = {request.user_id, request.guild_id} if request.may_manage else {request.user_id}
    if not ids & services.awaiting_notice:
        return
    own = select(notices).where(_READER.in_(ids)).order_by(notices.c.created_at)
    if rows := (await services.database.fetch(own)).all():
        await request.conversation.show(private_reply("\n".join(f"⚠ {row.text}" for row in rows)))
        await services.database.write(
            delete(notices).where(notices.c.id.in_(row.id for row in rows))
        )
    services.awaiting_notice -= ids
