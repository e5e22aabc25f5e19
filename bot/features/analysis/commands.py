"""`/analyze` and its options."""

from discord import Attachment, Interaction, app_commands

from bot.chat.incoming import upload
from bot.chat.respond import respond
from bot.features.analysis import handlers
from bot.features.backgammon.options import FILE_HELP, POSITION_HELP, suggest_starts


@app_commands.command()
@app_commands.describe(
    position=POSITION_HELP,
    moves="A play to rate, such as 24/18 13/11",
    dice="The roll, such as 63. Without one you get the cube action",
    file=FILE_HELP,
)
@app_commands.autocomplete(position=suggest_starts)
async def analyze(
    interaction: Interaction,
    position: str | None = None,
    moves: str | None = None,
    dice: str | None = None,
    file: Attachment | None = None,
) -> None:
    """Find the best backgammon play or cube action"""
    attached = upload(file) if file else None
    await respond(
        interaction, lambda request: handlers.analyze(request, position, attached, moves, dice)
    )
