"""What analysis adds to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.analysis import commands, controls, handlers
from bot.features.backgammon.controls import Analyze
from bot.features.declaration import Feature, route

_HELP = Topic(
    "analysis",
    "Analysis",
    "Find the best play",
    (
        Usage(
            "analyze",
            "Find the best backgammon play or cube action",
            ("dice:62 moves:24/18 13/11",),
            shown_after_mistakes=True,
        ),
    ),
)

ANALYSIS = Feature(
    name="analysis",
    commands=(commands.analyze,),
    routes=(
        route(Analyze, handlers.analyze_privately),
        route(controls.ShareAnalysis, handlers.share),
        route(controls.ShowPlay, handlers.show_play),
    ),
    topics=(_HELP,),
)
