"""The settings of people and servers. Every board needs them, so an outage must hold up none."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Row,
    Table,
    Text,
    UpdateBase,
    bindparam,
    delete,
    false,
    literal_column,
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
    Column("ping", Boolean, nullable=False, server_default=false()),
)
server_styles = Table(
    "server_styles",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("style", Text, nullable=False),
)
_IS_OWN = preferences.c.user_id == bindparam("user_id")
_OWN = select(preferences).where(_IS_OWN)
# One row, whichever of the two exists, so that a board waits for only one query.
_OWN_AND_SERVER = select(preferences, server_styles.c.style.label("server_style")).select_from(
    select(literal_column("1"))
    .subquery()
    .outerjoin(preferences, _IS_OWN)
    .outerjoin(server_styles, server_styles.c.guild_id == bindparam("guild_id"))
)


class PreferenceStore:
    """The stored settings, and a copy of the last ones read, for an outage."""

    def __init__(self, database: Database, now: Callable[[], int]) -> None:
        self._database, self._now = database, now
        self._known: dict[int, Preferences] = {}
        self._server_styles: dict[int, Style] = {}
        self._recent: dict[int, Preferences] = {}
        self._recent_since = 0
        self._reading: set[asyncio.Task[None]] = set()
        self._stalled: asyncio.Task[None] | None = None
        self._rests_until = 0.0

    async def of(self, user_id: int, guild_id: int = 0) -> Preferences:
        """Get somebody's settings in a server. In an outage, give the last read, or defaults."""
        if not self._is_resting:
            task = asyncio.create_task(self._refresh(user_id, guild_id))
            self._reading.add(task)
            task.add_done_callback(self._reading.discard)
            await asyncio.wait([task], timeout=PATIENCE_SECONDS)
            if not task.done():
                self._stalled = task
        own = self._known.get(user_id, Preferences())
        return replace(own, server_style=self._server_styles.get(guild_id))

    async def recent(self, user_id: int) -> Preferences:
        """Get somebody's own settings, read only once a minute, for the many presses of a game.

        A change that was made in this process shows at once.
        """
        if self._now() - self._recent_since >= RECENT_SECONDS:
            self._recent, self._recent_since = {}, self._now()
        if (found := self._recent.get(user_id)) is None:
            found = self._recent[user_id] = await self.of(user_id)
        return found

    async def load(self, user_id: int, guild_id: int = 0) -> Preferences:
        """Read the stored settings. Raises `DatabaseUnavailableError` if that fails."""
        key = {"user_id": user_id, "guild_id": guild_id}
        (row,) = await self._database.look_up(_OWN_AND_SERVER, key)
        own = _stored(row)
        self._remember(user_id, own)
        self._remember_server(guild_id, row.server_style)
        if row.home and row.used_at < self._now() - _RENEW_AFTER:  # those in use never expire
            async with self._database.begin() as connection:
                renewal = update(preferences).filter_by(user_id=user_id)
                await connection.execute(renewal.values(used_at=self._now()))
        return replace(own, server_style=row.server_style)

    async def change(
        self,
        user_id: int,
        style: Style | None = None,
        home: Home | None = None,
        confirm: bool | None = None,
        ping: bool | None = None,
    ) -> None:
        """Change what is not `None`. Raises `DatabaseUnavailableError` if that fails."""
        async with self._database.begin(owner=user_id) as connection:
            before = _stored((await connection.execute(_OWN, {"user_id": user_id})).first())
            confirm = before.confirm if confirm is None else confirm
            ping = before.ping if ping is None else ping
            after = Preferences(style or before.style, home or before.home, confirm, ping)
            row = {"user_id": user_id, "used_at": self._now(), "confirm": confirm, "ping": ping}
            stored = {**row, "style": after.style, "home": after.home}
            await connection.execute(self._database.upsert(preferences), stored)
        self._remember(user_id, after)

    async def change_server(self, guild_id: int, style: Style | None) -> None:
        """Set a server's style, or with `None` delete it. Raises as `change` does."""
        if style:
            change: UpdateBase = self._database.upsert(server_styles).values((guild_id, style))
        else:
            change = delete(server_styles).filter_by(guild_id=guild_id)
        await self._database.write(change, owner=guild_id)
        self._remember_server(guild_id, style)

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

    async def _refresh(self, user_id: int, guild_id: int) -> None:
        try:
            await self.load(user_id, guild_id)
        except (DatabaseUnavailableError, SettingsError):
            self._rests_until = time.monotonic() + REST_SECONDS

    def _remember(self, user_id: int, found: Preferences) -> None:
        self.forget(user_id)  # so that the latest are last
        if found != Preferences():
            self._known[user_id] = found
        if len(self._known) > _REMEMBERED:
            self.forget(next(iter(self._known)))

    def _remember_server(self, guild_id: int, style: Style | None) -> None:
        if style:
            self._server_styles[guild_id] = style
        else:
            self._server_styles.pop(guild_id, None)


def _stored(row: Row[Any] | None) -> Preferences:
    if not (row and row.home):
        return Preferences()
    return Preferences(row.style, row.home, row.confirm, row.ping)
