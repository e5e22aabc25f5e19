"""The option `game`, which `/play`, `/quiz` and `/practice` take."""

from discord import app_commands

from bot.features.kinds.registry import KINDS

GAME_HELP = "backgammon, checkers (American), draughts (International, 10×10), russian or brazilian"
GAME_CHOICES = [app_commands.Choice(name=name, value=name) for name in KINDS]
