"""`/backgammon` and its options."""

from discord import Attachment, Interaction, app_commands

from bot.chat.incoming import upload
from bot.chat.respond import respond
from bot.core.styles import STYLE_HELP, Style
from bot.features.backgammon import handlers
from bot.features.backgammon.options import suggest_starts


@app_commands.command()
@app_commands.describe(
    position="An XGID, GNU ID, link, export, diagram or 28 numbers. Empty for the opening position",
    moves="Moves to play first: 24/18 13/11, or 31: 8/5 6/5; 62: 24/16",
    dice="The roll, such as 63",
    style=STYLE_HELP,
    file="A position as a file: .xgp, .sgf or a text export",
)
@app_commands.autocomplete(position=suggest_starts)
async def backgammon(
    interaction: Interaction,
    position: str | None = None,
    moves: str | None = None,
    dice: str | None = None,
    style: Style | None = None,
    file: Attachment | None = None,
) -> None:
    """Show a backgammon position"""
    attached = upload(file) if file else None
    await respond(
        interaction, lambda request: handlers.start(request, position, attached, moves, dice, style)
    )
