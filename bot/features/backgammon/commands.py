from discord import Interaction, app_commands

from bot.chat.respond import draw
from bot.core.styles import STYLE_HELP, Style
from bot.features.backgammon.replies import backgammon_reply
from games.backgammon.reading import STARTS

POSITION_HELP = "An XGID, GNU ID, OGID, link, export or 28 numbers. Empty for the opening position"
DICE_HELP = "The roll, such as 63"


async def suggest_starts(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = (name for name in STARTS if typed.strip().lower() in name.lower())
    return [app_commands.Choice(name=name, value=name) for name in names]


@app_commands.command(description="Show a backgammon position")
@app_commands.describe(
    position=POSITION_HELP,
    moves="Moves to play first: 24/18 13/11, or 31: 8/5 6/5; 62: 24/16",
    dice=DICE_HELP,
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
    await draw(interaction, backgammon_reply, position, moves, dice, style)
