"""`/help`. Each screen fits a phone, and takes the place of the one before."""

from contextlib import suppress
from dataclasses import replace

from bot.chat.feature import Handlers
from bot.chat.request import Directory, Request
from bot.core.controls import Control
from bot.core.errors import RefusalError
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
    return overview_reply(await _own_directory(request))


@handlers.control
async def pick_topic(request: Request, _: PickTopic) -> Reply:
    """Show the chosen topic's page, or the overview for any other value."""
    directory = await _own_directory(request)
    for topic in directory.topics:
        if topic.key == request.chosen:
            return topic_reply(directory, topic)
    return overview_reply(directory)


async def _own_directory(request: Request) -> Directory:
    """Leave out the topics of organisers' commands that the caller cannot use here."""
    topics = request.directory.topics
    guarded = {_group(topic) for topic in topics if topic.is_for_organisers}
    hidden = {group for group in guarded if not await _may_use(request, group)}
    kept = [topic for topic in topics if not (topic.is_for_organisers and _group(topic) in hidden)]
    return replace(request.directory, topics=kept)


def _group(topic: Topic) -> str:
    return topic.usages[0].command.split()[0]


async def _may_use(request: Request, command: str) -> bool:
    with suppress(RefusalError):  # the rest of the help does not need Discord's answer
        return request.is_installed and (request.may_manage or await request.is_delegate(command))
    return False


def overview_reply(directory: Directory) -> Reply:
    """Give the main commands a line each, and only name the others."""
    main, more, organisers = [], [], []
    for topic in directory.topics:
        if topic.usages:
            command = _tappable(directory, topic.usages[0].command)
            if topic.is_for_organisers:
                organisers.append(command)
            elif topic.summary:
                main.append(f"{command} {topic.summary}")
            else:
                more.append(command)
    lines = ["**What I can do**", *main, f"**More:** {' '.join(more)}"]
    if organisers:
        lines.append(f"**For organisers:** {' '.join(organisers)}")
    return _screen(directory, lines)


def topic_reply(directory: Directory, topic: Topic) -> Reply:
    """List a topic's commands, with examples that can be pasted."""
    lines = [f"**{topic.title}**"]
    for usage in topic.usages:
        lines += [f"{_tappable(directory, usage.command)} {usage.does}", *usage.examples]
    return _screen(directory, [*lines, topic.note], Choice("Overview", OVERVIEW))


def _screen(directory: Directory, lines: list[str], *first: Choice) -> Reply:
    commands_first = sorted(directory.topics, key=lambda topic: not topic.usages)
    topics = (Choice(topic.title, topic.key) for topic in commands_first)
    menu = Menu("Examples and rules", PickTopic(), (*first, *topics))
    return private_update("\n".join(filter(None, lines)), menu)


def _tappable(directory: Directory, command: str) -> str:
    """Write a command so that a tap types it. A subcommand has its group's ID."""
    command_id = directory.command_ids.get(command.split()[0])
    return f"</{command}:{command_id}>" if command_id else f"`/{command}`"
