"""What standings add to the bot. `/play` and `/club` supply their results."""

from bot.core.topics import Topic, Usage
from bot.features.declaration import Feature, route
from bot.features.standings import commands, controls, handlers, schema

_HELP = Topic(
    "standings",
    "Standings",
    "Points and ratings",
    (Usage("standings", "See this server's tables, and your own place", ("month:January",)),),
    note="Each answer to the daily position earns 1 to 10 points, by the equity that it loses. "
    "Each `/play` against another member changes your rating for that game.",
)

STANDINGS = Feature(
    name="standings",
    commands=(commands.standings,),
    routes=(
        route(controls.OpenTable, handlers.open_table),
        route(controls.OpenMonth, handlers.open_month),
        route(controls.DownloadStandings, handlers.download),
    ),
    topics=(_HELP,),
    personal=schema.PERSONAL,
    expiry=schema.EXPIRY,
)
