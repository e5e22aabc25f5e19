from discord import Interaction, app_commands

from bot.chat.respond import respond
from bot.features.privacy.handlers import summary


@app_commands.command(description="See, export or delete what I keep about you")
async def privacy(interaction: Interaction) -> None:
    await respond(interaction, summary, private=True)
