from typing import Literal

from discord import Interaction, app_commands

from bot.chat.respond import draw
from bot.core.styles import STYLE_HELP, Style
from bot.features.checker.replies import checker_reply


@app_commands.command(description="Show a checkers position, or a plain checkerboard")
@app_commands.describe(
    size="Squares along one side of a plain board, up to 500. The default is 8",
    position="A FEN such as B:W21,22,K30:B1-4, or start",
    moves="Moves to play first: 11-15 23-19 8-11",
    variant="Leave it out, and I work it out from the position and the moves",
    style=STYLE_HELP,
)
async def checker(
    interaction: Interaction,
    size: int | None = None,
    position: str | None = None,
    moves: str | None = None,
    variant: Literal["american", "international"] | None = None,
    style: Style = "classic",
) -> None:
    await draw(interaction, checker_reply, size, position, moves, variant, style)
