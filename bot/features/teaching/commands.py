"""`/class` and its options."""

from functools import partial

from discord import Attachment, Interaction, Permissions, User, app_commands

from bot.chat.incoming import upload
from bot.chat.respond import respond
from bot.features.challenges import catalogue
from bot.features.challenges.options import NAME_HELP, suggestions
from bot.features.roster import store
from bot.features.roster.listing import section_names
from bot.features.teaching.controls import Format
from bot.features.teaching.handlers import (
    adding,
    arena,
    assigning,
    exporting,
    extending,
    progress,
    roster,
    student,
)
from bot.features.zones.options import ZONE_HELP, zone_names
from bot.storage.database import Database
from classroom.challenges import BUILT_IN

_ONLY = "Only this challenge"

class_ = app_commands.Group(
    name="class",
    description="Set coding challenges and see the marks",
    default_permissions=Permissions(manage_guild=True),
    allowed_contexts=app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    ),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
)


async def _challenges(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await suggestions(interaction, typed, partial(catalogue.entries, hidden=True), BUILT_IN)


async def _sections(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    async def load(database: Database, guild_id: int) -> list[str]:
        return section_names(row.listing for row in await store.rows(database, guild_id))

    return await suggestions(interaction, typed, load)


@class_.command()
@app_commands.describe(
    name=NAME_HELP,
    deadline="Friday 5pm, tomorrow, Jan 15, 3 days, or none",
    section="Only for this section of the roster",
    timezone=ZONE_HELP,
    opens="When students can first read it, or now",
    closes="When even late work is no longer taken, or none",
    answers="False takes only Python, and no answers from other languages",
)
@app_commands.autocomplete(name=_challenges, section=_sections, timezone=zone_names)
async def assign(
    interaction: Interaction,
    name: str,
    deadline: str | None = None,
    section: str | None = None,
    timezone: str | None = None,
    opens: str | None = None,
    closes: str | None = None,
    answers: bool | None = None,
) -> None:
    """Post a challenge in this channel"""
    times = {"opens_at": opens, "deadline": deadline, "closes_at": closes}
    order = assigning.Order(name=name, times=times, section=section, answers=answers)
    await respond(interaction, lambda request: assigning.assign(request, order, timezone))


@class_.command(name="progress")
@app_commands.describe(name=_ONLY, section="Only this section")
@app_commands.autocomplete(name=_challenges, section=_sections)
async def show_progress(
    interaction: Interaction, name: str | None = None, section: str | None = None
) -> None:
    """See who has passed and who is stuck"""
    await respond(interaction, lambda request: progress.show(request, name, section), private=True)


@class_.command()
@app_commands.rename(wanted="format")
@app_commands.describe(name=_ONLY, wanted="attempts with their code, or a gradebook's import")
@app_commands.autocomplete(name=_challenges)
async def export(
    interaction: Interaction, name: str | None = None, wanted: Format = "attempts"
) -> None:
    """Download the marks and the code"""
    await respond(
        interaction, lambda request: exporting.export(request, name, wanted), private=True
    )


@class_.command()
@app_commands.describe(file="A zip of exercises, or a one-file challenge in a .py")
async def add(interaction: Interaction, file: Attachment) -> None:
    """Add exercises of your own, or correct them"""
    await respond(interaction, lambda request: adding.add(request, upload(file)), private=True)


@class_.command()
@app_commands.describe(name=NAME_HELP)
@app_commands.autocomplete(name=_challenges)
async def remove(interaction: Interaction, name: str) -> None:
    """Hide or delete a challenge of your own, or take back a built-in one"""
    await respond(interaction, lambda request: assigning.remove(request, name), private=True)


@class_.command(name="roster")
@app_commands.describe(file="A CSV from Canvas or Moodle, or with name, email, id and section")
async def show_roster(interaction: Interaction, file: Attachment | None = None) -> None:
    """Upload your list of students, or confirm those who have joined"""
    sent = upload(file) if file else None
    await respond(interaction, lambda request: roster.roster(request, sent), private=True)


@class_.command(name="student")
@app_commands.describe(member="The student")
async def show_student(interaction: Interaction, member: User) -> None:
    """See one student's code, set a mark, comment, or mend their link"""
    await respond(
        interaction,
        lambda request: student.show(request, member.id, member.display_name),
        private=True,
    )


@class_.command()
@app_commands.describe(
    member="The student", name=NAME_HELP, deadline="Monday 5pm, 2 days for that much more, or none"
)
@app_commands.autocomplete(name=_challenges)
async def extend(interaction: Interaction, member: User, name: str, deadline: str) -> None:
    """Give one student more time"""
    await respond(
        interaction,
        lambda request: extending.extend(request, member.id, member.display_name, name, deadline),
        private=True,
    )


@class_.command(name="arena")
async def start_arena(interaction: Interaction) -> None:
    """Let your students' choose-move programs play a tournament"""
    await respond(interaction, arena.start)
