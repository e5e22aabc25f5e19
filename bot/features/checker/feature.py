"""What sharing a checkers position adds to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.checker import commands, controls, handlers
from bot.features.declaration import Feature, route

_HELP = Topic(
    "checker",
    "Checkers positions",
    "Show a checkers board",
    (
        Usage(
            "checker",
            "Show a checkers or draughts position, or a plain checkerboard",
            (
                "moves:11-15 23-19 style:picture",
                "position:W:W27,K19:B5,12",
                "moves:c3-d4 f6-g5 variant:brazilian",
                "size:8",
            ),
            shown_after_mistakes=True,
        ),
    ),
)

CHECKER = Feature(
    name="checker",
    commands=(commands.checker,),
    routes=(
        route(controls.ShowPosition, handlers.show_position),
        route(controls.SharePosition, handlers.share_position),
        route(controls.ShowPlainBoard, handlers.show_plain_board),
        route(controls.SharePlainBoard, handlers.share_plain_board),
    ),
    topics=(_HELP,),
)
