"""`/club` and its options."""

from discord import Attachment, Interaction, Permissions, app_commands

from bot.chat.incoming import upload
from bot.chat.respond import respond
from bot.features.club.handlers import adding, daily
from bot.features.kinds.options import GAME_CHOICES
from bot.features.kinds.registry import KINDS
from bot.features.zones.options import ZONE_HELP, zone_names

club = app_commands.Group(
    name="club",
    description="Run a daily position in this server",
    default_permissions=Permissions(manage_guild=True),
    allowed_contexts=app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    ),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
)


@club.command(name="daily")
@app_commands.describe(
    time="The time of day, such as 9:00 or 6:30pm",
    timezone=ZONE_HELP,
    game="What I find when the queue is empty. The default is backgammon",
)
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(timezone=zone_names)
async def start_daily(
    interaction: Interaction, time: str, timezone: str | None = None, game: str | None = None
) -> None:
    """Post a position in this channel every day"""
    kind = KINDS[game] if game else None
    await respond(
        interaction, lambda request: daily.start(request, time, timezone, kind), private=True
    )


@club.command()
@app_commands.describe(
    position="One or more IDs, FENs or analyses. Leave it out to see the queue",
    file="An .xgp or .sgf position, or a text or PDN file with up to 100",
)
async def queue(
    interaction: Interaction, position: str | None = None, file: Attachment | None = None
) -> None:
    """Add your own positions for the coming days, or see and trim them"""
    attached = upload(file) if file else None
    await respond(
        interaction, lambda request: adding.add(request, position, attached), private=True
    )


@club.command()
async def stop(interaction: Interaction) -> None:
    """End the daily position"""
    await respond(interaction, daily.stop, private=True)
