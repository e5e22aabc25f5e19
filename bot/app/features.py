"""The list of features, and what follows from it."""

from collections.abc import Sequence

from bot.chat.feature import Feature, Route
from bot.chat.request import Directory
from bot.features.account import commands as account_commands
from bot.features.analysis import commands as analysis_commands
from bot.features.boards import commands as boards_commands
from bot.features.club import commands as club_commands
from bot.features.course import commands as course_commands
from bot.features.events import commands as events_commands
from bot.features.play import commands as play_commands
from bot.features.practice import commands as practice_commands
from bot.features.progress import commands as progress_commands
from bot.features.quiz import commands as quiz_commands
from bot.features.replay import commands as replay_commands

# `/help` and `/privacy` keep this order.
FEATURES = (
    play_commands.FEATURE,
    progress_commands.FEATURE,
    boards_commands.FEATURE,
    analysis_commands.FEATURE,
    replay_commands.FEATURE,
    quiz_commands.FEATURE,
    practice_commands.FEATURE,
    club_commands.FEATURE,
    events_commands.FEATURE,
    course_commands.FEATURE,
    account_commands.FEATURE,
)


def routes_by_name(features: Sequence[Feature]) -> dict[str, Route]:
    """Map each control's name to its route. Raises `ValueError` if two have one name."""
    routes: dict[str, Route] = {}
    for feature in features:
        for route in feature.routes:
            if (name := route.control.NAME) in routes:
                raise ValueError(f"{feature.name} routes a second control named {name!r}")
            routes[name] = route
    return routes


def directory(features: Sequence[Feature]) -> Directory:
    """Collect every topic of help, and all that is kept about people."""
    return Directory(
        topics=[topic for feature in features for topic in feature.topics],
        personal=[rows for feature in features for rows in feature.personal],
    )
