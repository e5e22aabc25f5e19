"""`/tile` and its options."""

from discord import Interaction, app_commands

from bot.chat.respond import respond
from bot.core.styles import STYLE_HELP, Style
from bot.features.tile import handlers


@app_commands.command()
@app_commands.describe(
    numbers="Four numbers from 1 to 99, clockwise: 1 5 7 9. Put | between tiles and / between rows",
    north="Which of the four goes on top, from 1 (the default) to 4",
    style=STYLE_HELP,
)
async def tile(
    interaction: Interaction, numbers: str, north: int | None = None, style: Style | None = None
) -> None:
    """Show a tile with a number on each edge, or a layout of tiles"""
    await respond(interaction, lambda request: handlers.start(request, numbers, north, style))
