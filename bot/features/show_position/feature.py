"""What the message menu adds to the bot."""

from bot.core.topics import Topic
from bot.features.declaration import Feature
from bot.features.show_position import commands

_HELP = Topic(
    "show-position",
    "Positions in messages",
    "**Apps > Show position** on a message",
    note=(
        "Hold or right-click a message, then choose Apps > Show position to draw the board "
        "in its text or its file."
    ),
)

SHOW_POSITION = Feature(
    name="show_position",
    commands=(commands.show_position,),
    topics=(_HELP,),
)
