"""The options `position` and `file`, which other commands take too."""

from discord import Interaction, app_commands

from games.backgammon.reading import STARTS

POSITION_HELP = (
    "An XGID, GNU ID, link, export, diagram or 28 numbers. Empty for the opening position"
)
FILE_HELP = "A position as a file: .xgp, .sgf or a text export"


async def suggest_starts(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """The named starting positions that fit what is typed so far."""
    names = (name for name in STARTS if typed.strip().lower() in name.lower())
    return [app_commands.Choice(name=name, value=name) for name in names]
