"""`/checker` and its options."""

from discord import Interaction, app_commands

from bot.chat.respond import respond
from bot.core.styles import STYLE_HELP, Style
from bot.features.checker import handlers
from bot.features.checker.options import VARIANT_CHOICES, VARIANT_HELP


@app_commands.command()
@app_commands.describe(
    size="Squares along one side of a plain board, up to 500. The default is 8",
    position="A FEN such as B:W21,22,K30:B1-4, a lidraughts link, a pasted board or game, or start",
    moves="Moves to play first: 11-15 23-19 8-11, or c3-d4 f6-g5",
    variant=VARIANT_HELP,
    style=STYLE_HELP,
)
@app_commands.choices(variant=VARIANT_CHOICES)
async def checker(
    interaction: Interaction,
    size: int | None = None,
    position: str | None = None,
    moves: str | None = None,
    variant: str | None = None,
    style: Style | None = None,
) -> None:
    """Show a checkers position, or a plain checkerboard"""
    await respond(
        interaction, lambda request: handlers.start(request, size, position, moves, variant, style)
    )
