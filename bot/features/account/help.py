"""`/help`. Each screen fits a phone, and takes the place of the one before."""

from bot.chat.feature import Handlers
from bot.chat.request import Directory, Request
from bot.core.controls import Control
from bot.core.replies import Choice, Menu, Reply, private_update
from bot.core.topics import Topic

handlers = Handlers()


OVERVIEW = "overview"


class PickTopic(Control):
    """The menu of topics. Each value is a topic's key, or `OVERVIEW`."""

    NAME = "help"


@handlers.command("help", private=True)
async def overview(request: Request) -> Reply:
    """See what I can do, with examples"""
    return overview_reply(request.directory)


@handlers.control
async def pick_topic(request: Request, _: PickTopic) -> Reply:
    """Show the chosen topic's page, or the overview for any other value."""
    for topic in request.directory.topics:
        if topic.key == request.chosen:
            return topic_reply(request.directory, topic)
    return overview_reply(request.directory)


def overview_reply(directory: Directory) -> Reply:
    """List the topics, each with its first command."""
    lines = [
        f"{_tappable(directory, topic.usages[0].command)} {topic.summary}"
        if topic.usages
        else topic.summary
        for topic in directory.topics
    ]
    return _screen(directory, ["**What I can do**", *lines])


def topic_reply(directory: Directory, topic: Topic) -> Reply:
    """List a topic's commands, with examples that can be pasted."""
    lines = [f"**{topic.title}**"]
    for usage in topic.usages:
        lines += [f"{_tappable(directory, usage.command)} {usage.does}", *usage.examples]
    return _screen(directory, [*lines, topic.note], Choice("Overview", OVERVIEW))


def _screen(directory: Directory, lines: list[str], *first: Choice) -> Reply:
    topics = (Choice(topic.title, topic.key) for topic in directory.topics)
    menu = Menu("Pick a topic, or a game's rules", PickTopic(), (*first, *topics))
    return private_update("\n".join(filter(None, lines)), menu)


def _tappable(directory: Directory, command: str) -> str:
    """Write a command so that a tap types it. A subcommand has its group's ID."""
    command_id = directory.command_ids.get(command.split()[0])
    return f"</{command}:{command_id}>" if command_id else f"`/{command}`"
