"""`/quiz` and its options."""

from discord import Interaction, app_commands

from bot.chat.respond import respond
from bot.features.quiz import handlers


@app_commands.command()
@app_commands.describe(
    position="An XGID, GNU ID or link. Leave it out to paste an analysis or let me find one",
    hours="How long votes stay open. The default is 24",
)
async def quiz(
    interaction: Interaction, position: str | None = None, hours: int = handlers.DEFAULT_HOURS
) -> None:
    """Ask the channel: what's your play?"""
    await respond(
        interaction,
        lambda request: handlers.start(request, position, hours),
        private=handlers.starts_privately(position),
    )
