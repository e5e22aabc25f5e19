"""Rewrites stored JSON in a migration: as plain values, which no later code can change."""

import json
import logging
from collections.abc import Callable
from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Text, bindparam, column, select, table, tuple_, update

log = logging.getLogger(__name__)
Fields = dict[str, Any]

_AT_ONCE = 20  # rows, of which one can hold megabytes
_NUMBERS = ("guild_id", "user_id", "number")


def convert(
    name: str, key: list[str], field: str, change: Callable[[Fields], Any], only: str = "%"
) -> None:
    """Rewrite the values of a column that are like `only`. A damaged one stays as it is."""
    keys = [column(part, BigInteger if part in _NUMBERS else Text) for part in key]
    stored = column(field, Text)
    rows_of = table(name, stored, *keys)
    first = select(stored, *keys).where(stored.like(only)).order_by(*keys).limit(_AT_ONCE)
    write = update(rows_of).where(*(part == bindparam(f"_{part.name}") for part in keys))
    database, batch = op.get_bind(), first
    while rows := database.execute(batch).all():
        changed = []
        for text, *values in rows:
            try:
                new = dumps(change(loads(text)))
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                log.warning(
                    "Row %s of %s has a damaged %s. It is left as it is.", values, name, field
                )
            else:
                which = {f"_{part}": value for part, value in zip(key, values, strict=True)}
                changed.append({field: new, **which})
        if changed:
            database.execute(write, changed)
        batch = first.where(tuple_(*keys) > tuple(rows[-1][1:]))


def loads(text: str) -> Fields:
    """Read a JSON object, without the format number that schemas before 18 gave it."""
    return {name: value for name, value in json.loads(text).items() if name != "format"}


def dumps(value: Any) -> str:
    """Write JSON with no spaces."""
    return json.dumps(value, separators=(",", ":"))
