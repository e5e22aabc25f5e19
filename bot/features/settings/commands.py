"""`/settings` and its options."""

from discord import Interaction, app_commands

from bot.chat.respond import respond
from bot.core.styles import Home, Style
from bot.features.settings import handlers


@app_commands.command()
@app_commands.describe(
    style="How I draw boards for you: classic, compact for phones, or picture",
    home="The side of your home board in backgammon pictures",
    confirm="False plays your move in a game at once, with no Confirm and no Undo",
)
async def settings(
    interaction: Interaction,
    style: Style | None = None,
    home: Home | None = None,
    confirm: bool | None = None,
) -> None:
    """See or choose how I draw your boards and take your moves"""
    await respond(
        interaction, lambda request: handlers.change(request, style, home, confirm), private=True
    )
