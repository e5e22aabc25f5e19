"""The review of a stored replay, which is worked out once and kept with it."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace

from bot.chat.request import Request
from bot.core.allowance import Allowance
from bot.core.errors import RefusalError
from bot.core.replies import MAX_CHOICES, Choice, Menu, Reply
from bot.core.sharing import privately
from bot.features.replay import store
from bot.features.replay.controls import PickMove, ShareReview
from bot.features.replay.review.backgammon.replies import place, review_reply
from bot.features.replay.review.backgammon.result import Review
from bot.features.replay.review.backgammon.running import review_match
from bot.features.replay.review.checkers.replies import game_review_reply
from bot.features.replay.review.checkers.result import GameReview
from bot.features.replay.review.checkers.running import review_game
from games.backgammon.board import Side

_REVIEWS = Allowance("reviews", per_person=1, in_all=3)


async def private_review(request: Request, key: str, game: int | None) -> Reply:
    """In a message of its own, with Share once it is whole. Raises as `stored_review_reply`."""
    await request.conversation.progress()
    reply, is_whole = await stored_review_reply(request, key, game)
    reply = privately(reply, ShareReview(key, game)) if is_whole else reply
    return replace(reply, private=True, replaces=False)


async def stored_review_reply(request: Request, key: str, game: int | None) -> tuple[Reply, bool]:
    """The review of a match, or of one `game` of checkers, and whether it got to the end.

    Raises `RefusalError` if the replay has expired or too many reviews are under way, and whatever
    `review_match` or `review_game` does.
    """
    # A second presser gets the first one's work.
    async with request.services.one_at_a_time(f"{key} {game}"):
        return await (_game_reply(request, key, game) if game else _match_reply(request, key))


async def _match_reply(request: Request, key: str) -> tuple[Reply, bool]:
    found = await _review_what_is_left(request, key)
    mistakes = {
        f"{verdict.game} {verdict.move}": f"{place(verdict)}: {name} {verdict.made}"
        for side, name in zip(Side, found.players, strict=True)
        for verdict in found.worst(side)
    }
    return _with_menu(await to_thread(review_reply, found), key, mistakes), found.is_whole


async def _game_reply(request: Request, key: str, game: int) -> tuple[Reply, bool]:
    found = await _game_review(request, key, game)
    mistakes = {
        f"{game} {mistake.number}": f"Move {mistake.number}: {name or side} {mistake.made}"
        for side, name in found.players.items()
        for mistake in found.worst(side, MAX_CHOICES // 2)
    }
    return _with_menu(game_review_reply(found), key, mistakes), found.is_whole


def _with_menu(reply: Reply, key: str, mistakes: dict[str, str]) -> Reply:
    choices = tuple(Choice(label, value) for value, label in mistakes.items())
    rows = (
        (Menu("Show a mistake", PickMove(key, "picture", "mistake"), choices),) if choices else ()
    )
    return replace(reply, rows=rows, fallback=Reply(reply.text, rows=rows))


async def _game_review(request: Request, key: str, game: int) -> GameReview:
    services, user_id = request.services, request.user_id
    stored, earlier = await store.game_with_review(services.database, key, game)
    if earlier:
        return GameReview.load(earlier)
    with _REVIEWS.hold(user_id):
        waited, progress = services.now() - request.received_at, request.conversation.progress
        found = await review_game(services.engine.pool, user_id, stored, progress, waited=waited)
    if found.is_whole:
        with suppress(RefusalError):  # with the database away, the review can still be shown
            await store.save_game_review(services.database, key, game, found.dump())
    return found


async def _review_what_is_left(request: Request, key: str) -> Review:
    services, database = request.services, request.services.database
    replay = await store.load(database, key)
    earlier = await to_thread(Review.load, replay.review) if replay.review else None
    if earlier and earlier.is_whole:
        return earlier

    async def save(found: Review) -> None:
        with suppress(RefusalError):  # with the database away, the review can still be shown
            await store.save_review(database, replay.id, await to_thread(found.dump))

    games = await store.column(database, replay.id, "data", range(1, replay.games + 1))
    with _REVIEWS.hold(request.user_id):
        return await review_match(
            services.engine,
            request.user_id,
            list(games.values()),
            request.conversation.progress,
            earlier=earlier,
            save=save,
            waited=services.now() - request.received_at,
        )
