"""The simulated server, and the bot in it."""

import asyncio
import contextvars
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord

from bot.app.client import BoardBot
from bot.app.clock import run_clock
from bot.chat.request import Answer, Request
from bot.chat.services import Services
from bot.core.settings import Settings
from bot.storage.encryption import new_raw_key

_SETTINGS = Settings(shard_count=1, privacy_contact="whoever runs this demo")
_TOPIC = "A simulation. Type /help to start."
_PAGE_WAITS = 0.3  # seconds; a slower answer shows when it comes


class DemoBot(BoardBot):
    """The bot, with its requests out of simcord's sight.

    simcord stops the clock for the work that an interaction starts, and the page takes no other
    press until that work ends. So a long job would show no progress, and could not be stopped.
    """

    INTENTS = discord.Intents(guild_messages=True, message_content=True)

    def __init__(self, services: Services) -> None:
        super().__init__(_SETTINGS, services)
        self.outside = contextvars.Context()
        """A context from within `simcord.run`, but not from the bot's own work."""
        self.requests: set[asyncio.Task[None]] = set()
        self.unread: deque[discord.Message] = deque()

    def print_invitation(self) -> None:
        """Print nothing, since no real server can invite this bot."""

    async def on_message(self, message: discord.Message) -> None:
        """Keep what a member writes, which may be a pasted command."""
        if not message.author.bot:
            self.unread.append(message)

    async def answer(
        self,
        interaction: discord.Interaction,
        handler: Callable[[Request], Awaitable[Answer]],
        *,
        private: bool,
    ) -> None:
        """Start the request outside, and hold the page only for its first answer."""
        answering = super().answer(interaction, handler, private=private)
        request = self.outside.run(asyncio.create_task, answering)
        self.requests.add(request)
        request.add_done_callback(self.requests.discard)

        async def first_answer() -> None:
            while not (request.done() or interaction.response.is_done()):
                await asyncio.wait([request], timeout=_PAGE_WAITS)

        await self.outside.run(asyncio.create_task, first_answer())


@dataclass(frozen=True)
class Server:
    """A simulated server with one channel."""

    env: simcord.Env
    bot: DemoBot
    channel: simcord.ChannelHandle
    people: tuple[simcord.MemberActor, ...]
    """The organiser, and then two members."""

    async def finish_requests(self) -> None:
        """Wait until the bot has answered everything in full."""
        await asyncio.gather(*self.bot.requests)

    async def catch_up(self) -> None:
        """Move simcord's clock, which stands still, to the bot's time."""
        behind = self.bot.services.clock() - self.env.now().timestamp()
        await self.env.advance_time(max(0, behind))


@asynccontextmanager
async def simulated_server(
    folder: Path, clock: Callable[[], float] = time.time
) -> AsyncIterator[Server]:
    """Run the bot and its clock in an empty server, with a new database in that folder."""
    async with Services(f"sqlite:///{folder / 'demo.db'}", new_raw_key(), clock) as services:
        await services.database.open()
        bot, stop = DemoBot(services), asyncio.Event()
        async with simcord.run(bot, settle_timeout=60) as env:
            bot.outside = contextvars.copy_context()
            assert bot.user
            await bot.user.edit(username="boardbot")
            server = _with_people(env, bot)
            await server.catch_up()
            ticking = asyncio.create_task(run_clock(bot, stop))
            try:
                yield server
            finally:
                stop.set()
                for request in bot.requests:
                    request.cancel()
                await asyncio.wait([ticking, *bot.requests])


def _with_people(env: simcord.Env, bot: DemoBot) -> Server:
    guild = env.create_guild("Games club")
    role = guild.create_role("organisers", permissions=discord.Permissions(manage_guild=True))
    organiser = guild.add_member(env.create_user("Organiser"), roles=[role])
    members = (guild.add_member(env.create_user(name)) for name in ("Ann", "Bob"))
    return Server(env, bot, guild.create_text_channel("club", topic=_TOPIC), (organiser, *members))
