"""The suggestions for `position`, which `/analyze` offers too."""

from discord import Interaction, app_commands

from games.backgammon.reading import STARTS


async def suggest_starts(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """The named starting positions that fit what is typed so far."""
    names = (name for name in STARTS if typed.strip().lower() in name.lower())
    return [app_commands.Choice(name=name, value=name) for name in names]
