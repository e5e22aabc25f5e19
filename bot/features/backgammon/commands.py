"""`/backgammon` and its options."""

from discord import Interaction, app_commands

from bot.chat.respond import draw
from bot.core.styles import STYLE_HELP, Style
from bot.features.backgammon.options import POSITION_HELP, suggest_starts
from bot.features.backgammon.replies import backgammon_reply


@app_commands.command()
@app_commands.describe(
    position=POSITION_HELP,
    moves="Moves to play first: 24/18 13/11, or 31: 8/5 6/5; 62: 24/16",
    dice="The roll, such as 63",
    style=STYLE_HELP,
)
@app_commands.autocomplete(position=suggest_starts)
async def backgammon(
    interaction: Interaction,
    position: str | None = None,
    moves: str | None = None,
    dice: str | None = None,
    style: Style = "classic",
) -> None:
    """Show a backgammon position"""
    await draw(interaction, backgammon_reply, position, moves, dice, style)
