"""`/games`, its lists, and the way from a finished game to its replay."""

from asyncio import to_thread

from bot.chat.feature import Feature, Handlers
from bot.chat.request import Request, command_view
from bot.core.errors import RefusalError
from bot.core.pages import page_of
from bot.core.replies import MAX_CHOICES, Reply, private_reply
from bot.core.topics import Topic, Usage
from bot.features.play import board
from bot.features.play import store as play_store
from bot.features.play.game import Game
from bot.features.play.replies import GONE, StudyGame, record
from bot.features.practice import store as practice_store
from bot.features.progress import pr, replies, store
from bot.features.progress.replies import (
    PAGE,
    Overview,
    PickFinished,
    PostGame,
    ShowGames,
    ShowList,
)
from bot.features.replay import profile, zip_store
from bot.features.replay import store as replay_store
from bot.features.replay.viewer import keep_file, move_reply, private_review

handlers = Handlers()


@handlers.command("games", private=True)
async def games(request: Request) -> Reply:
    """See your games, ratings, practice and error rate (PR)"""
    return await overview(request)


@handlers.control
async def overview(request: Request, _: ShowGames | None = None) -> Reply:
    """Show the first screen."""
    services, database, user_id = request.services, request.database, request.user_id
    matches, rating = await profile.overall(database, user_id)
    zips = await zip_store.keys_of(database, user_id)
    own = Overview(
        open_games=await store.open_games(services, user_id, MAX_CHOICES),
        results=await store.results(services, user_id),
        has_finished=bool(await store.count_finished(database, user_id)),
        ratings=await store.ratings_of(database, user_id),
        matches=matches,
        pr=rating,
        due=sum(each.due for each in (await practice_store.totals_by_topic(request)).values()),
        latest_zip=await zip_store.find(database, zips[0]) if zips else None,
    )
    return replies.games_reply(own, user_id, request.guild_id, services.now())


@handlers.control
async def show_list(request: Request, at: ShowList) -> Reply:
    """Show a page of the presser's finished games, opponents, ratings or zips."""
    database, user_id = request.database, request.user_id
    if at.part == "opponents":
        return replies.opponents_reply(await store.head_to_head(request.services, user_id), at.page)
    if at.part == "ratings":
        found = await store.ratings_of(database, user_id)
        return replies.ratings_reply(found, request.guild_id, at.page)
    if at.part == "zips":
        keys = page_of(await zip_store.keys_of(database, user_id), at.page)
        upload = await zip_store.find(database, keys.items[0]) if keys.items else None
        return replies.zips_reply(keys, upload)
    page = page_of(range(await store.count_finished(database, user_id)), at.page, PAGE)
    shown = await store.finished(database, user_id, page.index * PAGE, PAGE)
    return replies.finished_reply(page, shown)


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
    """Store a finished game as a replay, and open that or its review.

    Raises `RefusalError` if it is gone.
    """
    game, replay = await _kept(request, pressed.key)
    is_review = pressed.review_game == game.kind.reviewer.key_of(1)
    return await _open(request, game, replay, is_review=is_review)


@handlers.control
async def pick_finished(request: Request, used: PickFinished) -> Reply:
    """Open the chosen game's replay or review. Raises `RefusalError` if it is gone."""
    game, replay = await _kept(request, request.chosen)
    return await _open(request, game, replay, is_review=used.opens == "review")


async def _kept(request: Request, key: str) -> tuple[Game, str]:
    """Store a finished game as a replay, with the people for whom its review counts."""
    await request.conversation.think()
    game = await play_store.load(request.services, key)
    if game is None or game.stage != "over":
        raise RefusalError("This game is no longer stored. Send its file to `/replay`.")
    file = await to_thread(record, game)
    replay, _ = await keep_file(request, file.content, game.kind.record_format, game.id)
    ended_at = min(await store.ended_at(request.database, key), request.services.now())
    await replay_store.link_game(request.database, replay.id, key, ended_at, store.people_in(game))
    return game, replay.id


async def _open(request: Request, game: Game, replay: str, *, is_review: bool) -> Reply:
    if is_review:
        return await private_review(request, replay, game.kind.reviewer.key_of(1))
    return await move_reply(request, replay, await command_view(request, None, game.style), 1, 1)


_HELP = Topic(
    "games",
    "Your games and progress",
    "",
    (Usage("games", "See your open and finished games, ratings, practice and error rate (PR)"),),
    note="A backgammon game here counts for your PR once it is reviewed. For a match from a file, "
    "press your name under its review, and then **This is me**.",
)


FEATURE = Feature(name="progress", handlers=(handlers, pr.handlers), topics=(_HELP,))
