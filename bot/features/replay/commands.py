"""`/replay` and its option."""

from discord import Attachment, Interaction, app_commands

from bot.chat.incoming import upload
from bot.chat.respond import respond
from bot.features.replay.handlers import replaying


@app_commands.command()
@app_commands.describe(
    file="A backgammon match as .xg, .sgf, .mat or .txt, or checkers games as .pdn"
)
async def replay(interaction: Interaction, file: Attachment) -> None:
    """Walk through a recorded match or game"""
    await respond(interaction, lambda request: replaying.start(request, upload(file)))
