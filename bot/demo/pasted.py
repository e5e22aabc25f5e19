"""Answers text in the channel, since the page has no Apps menu and takes no pasted command."""

import re

import discord
import simcord
from discord import AppCommandOptionType, app_commands

from bot.demo.server import Server

_SHOW_POSITION = "Show position"
_USE_THE_LIST = (
    "This page cannot run that as pasted text. Type `/`, choose the command from the list, and "
    "then add its options."
)


async def answer_text(server: Server, message: discord.Message) -> None:
    """Run a pasted command, or Show position on the message that this one replies to."""
    author = next(person for person in server.people if person.id == message.author.id)
    text, target = message.content.strip(" `\n"), message.reference and message.reference.resolved
    if isinstance(target, discord.Message) and text.casefold() == _SHOW_POSITION.casefold():
        await author.context_menu(server.channel, _SHOW_POSITION, target)
    elif text.startswith("/"):
        try:
            name, options = _read_command(server, text)
            is_shown = not (await author.slash(server.channel, name, **options)).modal
        except (ValueError, simcord.SetupError):
            is_shown = False
        if not is_shown:
            await message.reply(_USE_THE_LIST)


def _read_command(server: Server, text: str) -> tuple[str, dict[str, object]]:
    """Read `/tile numbers:1 5 7 9 north:3`. Raises `ValueError` if it is no such command."""
    for command in server.bot.tree.walk_commands():
        found = re.fullmatch(rf"/{command.qualified_name}(\s.*)?", text, re.DOTALL)
        if found and isinstance(command, app_commands.Command):
            types = {option.display_name: option.type for option in command.parameters}
            before, *pairs = re.split(rf"\s({'|'.join(types)}):", found[1] or "")
            if not before.strip() and all(pairs[::2]):  # with no options, any colon matches
                typed = zip(pairs[::2], map(str.strip, pairs[1::2]), strict=True)
                return command.qualified_name, {
                    name: _value(server, types[name], value) for name, value in typed
                }
    raise ValueError(text)


def _value(server: Server, kind: AppCommandOptionType, text: str) -> object:
    """Read an option. What it cannot read stays text, which simcord then refuses."""
    if kind is AppCommandOptionType.integer:
        return int(text)
    if kind is AppCommandOptionType.boolean:
        return {"true": True, "false": False}.get(text.lower(), text)
    if kind is AppCommandOptionType.user:
        people = {person.name.lower(): person for person in server.people}
        return people.get(text.lower().removeprefix("@"), text)
    return text
