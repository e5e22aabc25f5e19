"""`/standings` and its option."""

from discord import Interaction, app_commands

from bot.chat.respond import respond
from bot.features.standings import handlers


@app_commands.command()
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.describe(month="An earlier month, such as 2027-01 or January")
async def standings(interaction: Interaction, month: str | None = None) -> None:
    """See this server's points for the daily position, and its ratings"""
    await respond(interaction, lambda request: handlers.show(request, month))
