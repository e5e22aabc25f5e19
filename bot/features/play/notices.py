"""The short messages that call a player back to a game. Each pings one person."""

from bot.core.markdown import mention
from bot.core.replies import Button, Reply
from bot.features.play.controls import GameControl
from bot.features.play.game import Game
from bot.features.play.replies import claim_label, due, name


def reminder(game: Game) -> Reply:
    """For the player on turn: at half time, or when the other has moved in another channel."""
    seat = game.seat_on_turn
    text = f"it is your turn in **{game.title}** against {name(game, 1 - seat)}.{due(game)}"
    return _notice(game, seat, text)


def nudge(game: Game) -> Reply:
    """For the player on turn, from the other."""
    seat = game.seat_on_turn
    text = f"{name(game, 1 - seat)} is waiting for your move in **{game.title}**.{due(game)}"
    return _notice(game, seat, text)


def time_is_up(game: Game) -> Reply:
    """For the player who has been waiting."""
    seat, label = game.seat_on_turn, claim_label(game)
    text = f"{name(game, seat)}'s time is up in **{game.title}**. {label}, or wait longer."
    claim = Button(label, GameControl(game.id, game.version, "claim"), "danger")
    return _notice(game, 1 - seat, text, claim)


def _notice(game: Game, seat: int, text: str, *more: Button) -> Reply:
    player = game.players[seat]
    assert player
    board = Button("Show the board", GameControl(game.id, game.version, "board"), "primary")
    text = f"{mention(player.user_id)}, {text}"
    return Reply(text, rows=((board, *more),), ping=player.user_id)
