"""A player's change to a game. It is committed before it is shown."""

from dataclasses import replace

from bot.chat.request import Request
from bot.core.markdown import mention
from bot.core.replies import Reply
from bot.features.play import store
from bot.features.play.game import Game, Player
from bot.features.play.showing import carry_on, show, show_present

_PING_AFTER = 10 * 60
_SAME_VISIT = 30


async def commit(request: Request, before: Game, after: Game, seat: int) -> None:
    """Store it, show it and let the bot answer. If it comes too late, show the game as it is."""
    now, other = request.services.now(), after.players[1 - seat]
    joiner = request.user_id if before.stage == "challenge" else None
    game = await store.save(request.services, before, _pressed(request, after, seat), joiner=joiner)
    if game is None:
        await show_present(request, before.id)
        return
    try:
        await show(request, game)
    finally:  # the turn has passed even if the edit failed, and no later press owes this ping
        if other and game.on_turn == other and now - (other.pressed_at or now) > _PING_AFTER:
            ping = Reply(f"Your turn, {mention(other.user_id)}.", ping=other.user_id)
            await request.conversation.show(ping)
    await carry_on(request, game)


def _pressed(request: Request, game: Game, seat: int) -> Game:
    """With who has pressed, when and where."""
    now, earlier, other = request.services.now(), game.players[seat], game.players[1 - seat]
    own = Player(request.user_id, request.user_name, now)
    if (
        earlier
        and earlier.user_name == own.user_name
        and now - (earlier.pressed_at or 0) < _SAME_VISIT
    ):
        own = earlier  # which spares the database a write
    return replace(
        game,
        players=(own, other) if seat == 0 else (other, own),
        guild_id=request.guild_id if game.guild_id is None else game.guild_id,
        channel_id=request.channel_id,
    )
