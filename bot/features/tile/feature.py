"""What sharing tiles adds to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.declaration import Feature, route
from bot.features.tile import commands, controls, handlers

_HELP = Topic(
    "tile",
    "Tiles",
    "Show tiles",
    (
        Usage(
            "tile",
            "Show a tile, or a layout of tiles",
            ("numbers:1 5 7 9 north:3", "numbers:1 5 7 9 | 2 3 4 5 @2 / 7 1 1 1 | ."),
            shown_after_mistakes=True,
        ),
    ),
)

TILE = Feature(
    name="tile",
    commands=(commands.tile,),
    routes=(
        route(controls.ShowTiles, handlers.show),
        route(controls.ShareTiles, handlers.share),
    ),
    topics=(_HELP,),
)
