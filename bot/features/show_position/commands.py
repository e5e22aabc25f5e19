"""Apps > Show position, on any message."""

from asyncio import to_thread

from discord import Interaction, Message, app_commands

from bot.chat.respond import respond
from bot.features.show_position.replies import found_position_reply
from games.typed import MAX_TYPED


@app_commands.context_menu(name="Show position")
async def show_position(interaction: Interaction, message: Message) -> None:
    """Draw the first position in a message, for the caller alone."""
    text = _all_text(message)[:MAX_TYPED]
    await respond(interaction, lambda _: to_thread(found_position_reply, text), private=True)


def _all_text(message: Message) -> str:
    """The text may be in a forwarded message, or in another bot's embed."""
    forwarded = message.message_snapshots
    parts: list[str | None] = [message.content, *(snapshot.content for snapshot in forwarded)]
    for embed in (*message.embeds, *(embed for snapshot in forwarded for embed in snapshot.embeds)):
        parts += [embed.title, embed.description, *(field.value for field in embed.fields)]
        parts.append(embed.footer.text)
    return "\n".join(filter(None, parts))
