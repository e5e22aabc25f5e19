"""Everything that the bot answers to. A new command or control is listed here."""

from typing import Any

from discord import app_commands

from bot.chat.request import Control
from bot.features.analysis import handlers as analysis_handlers
from bot.features.analysis.commands import analyze
from bot.features.backgammon import controls as backgammon_controls
from bot.features.backgammon.commands import backgammon
from bot.features.challenges.commands import challenge, class_
from bot.features.challenges.handlers import students
from bot.features.checker import controls as checker_controls
from bot.features.checker.commands import checker
from bot.features.help.commands import help_command
from bot.features.play.commands import games, play
from bot.features.play.handlers import starting, turns
from bot.features.privacy import handlers as privacy_handlers
from bot.features.privacy.commands import privacy
from bot.features.quiz import handlers as quiz_handlers
from bot.features.quiz.commands import quiz
from bot.features.replay import handlers as replay_handlers
from bot.features.replay.commands import replay
from bot.features.show_position.commands import show_position
from bot.features.tile import controls as tile_controls
from bot.features.tile.commands import tile

COMMANDS: list[
    app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu
] = [
    backgammon,
    tile,
    checker,
    analyze,
    quiz,
    replay,
    play,
    games,
    challenge,
    class_,
    help_command,
    privacy,
    show_position,
]

# The names are part of every button ever posted, so they never change.
CONTROLS: dict[str, Control] = {
    **backgammon_controls.CONTROLS,
    **tile_controls.CONTROLS,
    **checker_controls.CONTROLS,
    **analysis_handlers.CONTROLS,
    **quiz_handlers.CONTROLS,
    **replay_handlers.CONTROLS,
    **starting.CONTROLS,
    **turns.CONTROLS,
    **students.CONTROLS,
    **privacy_handlers.CONTROLS,
}
