"""The option `variant`, which `/analyze` takes too."""

from discord import app_commands

from games.checkers.variants import VARIANTS

VARIANT_HELP = (
    "The rules of checkers. Leave it out, and I work them out from the position and moves"
)
VARIANT_CHOICES = [app_commands.Choice(name=name, value=name) for name in VARIANTS]
