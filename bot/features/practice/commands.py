"""`/practice` and its option."""

from discord import Interaction, app_commands

from bot.chat.respond import respond
from bot.features.kinds.options import GAME_CHOICES, GAME_HELP
from bot.features.practice import handlers


@app_commands.command()
@app_commands.describe(game=GAME_HELP)
@app_commands.choices(game=GAME_CHOICES)
async def practice(interaction: Interaction, game: str | None = None) -> None:
    """Practise in private, on your own mistakes or on positions that I find"""
    await respond(interaction, lambda request: handlers.start(request, game), private=True)
