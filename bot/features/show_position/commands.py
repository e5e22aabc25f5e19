"""Apps > Show position, on any message."""

from discord import Interaction, Message, app_commands

from bot.chat.incoming import upload
from bot.chat.respond import respond
from bot.features.show_position import handlers
from games.typed import MAX_TYPED


@app_commands.context_menu(name="Show position")
async def show_position(interaction: Interaction, message: Message) -> None:
    """Draw the first position in a message or its attachments, for the caller alone."""
    text = _all_text(message)[:MAX_TYPED]
    forwarded = (file for snapshot in message.message_snapshots for file in snapshot.attachments)
    files = [upload(file) for file in (*message.attachments, *forwarded)]
    await respond(interaction, lambda request: handlers.show(request, text, files), private=True)


def _all_text(message: Message) -> str:
    """The text may be in a forwarded message, or in another bot's embed."""
    forwarded = message.message_snapshots
    parts: list[str | None] = [message.content, *(snapshot.content for snapshot in forwarded)]
    for embed in (*message.embeds, *(embed for snapshot in forwarded for embed in snapshot.embeds)):
        parts += [embed.title, embed.description, *(field.value for field in embed.fields)]
        parts.append(embed.footer.text)
    return "\n".join(filter(None, parts))
