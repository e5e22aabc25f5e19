"""`/games` and its controls."""

from asyncio import to_thread

from bot.chat.feature import Feature, Handlers
from bot.chat.request import Request, command_view
from bot.core.replies import MAX_CHOICES, Reply, private_reply
from bot.core.topics import Topic, Usage
from bot.features.play import board
from bot.features.play import store as play_store
from bot.features.play.replies import GONE, StudyGame, record
from bot.features.progress import replies, store
from bot.features.progress.replies import PostGame
from bot.features.replay.viewer import keep_file, move_reply, private_review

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


@handlers.control
async def study(request: Request, pressed: StudyGame) -> Reply:
    """Store a finished game as a replay, and open that or its review."""
    await request.conversation.think()
    game = await play_store.load(request.services, pressed.key)
    if game is None:
        return private_reply("This game is no longer stored. Send its file to `/replay`.")
    file = await to_thread(record, game)
    replay, _ = await keep_file(request, file.content, game.kind.record_format, game.id)
    if pressed.review_game == game.kind.reviewer.key_of(1):
        return await private_review(request, replay.id, pressed.review_game)
    return await move_reply(request, replay.id, await command_view(request, None, game.style), 1, 1)


_HELP = Topic(
    "games", "Your games and progress", "", (Usage("games", "See your open games and your record"),)
)


FEATURE = Feature(name="progress", handlers=(handlers,), topics=(_HELP,))
