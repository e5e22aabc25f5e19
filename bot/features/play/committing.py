"""A player's change to a game. It is committed before it is shown."""

from dataclasses import replace

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import mention
from bot.core.replies import Reply
from bot.features.play import notices, store
from bot.features.play.game import Game, Player
from bot.features.play.showing import carry_on, show, show_present

_PING_AFTER = 10 * 60
_SAME_VISIT = 30


def presser(request: Request) -> Player:
    """The caller, as they are now."""
    return Player(request.user_id, request.user_name, request.services.now(), request.channel_id)


async def commit(
    request: Request, before: Game, after: Game, seat: int, *, anew: bool = False
) -> None:
    """Store it, show it and let the bot answer. If it comes too late, show the game as it is.

    `anew` shows it in a new message. Raises `RefusalError` for an offer made after one's time.
    """
    is_offer = after.is_interlude(before) and before.seconds_left is None
    if is_offer and before.is_overdue(request.services.now()):
        raise RefusalError("Your time is up, so you can offer nothing. Make your move first.")
    joiner = request.user_id if before.stage == "challenge" else None
    game = await store.save(request.services, before, _pressed(request, after, seat), joiner=joiner)
    if game is None:
        await show_present(request, before.id)
        return
    try:
        await show(request, game, anew=anew)
    finally:  # the turn has passed even if the edit failed, and no later press owes this ping
        if (other := game.players[1 - seat]) and game.on_turn == other:
            await _call_over(request, game, other)
    await carry_on(request, game)


async def _call_over(request: Request, game: Game, player: Player) -> None:
    """Somebody who is watching another channel, or none, would not see that it is their turn."""
    now, their_channel = request.services.now(), player.channel_id or request.channel_id
    if their_channel != request.channel_id:
        posted = await request.post(
            their_channel, 0, notices.reminder(game), f"{game.id}{game.version}t"
        )
        if posted and not posted.refusal:
            return
    if now - (player.pressed_at or now) > _PING_AFTER:
        ping = Reply(f"Your turn, {mention(player.user_id)}.", ping=player.user_id)
        await request.conversation.show(ping)


def _pressed(request: Request, game: Game, seat: int) -> Game:
    """With who has pressed, when and where."""
    own, earlier, other = presser(request), game.players[seat], game.players[1 - seat]
    if (
        earlier
        and earlier == replace(own, pressed_at=earlier.pressed_at)
        and request.services.now() - (earlier.pressed_at or 0) < _SAME_VISIT
    ):
        own = earlier  # which spares the database a write
    return replace(
        game,
        players=(own, other) if seat == 0 else (other, own),
        guild_id=request.guild_id if game.guild_id is None else game.guild_id,
    )
