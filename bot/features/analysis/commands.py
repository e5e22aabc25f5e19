"""`/analyze` and its options."""

from discord import Attachment, Interaction, app_commands

from bot.chat.incoming import upload
from bot.chat.respond import respond
from bot.features.analysis.handlers import analysing
from bot.features.backgammon.options import suggest_starts
from bot.features.checker.options import VARIANT_CHOICES, VARIANT_HELP


@app_commands.command()
@app_commands.describe(
    position="An XGID, GNU ID, link, export or diagram, or a checkers FEN. Empty for the opening",
    moves="A play or checkers move to rate, or two to compare: 24/20 13/10 vs 24/21 13/9",
    dice="The roll, such as 63. Without one you get the cube action",
    file="A position as a file: .xgp, .sgf, .pdn or a text export",
    variant=VARIANT_HELP,
)
@app_commands.choices(variant=VARIANT_CHOICES)
@app_commands.autocomplete(position=suggest_starts)
async def analyze(
    interaction: Interaction,
    position: str | None = None,
    moves: str | None = None,
    dice: str | None = None,
    file: Attachment | None = None,
    variant: str | None = None,
) -> None:
    """Find the best backgammon play or cube action, or checkers move"""
    attached = upload(file) if file else None
    await respond(
        interaction,
        lambda request: analysing.analyze(request, position, attached, moves, dice, variant),
    )
