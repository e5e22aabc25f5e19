"""The bot's clock, turned by hand."""

from bot.app.clock import chores
from bot.app.features import FEATURES


async def do_chores(services, post, features=FEATURES):
    """One round of every chore, in turn."""
    for chore in chores(features, services, post):
        await chore()
