"""What the player who is waiting can do: nudge the other, and claim the win when time is up."""

from dataclasses import replace

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import moment
from bot.core.replies import Reply, aside
from bot.features.play import notices, owed, store
from bot.features.play.committing import commit
from bot.features.play.downtime import note_uptime
from bot.features.play.game import Game
from bot.features.play.replies import GONE, claim_label, name
from bot.features.play.showing import show


async def nudge(request: Request, game: Game) -> Reply | None:
    """Ping the player on turn, once a turn. Raises `RefusalError` for that player themselves."""
    _check_waiting(request, game, "Nudge is for the player who is waiting.")
    if is_overdue := game.is_overdue(request.services.now()):
        await show(request, game)  # which now offers the claim
    if await owed.claim_nudge(request.services, game.id):
        return notices.nudge(game)
    if is_overdue:
        return None
    text = f"You have already nudged {name(game, game.seat_on_turn)} for this move."
    return aside(f"{text} {_claim_from(game)}" if game.due_at else text)


async def claim(request: Request, game: Game) -> Reply | None:
    """End the game. Raises `RefusalError` unless the other player's time is up."""
    await note_uptime(request.services)  # the bot may have only just come back
    present = await store.load(request.services, game.id)
    if present is None:
        return aside(GONE)
    if present.table is None or present.stage == "over":
        await show(request, present)
        return None
    _check_waiting(request, present, "Only the player who is waiting can claim the win.")
    if not present.is_overdue(request.services.now()):
        late = name(present, present.seat_on_turn)
        raise RefusalError(f"{late} still has time. {_claim_from(present)}")
    over = replace(present, table=present.table.time_out())
    await commit(request, present, over, 1 - present.seat_on_turn)
    return None


def _check_waiting(request: Request, game: Game, otherwise: str) -> None:
    if game.level or game.seat_of(request.user_id) == game.seat_on_turn:
        raise RefusalError(f"It is your turn. {otherwise}")


def _claim_from(game: Game) -> str:
    return f"You can {claim_label(game).lower()} from {moment(game.due_at)}." if game.due_at else ""
