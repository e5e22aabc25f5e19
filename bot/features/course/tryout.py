"""Work with no grade: Try it runs a student's code on their own input, and Download is for home."""

from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.core.replies import File, Reply
from bot.features.course import catalogue
from bot.features.course.access import readable
from bot.features.course.controls import Download

handlers = Handlers()


@handlers.control
async def download(request: Request, pressed: Download) -> Reply:
    """Give a zip to work on at home. Raises as `readable` does."""
    database, guild_id = request.database, request.guild_id
    entry, _ = await readable(request, pressed.name)
    await request.conversation.think()
    brief = await catalogue.brief_of(database, guild_id, entry)
    checks = await catalogue.checks_of(database, guild_id, entry)
    content = await request.services.sandbox.home_zip(request.user_id, brief, checks)
    text = (
        f"Here are the starter and the visible tests of **{entry.name}**. Unpack the zip, and read "
        "`README.md` to run them with `pytest`. Only work that you submit here counts."
    )
    return Reply(text, (File(f"{entry.name}.zip", content),), private=True, replaces=True)
