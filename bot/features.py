"""Everything that the bot answers to. A new command or control is listed here."""

from typing import Any

from discord import app_commands

from bot.analysis import handlers as analysis_handlers
from bot.analysis.commands import analyze
from bot.backgammon import controls as backgammon_controls
from bot.backgammon.commands import backgammon
from bot.checker import controls as checker_controls
from bot.checker.commands import checker
from bot.classroom import students
from bot.classroom.commands import challenge, class_
from bot.help.commands import help_command
from bot.play import starting, turns
from bot.play.commands import games, play
from bot.privacy import handlers as privacy_handlers
from bot.privacy.commands import privacy
from bot.quiz import handlers as quiz_handlers
from bot.quiz.commands import quiz
from bot.replay import handlers as replay_handlers
from bot.replay.commands import replay
from bot.request import Control
from bot.show_position import show_position
from bot.tile import controls as tile_controls
from bot.tile.commands import tile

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
