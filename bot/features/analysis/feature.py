"""What analysis adds to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.analysis import commands, controls
from bot.features.analysis.handlers import analysing, rollouts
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
            (
                "dice:62 moves:24/18 13/11",
                "moves:24/20 13/10 vs 24/21 13/9",
                "position:W:W6,17,18,38,41:B8,14,24,34,36",
            ),
            shown_after_mistakes=True,
        ),
    ),
    note="Its buttons add more plays, the next rolls, other scores and a rollout.",
)

ANALYSIS = Feature(
    name="analysis",
    commands=(commands.analyze,),
    routes=(
        route(Analyze, analysing.analyze_privately),
        route(controls.ShareAnalysis, analysing.share),
        route(controls.ShowPlay, analysing.show_play),
        route(controls.OpenStudy, analysing.open_study),
        route(controls.ShareStudy, analysing.share_study),
        route(controls.StartRollout, rollouts.start),
        route(controls.StopRollout, rollouts.stop),
        route(controls.ShareRollout, rollouts.share),
        route(AnalyzeMoves, analysing.analyze_moves),
        route(controls.ShareMoves, analysing.share_moves),
        route(controls.OpenLine, analysing.open_line),
        route(controls.ShowStep, analysing.show_step),
    ),
    topics=(_HELP,),
)
