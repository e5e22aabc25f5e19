"""The base of every feature's tables: whose rows they are, and when they expire.

Every change to a table needs a migration. Times are whole seconds since 1970, UTC. A `guild_id` of
0 stands for outside any server.
"""

import hashlib
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, Delete, MetaData, Select, delete
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database

DAY = 24 * 3600

metadata = MetaData()

Rows = list[dict[str, Any]]
Expiry = Callable[[int], Delete]
"""A function from the time to the statement that deletes what has expired by then."""


@dataclass(frozen=True)
class Personal:
    """Rows that name a person. `/privacy` counts, exports and deletes them."""

    noun: str
    holds: str
    """The words that tell a person what such a row holds, and for how long."""
    person: Column[int]
    details: Select[Any] | None = None
    """The query for the rows that belong to these, which the export adds."""
    before_exporting: Callable[[Database, Rows, int], Awaitable[Rows]] | None = None
    """A step that takes the rows and the time, and leaves out what the person may not see yet."""
    before_deleting: Callable[[AsyncConnection, int, int], Awaitable[None]] | None = None
    """A step that takes the person's ID and the time, before any of their rows is deleted."""


def after_days(days: int, since: Column[int]) -> Expiry:
    """Make rows expire that many days after the time in their column `since`."""
    return lambda now: delete(since.table).where(since < now - days * DAY)


def new_key() -> str:
    """Make a random key, so that no button from before a restored backup reaches another's row."""
    return secrets.token_hex(8)


def key_for(*parts: str) -> str:
    """Make the same key for the same parts, so that a row which holds them is stored only once."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
