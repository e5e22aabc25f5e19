"""The bot's clock, turned by hand."""

import asyncio

from bot.app.clock import Dispatcher, periodic_tasks
from bot.app.features import FEATURES


async def run_due_work(services, features=FEATURES):
    """Do each periodic task once, and then run timers until none is due."""
    for task in periodic_tasks(features, services):
        await task()
    dispatcher = Dispatcher(features, services)
    while await dispatcher.start_due() or dispatcher.running:
        await asyncio.gather(*dispatcher.running)
