"""`/privacy`, which has no options."""

from discord import Interaction, app_commands

from bot.chat.respond import respond
from bot.features.privacy.handlers import summary


@app_commands.command()
async def privacy(interaction: Interaction) -> None:
    """See, export or delete what I keep about you"""
    await respond(interaction, summary, private=True)
