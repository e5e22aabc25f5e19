"""What `/help` and its menu do."""

from bot.chat.request import Request
from bot.core.replies import Reply
from bot.features.help.controls import PickTopic
from bot.features.help.replies import overview_reply, topic_reply


async def overview(request: Request) -> Reply:
    """The first screen."""
    return overview_reply(request.directory)


async def pick_topic(request: Request, _: PickTopic) -> Reply:
    """The chosen topic's page, or the overview for any other value."""
    for topic in request.directory.topics:
        if topic.key == request.chosen:
            return topic_reply(request.directory, topic)
    return overview_reply(request.directory)
