"""`/play`, `/games` and their options."""

from discord import Interaction, User, app_commands

from bot.chat.respond import respond
from bot.core.styles import Style
from bot.features.kinds.options import GAME_CHOICES, GAME_HELP
from bot.features.kinds.registry import KINDS
from bot.features.play.game import DEFAULT_HOURS
from bot.features.play.handlers import starting
from games.levels import Level


@app_commands.command()
@app_commands.describe(
    game=GAME_HELP,
    opponent="Whom to challenge. Leave it out to play against me",
    points="The length of a backgammon match, from 1 (the default) to 25",
    level="How well I play. The default is medium",
    style="picture, classic, or compact for phones. The default is picture, or your /settings",
    tutor="Against me: I speak up before a costly move, and the game stays out of your record",
    hours="Against a person: the time for a move, up to 168. The default is 48",
)
@app_commands.choices(game=GAME_CHOICES)
async def play(
    interaction: Interaction,
    game: str,
    opponent: User | None = None,
    points: int = 1,
    level: Level = "medium",
    style: Style | None = None,
    tutor: bool = False,
    hours: int = DEFAULT_HOURS,
) -> None:
    """Play a game against a friend or me"""
    other = None
    if opponent and opponent != interaction.client.user:
        other = starting.Opponent(opponent.id, opponent.display_name, opponent.bot)
    terms = starting.Terms(KINDS[game], points, level, style, tutor, hours)
    await respond(interaction, lambda request: starting.start(request, other, terms))


@app_commands.command()
async def games(interaction: Interaction) -> None:
    """See your open games and your record"""
    await respond(interaction, starting.list_games, private=True)
