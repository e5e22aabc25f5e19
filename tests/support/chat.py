"""A simulated server with a channel and two members, and ways to read what they see."""

import discord

from tests.support import wire
from tests.support.strict import rewrite_emoji


class Chat:
    def __init__(self, env, make_bot):
        self.env = env
        self._make_bot = make_bot
        self.mistakes = []
        self.nameless = ""
        """A pattern for `problems_in`."""
        env.backend.subscribers.insert(0, _rewrite_emoji)  # before the bot hears of it
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("club")
        self.ann = self.member("ann")
        self.bob = self.member("bob")

    def member(self, name, guild=None, **permissions):
        guild = guild or self.guild
        role = guild.create_role(name, permissions=discord.Permissions(**permissions))
        return guild.add_member(self.env.create_user(name), roles=[role])

    async def slash(self, command, by=None, **options):
        """The last message that a command is answered with."""
        return last(await (by or self.ann).slash(self.channel, command, **options))

    async def click(self, message, label, by=None):
        return last(await (by or self.ann).click(message, label=label))

    async def choose(self, message, label, by=None, menu=0):
        """Pick the first choice whose label holds `label`."""
        found = menus(message)[menu]
        value = next(choice["value"] for choice in found["options"] if label in choice["label"])
        return last(await (by or self.ann).select(message, [value], custom_id=found["custom_id"]))

    async def fill(self, message, label, by=None, **fields):
        """Press a button that opens a form, and submit that form."""
        member = by or self.ann
        return last(await member.submit_modal(await member.click(message, label=label), fields))

    async def restart(self):
        await self.env.restart_bot(self._make_bot())


def _rewrite_emoji(event, payload):
    if event == "INTERACTION_CREATE":
        rewrite_emoji(payload)


def last(result):
    return result.followups[-1] if result.followups else result.response


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return wire.controls({"components": rows})


def labels(message):
    buttons = (item for item in controls(message) if "label" in item)
    return [button["label"] for button in buttons if not button.get("disabled")]


def menus(message):
    return [item for item in controls(message) if "options" in item]


def choices(message, menu=0):
    return [choice["label"] for choice in menus(message)[menu]["options"]]


def fits_a_phone(text):
    return max(map(len, text.split("\n"))) <= 30


def fenced(message):
    """What stands in a message's first code block."""
    return message.content.split("```")[1].partition("\n")[2].removesuffix("\n")


async def attached(message, index=0):
    return await message.attachments[index].read()


async def save_mistakes(chat, review, name, by=None):
    """Press a player's name under a review, and then Practice."""
    return await chat.click(await chat.click(review, name, by), "Practice", by)
