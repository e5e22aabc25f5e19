"""People's settings. Every board asks for them, so a database that is away must hold up none."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Row,
    Table,
    Text,
    bindparam,
    delete,
    select,
    true,
    update,
)

from bot.core.errors import SettingsError
from bot.core.styles import Home, Preferences, Style
from bot.storage.database import Database, DatabaseUnavailableError
from bot.storage.schema import DAY, metadata

PATIENCE_SECONDS = 0.5
REST_SECONDS = 5  # after a failed read
RECENT_SECONDS = 60
_REMEMBERED = 10_000
_RENEW_AFTER = 30 * DAY

preferences = Table(
    "preferences",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("style", Text),
    Column("home", Text, nullable=False),
    Column("used_at", BigInteger, nullable=False, index=True),
    Column("confirm", Boolean, nullable=False, server_default=true()),
)
_OWN = select(preferences).where(preferences.c.user_id == bindparam("user_id"))


class PreferenceStore:
    """The stored settings, and a copy of the last ones read, for an outage."""

    def __init__(self, database: Database, now: Callable[[], int]) -> None:
        self._database, self._now = database, now
        self._known: dict[int, Preferences] = {}
        self._recent: dict[int, Preferences] = {}
        self._recent_since = 0
        self._reading: set[asyncio.Task[None]] = set()
        self._stalled: asyncio.Task[None] | None = None
        self._rests_until = 0.0

    async def of(self, user_id: int) -> Preferences:
        """Get somebody's settings. In an outage, give the last ones read, or the defaults."""
        if not self._is_resting:
            task = asyncio.create_task(self._refresh(user_id))
            self._reading.add(task)
            task.add_done_callback(self._reading.discard)
            await asyncio.wait([task], timeout=PATIENCE_SECONDS)
            if not task.done():
                self._stalled = task
        return self._known.get(user_id, Preferences())

    async def recent(self, user_id: int) -> Preferences:
        """Return them as `of` does, but read them once a minute, for the many presses of a game.

        A change that was made in this process shows at once.
        """
        if self._now() - self._recent_since >= RECENT_SECONDS:
            self._recent, self._recent_since = {}, self._now()
        if (found := self._recent.get(user_id)) is None:
            found = self._recent[user_id] = await self.of(user_id)
        return found

    async def load(self, user_id: int) -> Preferences:
        """Read the stored settings. Raises `DatabaseUnavailableError` if that fails."""
        row = next(iter(await self._database.look_up(_OWN, {"user_id": user_id})), None)
        found = _stored(row)
        self._remember(user_id, found)
        if row and row.used_at < self._now() - _RENEW_AFTER:  # those in use never expire
            async with self._database.begin() as connection:
                renewal = update(preferences).filter_by(user_id=user_id)
                await connection.execute(renewal.values(used_at=self._now()))
        return found

    async def change(
        self, user_id: int, style: Style | None, home: Home | None, confirm: bool | None
    ) -> Preferences:
        """Change what is not `None`. Raises `DatabaseUnavailableError` if that fails."""
        async with self._database.begin(owner=user_id) as connection:
            before = _stored((await connection.execute(_OWN, {"user_id": user_id})).first())
            confirm = before.confirm if confirm is None else confirm
            after = Preferences(style or before.style, home or before.home, confirm)
            stored = {"user_id": user_id, "used_at": self._now(), **vars(after)}
            await connection.execute(self._database.upsert(preferences), stored)
        self._remember(user_id, after)
        return after

    async def reset(self, user_id: int) -> None:
        """Delete the stored settings. Raises `DatabaseUnavailableError` if that fails."""
        await self._database.write(delete(preferences).filter_by(user_id=user_id))
        self.forget(user_id)

    def forget(self, user_id: int) -> None:
        """Drop what is remembered, as when the person's row is deleted."""
        self._known.pop(user_id, None)
        self._recent.pop(user_id, None)

    def close(self) -> None:
        """Give up the reads that are still waiting."""
        for task in self._reading:
            task.cancel()

    @property
    def _is_resting(self) -> bool:
        is_stalled = self._stalled is not None and not self._stalled.done()
        return is_stalled or time.monotonic() < self._rests_until

    async def _refresh(self, user_id: int) -> None:
        try:
            await self.load(user_id)
        except (DatabaseUnavailableError, SettingsError):
            self._rests_until = time.monotonic() + REST_SECONDS

    def _remember(self, user_id: int, found: Preferences) -> None:
        self.forget(user_id)  # so that the latest are last
        if found != Preferences():
            self._known[user_id] = found
        if len(self._known) > _REMEMBERED:
            self.forget(next(iter(self._known)))


def _stored(row: Row[Any] | None) -> Preferences:
    return Preferences(row.style, row.home, row.confirm) if row else Preferences()
