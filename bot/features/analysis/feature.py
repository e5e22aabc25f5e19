"""What analysis adds to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.analysis import commands, controls, handlers
from bot.features.backgammon.controls import Analyze
from bot.features.checker.controls import AnalyzeMoves
from bot.features.declaration import Feature, route

_HELP = Topic(
    "analysis",
    "Analysis",
    "Find the best play",
    (
        Usage(
            "analyze",
            "Find the best play, cube action or checkers move",
            ("dice:62 moves:24/18 13/11", "position:W:W6,17,18,38,41:B8,14,24,34,36"),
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
        route(AnalyzeMoves, handlers.analyze_moves),
        route(controls.ShareMoves, handlers.share_moves),
        route(controls.OpenLine, handlers.open_line),
        route(controls.ShowStep, handlers.show_step),
    ),
    topics=(_HELP,),
)
