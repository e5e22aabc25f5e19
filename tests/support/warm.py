"""What each start of the bot does anew, done once in the process from which the tests fork it."""

from importlib import import_module

from bot.core.styles import View
from bot.core.times import load_zones
from bot.features.boards.backgammon import backgammon_reply

for module in ("tests.support.launch", "bot.app.run", "alembic.command", "alembic.config"):
    import_module(module)
backgammon_reply(view=View("picture"))
load_zones()
