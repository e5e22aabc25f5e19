from discord import Interaction, User, app_commands

from bot.chat.respond import respond
from bot.core.styles import Style
from bot.features.play.game import Kind
from bot.features.play.handlers import starting
from games.levels import Level


@app_commands.command(description="Play a game against a friend or me")
@app_commands.describe(
    game="backgammon, checkers (American, 8×8) or draughts (International, 10×10)",
    opponent="Whom to challenge. Leave it out to play against me",
    points="The length of a backgammon match, from 1 (the default) to 25",
    level="How well I play. The default is medium",
    style="picture (the default), classic, or compact for phones",
)
async def play(
    interaction: Interaction,
    game: Kind,
    opponent: User | None = None,
    points: int = 1,
    level: Level = "medium",
    style: Style = "picture",
) -> None:
    other = None
    if opponent and opponent != interaction.client.user:
        other = starting.Opponent(opponent.id, opponent.display_name, opponent.bot)
    await respond(
        interaction, lambda request: starting.start(request, game, other, points, level, style)
    )


@app_commands.command(description="See your open games and your record")
async def games(interaction: Interaction) -> None:
    await respond(interaction, starting.list_games, private=True)
