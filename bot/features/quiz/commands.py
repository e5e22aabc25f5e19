"""`/quiz` and its options."""

from discord import Attachment, Interaction, app_commands

from bot.chat.incoming import upload
from bot.chat.respond import respond
from bot.features.kinds.options import GAME_CHOICES, GAME_HELP
from bot.features.kinds.registry import KINDS
from bot.features.quiz import handlers


@app_commands.command()
@app_commands.describe(
    position="An XGID, GNU ID, link or FEN. Leave it out to paste an analysis or let me find one",
    hours="How long votes stay open. The default is 24",
    file="A position as .xgp, .sgf or a text export. Its analysis and comment stay secret",
    game=GAME_HELP,
)
@app_commands.choices(game=GAME_CHOICES)
async def quiz(
    interaction: Interaction,
    position: str | None = None,
    hours: int = handlers.DEFAULT_HOURS,
    file: Attachment | None = None,
    game: str | None = None,
) -> None:
    """Ask the channel: what's your play?"""
    attached, kind = upload(file) if file else None, KINDS[game] if game else None
    await respond(
        interaction,
        lambda request: handlers.start(request, position, attached, hours, kind),
        private=bool(file) or handlers.starts_privately(position),
    )
