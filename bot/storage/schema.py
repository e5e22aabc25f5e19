"""What every feature's `schema.py` builds on: the tables, whose rows they are, and when they go.

Every change to a table needs a migration. Times are whole seconds since 1970, UTC. A `guild_id` of
0 stands for outside any server.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, Delete, Executable, MetaData, Select, delete

DAY = 24 * 3600

metadata = MetaData()

Expiry = Callable[[int], Delete]
"""Takes the time, and gives the statement that deletes what has expired by then."""


@dataclass(frozen=True)
class Personal:
    """Rows that name a person. `/privacy` counts, exports and deletes them."""

    noun: str
    holds: str
    """What such a row holds and for how long, said to that person."""
    person: Column[int]
    details: Select[Any] | None = None
    """What the export adds from the rows that belong to these."""
    before_deleting: Callable[[int], Sequence[Executable]] = lambda _: ()
    """Takes the person's ID, and gives what has to happen to other rows first."""


def after_days(days: int, since: Column[int]) -> Expiry:
    """Rows go that many days after the time in their column `since`."""
    return lambda now: delete(since.table).where(since < now - days * DAY)
