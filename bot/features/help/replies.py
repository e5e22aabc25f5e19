"""The screens of `/help`. Each fits a phone, and takes the place of the one before."""

from bot.chat.request import Directory
from bot.core.replies import Choice, Menu, Reply
from bot.core.topics import Topic
from bot.features.help.controls import OVERVIEW, PickTopic


def overview_reply(directory: Directory) -> Reply:
    """A line for each topic, which starts with its first command."""
    lines = [
        f"{_tappable(directory, topic.usages[0].command)} {topic.summary}"
        if topic.usages
        else topic.summary
        for topic in directory.topics
    ]
    return _screen(directory, ["**What I can do**", *lines])


def topic_reply(directory: Directory, topic: Topic) -> Reply:
    """Each of a topic's commands, with examples that can be pasted."""
    lines = [f"**{topic.title}**"]
    for usage in topic.usages:
        lines += [f"{_tappable(directory, usage.command)} {usage.does}", *usage.examples]
    return _screen(directory, [*lines, topic.note], Choice("Overview", OVERVIEW))


def _screen(directory: Directory, lines: list[str], *first: Choice) -> Reply:
    topics = (Choice(topic.title, topic.key) for topic in directory.topics)
    menu = Menu("Pick a topic, or a game's rules", PickTopic(), (*first, *topics))
    return Reply("\n".join(filter(None, lines)), rows=(menu,), private=True, replaces=True)


def _tappable(directory: Directory, command: str) -> str:
    """A tap on this puts the command into the message box. A subcommand has its group's ID."""
    command_id = directory.command_ids.get(command.split()[0])
    return f"</{command}:{command_id}>" if command_id else f"`/{command}`"
