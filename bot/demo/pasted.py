"""Answers text in the channel, since the page has no Apps menu and takes no pasted command."""

import re
from contextlib import suppress
from typing import Any

import discord
import simcord
from discord import AppCommandOptionType, app_commands

from bot.demo.server import Server
from games.errors import InputError, quote
from games.typed import read_number

_SHOW_POSITION = "Show position"
_USE_THE_LIST = "Type `/`, and choose the command from the list."


async def answer_text(server: Server, message: discord.Message) -> None:
    """Run a pasted command, or Show position on the message that this one replies to."""
    author = next(person for person in server.people if person.id == message.author.id)
    text, target = message.content.strip(" `\n"), message.reference and message.reference.resolved
    if isinstance(target, discord.Message) and text.casefold() == _SHOW_POSITION.casefold():
        await author.context_menu(server.channel, _SHOW_POSITION, target)
    elif text.startswith("/"):
        try:
            await _run(server, author, text)
        except InputError as error:
            await message.reply(str(error))
        except simcord.OptionError as error:
            await message.reply(f"The option `{error.option}` is missing or wrong. {_USE_THE_LIST}")


async def _run(server: Server, author: simcord.MemberActor, text: str) -> None:
    """Run a text such as `/tile numbers:1 5 7 9 north:3`. Raises `InputError` if it cannot."""
    for command in server.bot.tree.walk_commands():
        found = re.fullmatch(rf"/{command.qualified_name}(\s.*)?", text, re.DOTALL | re.IGNORECASE)
        if found and isinstance(command, app_commands.Command):
            break
    else:
        raise InputError(f"I do not know the command {quote(text)}. {_USE_THE_LIST}")
    if command.qualified_name not in author.available_commands(server.channel):
        raise InputError("That command is for organisers. Under **Viewing as**, choose Organiser.")
    options = _read_options(server, command, found[1] or "")
    if (await author.slash(server.channel, command.qualified_name, **options)).modal:
        raise InputError(f"A pasted command cannot open its form. {_USE_THE_LIST}")


def _read_options(
    server: Server, command: app_commands.Command[Any, ..., Any], text: str
) -> dict[str, object]:
    known = {option.display_name: option for option in command.parameters}
    before, *pairs = re.split(rf"\s({'|'.join(known)}):", text) if known else [text]
    if before.strip():
        names = ", ".join(f"`{name}:`" for name in known) or "none"
        raise InputError(f"I cannot read {quote(before)}. This command's options are: {names}")
    typed = zip(pairs[::2], pairs[1::2], strict=True)
    return {name: _value(server, known[name], value.strip()) for name, value in typed}


def _value(server: Server, option: app_commands.Parameter, text: str) -> object:
    """Read an option. What it cannot read stays text, which simcord then refuses."""
    if option.type is AppCommandOptionType.integer:
        return read_number(text, f"`{option.display_name}`")
    if option.type is AppCommandOptionType.number:
        with suppress(ValueError):
            return float(text.removesuffix("%"))
    named: dict[str, object] = {choice.name.lower(): choice.value for choice in option.choices}
    if option.type is AppCommandOptionType.boolean:
        named = {"true": True, "false": False}
    elif option.type is AppCommandOptionType.user:
        named = {person.name.lower(): person for person in server.people}
    return named.get(text.lower().removeprefix("@"), text)
