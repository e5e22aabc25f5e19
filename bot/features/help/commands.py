"""`/help`, which has no options."""

from discord import Interaction, app_commands

from bot.chat.respond import respond
from bot.features.help import handlers


@app_commands.command(name="help")
async def help_command(interaction: Interaction) -> None:
    """See what I can do, with examples"""
    await respond(interaction, handlers.overview, private=True)
