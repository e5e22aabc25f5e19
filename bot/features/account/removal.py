"""Notices that the bot was removed from a server, and deletes that server's data 30 days later.

With no intents, Discord sends no event for that, so the bot asks. Only a server in `servers` can
count as removed, and a user install puts none there.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import discord
from sqlalchemy import BigInteger, Column, Table, delete, select, update

from bot.chat.feature import Feature
from bot.chat.network import DELIVERY_ERRORS, cause
from bot.chat.services import Services
from bot.storage.schema import DAY, metadata

log = logging.getLogger(__name__)

KEPT_DAYS = 30
_CHECK_SECONDS = 3600
_PAGE = 200  # Discord's most
_NOT_INSTALLED = {10004, 50001}  # an unknown server, and no access

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("removed_at", BigInteger),  # when that was noticed; empty while the bot is installed
)


class Removals:
    """Keeps `servers` up to date, and deletes data only for the shards of this process."""

    def __init__(
        self, client: discord.Client, services: Services, features: Sequence[Feature]
    ) -> None:
        self._client, self._services, self._features = client, services, features
        self._heard: set[int] = set()
        self._stored: set[int] = set()  # as installed
        self._next_check = 0

    def hear(self, interaction: discord.Interaction) -> None:
        """Note a server in which the bot is installed, even if only for a few minutes."""
        if interaction.guild_id and interaction.is_guild_integration():
            self._heard.add(interaction.guild_id)

    async def check(self) -> None:
        """Store what was heard, and once an hour ask Discord. If that fails, nothing is deleted."""
        heard = set(self._heard)
        await self._note_installed(heard)
        self._heard -= heard
        if (now := self._services.now()) < self._next_check or self._services.shards.away:
            return
        self._next_check = now + _CHECK_SECONDS
        with _asking("which servers I am in"):
            await self._compare(now)

    async def _compare(self, now: int) -> None:
        listed = await self._member_of()
        rows = await self._services.database.fetch(select(servers))
        known = {row.guild_id: row.removed_at for row in rows}
        self._stored = {guild_id for guild_id, removed_at in known.items() if removed_at is None}
        await self._note_installed(listed)
        for guild_id in filter(self._services.shards.has, known.keys() - listed):
            removed_at = known[guild_id]
            if removed_at is None or now >= removed_at + KEPT_DAYS * DAY:
                with _asking(f"about server {guild_id}"):
                    await self._check_missing(guild_id, removed_at, now)

    async def _check_missing(self, guild_id: int, removed_at: int | None, now: int) -> None:
        if await self._has_commands_in(guild_id):
            await self._note_installed({guild_id})
        elif removed_at is None:
            self._stored.discard(guild_id)
            noted = update(servers).filter_by(guild_id=guild_id).values(removed_at=now)
            await self._services.database.write(noted)
            log.info("Server %d has removed me. Its data goes in %d days.", guild_id, KEPT_DAYS)
        else:
            await self._delete(guild_id)

    async def _member_of(self) -> set[int]:
        found: set[int] = set()
        while True:
            page = await self._client.http.get_guilds(
                _PAGE, after=max(found, default=None), with_counts=False
            )
            found |= {int(server["id"]) for server in page}
            if len(page) < _PAGE:
                return found

    async def _has_commands_in(self, guild_id: int) -> bool:
        """Ask in a second way, since a server can install the commands without the member."""
        try:
            await self._client.http.get_guild_commands(self._client.application_id or 0, guild_id)
        except discord.HTTPException as error:
            if error.code not in _NOT_INSTALLED:
                raise
            return False
        return True

    async def _note_installed(self, guild_ids: set[int]) -> None:
        if new := guild_ids - self._stored:
            database = self._services.database
            async with database.begin() as connection:
                rows = [{"guild_id": guild_id, "removed_at": None} for guild_id in sorted(new)]
                await connection.execute(database.upsert(servers), rows)
            self._stored |= new

    async def _delete(self, guild_id: int) -> None:
        """Delete every row that still has the server's ID after the features' own changes."""
        first = (change for each in self._features for change in each.on_removal(guild_id))
        tables = (table for table in reversed(metadata.sorted_tables) if "guild_id" in table.c)
        rest = (delete(table).filter_by(guild_id=guild_id) for table in tables)
        await self._services.database.write(*first, *rest, owner=guild_id)
        await self._services.database.scrub()
        log.info("Deleted the data of server %d, %d days after my removal.", guild_id, KEPT_DAYS)


@contextmanager
def _asking(what: str) -> Iterator[None]:
    try:
        yield
    except (*DELIVERY_ERRORS, OSError) as error:
        log.info("Could not ask Discord %s: %s", what, cause(error))
