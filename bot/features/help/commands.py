from asyncio import to_thread

from discord import Interaction, app_commands

from bot.chat.respond import respond
from bot.features.help.replies import help_reply


@app_commands.command(name="help", description="List the commands, each with an example")
async def help_command(interaction: Interaction) -> None:
    await respond(interaction, lambda _: to_thread(help_reply), private=True)
