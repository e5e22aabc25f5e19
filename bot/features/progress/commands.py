"""`/games` and its controls."""

from bot.chat.feature import Feature, Handlers
from bot.chat.request import Request
from bot.core.replies import MAX_CHOICES, Reply, private_reply
from bot.features.play import board
from bot.features.play import store as play_store
from bot.features.play.replies import GONE
from bot.features.progress import replies, store
from bot.features.progress.replies import PostGame

handlers = Handlers()


@handlers.command("games", private=True)
async def list_games(request: Request) -> Reply:
    """See your open games and your record"""
    found = await store.open_games(request.services, request.user_id, MAX_CHOICES)
    results = await store.results(request.services, request.user_id)
    return replies.games_reply(found, results, request.user_id, request.services.now())


@handlers.control
async def post_game(request: Request, _: PostGame) -> Reply | None:
    """Show the chosen game in this channel, where it can go on."""
    game = await play_store.load(request.services, request.chosen)
    if game is None or game.seat_of(request.user_id) is None:
        return private_reply(GONE)
    if request.is_alone and not game.level:
        return private_reply(
            "Only you can see my replies here, so your opponent would not see your move. "
            "Use `/games` in a channel that both of you can see."
        )
    await board.post(request, game)
    return None


FEATURE = Feature(name="progress", handlers=(handlers,))
