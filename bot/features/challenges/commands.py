"""`/challenge` and its options."""

from discord import Attachment, Interaction, app_commands

from bot.chat.incoming import upload
from bot.chat.respond import respond
from bot.features.challenges.handlers import handing_in, joining, reading
from bot.features.challenges.options import NAME_HELP, challenge_names
from classroom.inputs import Language

challenge = app_commands.Group(name="challenge", description="Solve coding challenges")


@challenge.command(name="list")
async def list_(interaction: Interaction) -> None:
    """List the challenges"""
    await respond(interaction, reading.list_challenges, private=True)


@challenge.command()
@app_commands.describe(name=NAME_HELP)
@app_commands.autocomplete(name=challenge_names)
async def show(interaction: Interaction, name: str) -> None:
    """Read a challenge, with examples and starter code"""
    await respond(interaction, lambda request: reading.show(request, name), private=True)


@challenge.command()
@app_commands.describe(
    name=NAME_HELP, file="A .py file, a notebook or JSON answers. Leave it out for a form"
)
@app_commands.autocomplete(name=challenge_names)
async def submit(interaction: Interaction, name: str, file: Attachment | None = None) -> None:
    """Hand in your solution, privately"""
    sent = upload(file) if file else None
    await respond(interaction, lambda request: handing_in.submit(request, name, sent), private=True)


@challenge.command()
@app_commands.describe(name=NAME_HELP, language="Get a file that runs your function, and not JSON")
@app_commands.autocomplete(name=challenge_names)
async def inputs(interaction: Interaction, name: str, language: Language | None = None) -> None:
    """Get your cases, to solve them in another language"""
    await respond(
        interaction, lambda request: handing_in.inputs(request, name, language), private=True
    )


@challenge.command()
async def status(interaction: Interaction) -> None:
    """See which challenges you have passed"""
    await respond(interaction, reading.status, private=True)


@challenge.command()
@app_commands.rename(typed="id")
@app_commands.describe(typed="Your student number or email, as your teacher has it")
async def join(interaction: Interaction, typed: str) -> None:
    """Tell me, privately, who you are on your teacher's roster"""
    await respond(interaction, lambda request: joining.join(request, typed), private=True)
