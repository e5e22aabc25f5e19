"""`/challenge`, `/class` and their options."""

import asyncio
from contextlib import suppress

from discord import Attachment, Interaction, Permissions, app_commands

from bot.chat.incoming import services_of, upload
from bot.chat.respond import respond
from bot.core.errors import RefusalError
from bot.core.replies import MAX_CHOICES
from bot.features.challenges import catalogue
from bot.features.challenges.handlers import adding, reading, students, teachers
from classroom.challenges import BUILT_IN
from classroom.inputs import Language

_NAME = "The challenge's name"
_ONLY = "Only this challenge"

challenge = app_commands.Group(name="challenge", description="Solve coding challenges")
class_ = app_commands.Group(
    name="class",
    description="Set coding challenges and see the marks",
    default_permissions=Permissions(manage_guild=True),
    allowed_contexts=app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    ),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
)


async def _names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = list(BUILT_IN)
    with suppress(RefusalError, TimeoutError):  # suggestions cannot be deferred
        async with asyncio.timeout(2):
            database = services_of(interaction).database
            names = list(await catalogue.entries(database, interaction.guild_id or 0))
    matching = [name for name in names if typed.strip().lower() in name]
    return [app_commands.Choice(name=name, value=name) for name in matching[:MAX_CHOICES]]


@challenge.command(name="list")
async def list_(interaction: Interaction) -> None:
    """List the challenges"""
    await respond(interaction, reading.list_challenges, private=True)


@challenge.command()
@app_commands.describe(name=_NAME)
@app_commands.autocomplete(name=_names)
async def show(interaction: Interaction, name: str) -> None:
    """Read a challenge, with examples and starter code"""
    await respond(interaction, lambda request: reading.show(request, name), private=True)


@challenge.command()
@app_commands.describe(
    name=_NAME, file="A .py file, a notebook or JSON answers. Leave it out for a form"
)
@app_commands.autocomplete(name=_names)
async def submit(interaction: Interaction, name: str, file: Attachment | None = None) -> None:
    """Hand in your solution, privately"""
    sent = upload(file) if file else None
    await respond(interaction, lambda request: students.submit(request, name, sent), private=True)


@challenge.command()
@app_commands.describe(name=_NAME, language="Get a file that runs your function, and not JSON")
@app_commands.autocomplete(name=_names)
async def inputs(interaction: Interaction, name: str, language: Language | None = None) -> None:
    """Get your cases, to solve them in another language"""
    await respond(
        interaction, lambda request: students.inputs(request, name, language), private=True
    )


@challenge.command()
async def status(interaction: Interaction) -> None:
    """See which challenges you have passed"""
    await respond(interaction, students.status, private=True)


@class_.command()
@app_commands.describe(name=_NAME, deadline="3 days, 2030-01-15 17:00 Europe/Berlin, or none")
@app_commands.autocomplete(name=_names)
async def assign(interaction: Interaction, name: str, deadline: str | None = None) -> None:
    """Post a challenge in this channel"""
    await respond(interaction, lambda request: teachers.assign(request, name, deadline))


@class_.command()
@app_commands.describe(name=_ONLY)
@app_commands.autocomplete(name=_names)
async def progress(interaction: Interaction, name: str | None = None) -> None:
    """See who has passed and who is stuck"""
    await respond(interaction, lambda request: teachers.progress(request, name), private=True)


@class_.command()
@app_commands.describe(name=_ONLY)
@app_commands.autocomplete(name=_names)
async def export(interaction: Interaction, name: str | None = None) -> None:
    """Download the marks and the latest code"""
    await respond(interaction, lambda request: teachers.export(request, name), private=True)


@class_.command()
@app_commands.describe(file="A zip of exercises, or a one-file challenge in a .py")
async def add(interaction: Interaction, file: Attachment) -> None:
    """Add exercises of your own"""
    await respond(interaction, lambda request: adding.add(request, upload(file)), private=True)


@class_.command()
@app_commands.describe(name=_NAME)
@app_commands.autocomplete(name=_names)
async def remove(interaction: Interaction, name: str) -> None:
    """Hide a challenge of your own, and keep its marks"""
    await respond(interaction, lambda request: teachers.remove(request, name), private=True)
