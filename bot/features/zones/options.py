"""The option `timezone`, which `/class assign` and `/club daily` take."""

from asyncio import to_thread

from discord import Interaction, app_commands

from bot.features.zones.names import suggest_zones

ZONE_HELP = "Your time zone. I remember it for next time"


async def zone_names(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Suggestions, as the option is typed."""
    names = await to_thread(suggest_zones, typed)
    return [app_commands.Choice(name=name, value=name) for name in names]
