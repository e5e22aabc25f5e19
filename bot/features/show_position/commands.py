"""The message menu that draws the position in anybody's message."""

from asyncio import to_thread

from discord import Interaction, Message, app_commands

from bot.chat.request import Request
from bot.chat.respond import respond
from bot.core.replies import Reply
from bot.features.backgammon import controls as backgammon
from bot.features.checker import controls as checker
from bot.features.checker.replies import with_remarks
from games.backgammon.reading import read_position
from games.checkers.fen import find_fen
from games.checkers.reading import read_line
from games.typed import MAX_TYPED, tidy


@app_commands.context_menu(name="Show position")
async def show_position(interaction: Interaction, message: Message) -> None:
    text = _all_text(message)[:MAX_TYPED]
    await respond(interaction, lambda request: _show(request, text), private=True)


async def _show(request: Request, text: str) -> Reply:
    if find_fen(tidy(text)):
        line = await to_thread(read_line, text, None)
        return with_remarks(await checker.show_privately(request, line.positions[-1]), line)
    position = await to_thread(read_position, text)
    return await backgammon.show_privately(request, position, None, "classic")


def _all_text(message: Message) -> str:
    """The text may be in a forwarded message, or in another bot's embed."""
    forwarded = message.message_snapshots
    parts: list[str | None] = [message.content, *(snapshot.content for snapshot in forwarded)]
    for embed in (*message.embeds, *(embed for snapshot in forwarded for embed in snapshot.embeds)):
        parts += [embed.title, embed.description, *(field.value for field in embed.fields)]
        parts.append(embed.footer.text)
    return "\n".join(filter(None, parts))
