"""Everybody sees the same message, so a quiz is drawn as its author likes their boards."""

from asyncio import to_thread
from collections.abc import Callable

from bot.chat.services import Services
from bot.core.replies import Reply
from bot.core.styles import View
from bot.features.quiz.store import Quiz


async def drawn(services: Services, build: Callable[[Quiz, View], Reply], quiz: Quiz) -> Reply:
    """`build` is `open_reply` or `revealed_reply`."""
    own = await services.preferences.of(quiz.author_id)
    return await to_thread(build, quiz, own.view("picture"))
