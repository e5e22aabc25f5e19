"""`/play`, `/games` and their options."""

from discord import Interaction, User, app_commands

from bot.chat.respond import respond
from bot.core.styles import Style
from bot.features.kinds.options import GAME_CHOICES, GAME_HELP
from bot.features.kinds.registry import KINDS
from bot.features.play.handlers import starting
from games.levels import Level


@app_commands.command()
@app_commands.describe(
    game=GAME_HELP,
    opponent="Whom to challenge. Leave it out to play against me",
    points="The length of a backgammon match, from 1 (the default) to 25",
    level="How well I play. The default is medium",
    style="picture, classic, or compact for phones. The default is picture, or your /settings",
)
@app_commands.choices(game=GAME_CHOICES)
async def play(
    interaction: Interaction,
    game: str,
    opponent: User | None = None,
    points: int = 1,
    level: Level = "medium",
    style: Style | None = None,
) -> None:
    """Play a game against a friend or me"""
    other = None
    if opponent and opponent != interaction.client.user:
        other = starting.Opponent(opponent.id, opponent.display_name, opponent.bot)
    await respond(
        interaction,
        lambda request: starting.start(request, KINDS[game], other, points, level, style),
    )


@app_commands.command()
async def games(interaction: Interaction) -> None:
    """See your open games and your record"""
    await respond(interaction, starting.list_games, private=True)
