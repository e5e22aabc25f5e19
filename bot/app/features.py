"""The list of features, and what follows from it."""

from collections.abc import Sequence

from bot.chat.request import Directory
from bot.features.analysis.feature import ANALYSIS
from bot.features.arena.feature import ARENA
from bot.features.backgammon.feature import BACKGAMMON
from bot.features.challenges.feature import CHALLENGES
from bot.features.checker.feature import CHECKER
from bot.features.club.feature import CLUB
from bot.features.declaration import Feature, Route
from bot.features.held.feature import HELD
from bot.features.help.feature import HELP
from bot.features.play.feature import PLAY
from bot.features.play_through.feature import PLAY_THROUGH
from bot.features.practice.feature import PRACTICE
from bot.features.privacy.feature import PRIVACY
from bot.features.quiz.feature import QUIZ
from bot.features.replay.feature import REPLAY
from bot.features.roster.feature import ROSTER
from bot.features.settings.feature import SETTINGS
from bot.features.show_position.feature import SHOW_POSITION
from bot.features.standings.feature import STANDINGS
from bot.features.teaching.feature import TEACHING
from bot.features.tile.feature import TILE
from bot.features.zones.feature import ZONES

# A feature may import those before it. `/help` and `/privacy` keep this order too.
FEATURES = (
    HELD,
    BACKGAMMON,
    CHECKER,
    TILE,
    PLAY_THROUGH,
    SHOW_POSITION,
    ANALYSIS,
    QUIZ,
    REPLAY,
    PRACTICE,
    ZONES,
    STANDINGS,
    PLAY,
    CLUB,
    ROSTER,
    CHALLENGES,
    ARENA,
    TEACHING,
    SETTINGS,
    PRIVACY,
    HELP,
)


def routes_by_name(features: Sequence[Feature]) -> dict[str, Route]:
    """Raises `ValueError` if two controls have one name, since a press could reach only one."""
    routes: dict[str, Route] = {}
    for feature in features:
        for route in feature.routes:
            if (name := route.control.NAME) in routes:
                raise ValueError(f"{feature.name} routes a second control named {name!r}")
            routes[name] = route
    return routes


def directory(features: Sequence[Feature]) -> Directory:
    """Every topic of help, and all that is kept about people."""
    return Directory(
        topics=[topic for feature in features for topic in feature.topics],
        personal=[rows for feature in features for rows in feature.personal],
    )
