"""The review of a stored replay, which is worked out once and kept with it."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace

from bot.chat.request import Request
from bot.core.allowance import Allowance
from bot.core.errors import RefusalError
from bot.core.replies import Button, Reply, Row
from bot.core.sharing import privately
from bot.features.replay import store
from bot.features.replay.controls import ReviewAgain, ShareReview
from bot.features.replay.review.backgammon import mistakes as backgammon
from bot.features.replay.review.backgammon.chances import with_match_chances
from bot.features.replay.review.backgammon.replies import review_reply
from bot.features.replay.review.backgammon.result import Review
from bot.features.replay.review.backgammon.running import review_match
from bot.features.replay.review.browsing import review_rows
from bot.features.replay.review.checkers import mistakes as checkers
from bot.features.replay.review.checkers.replies import game_review_reply
from bot.features.replay.review.checkers.result import GameReview
from bot.features.replay.review.checkers.running import review_game

_REVIEWS = Allowance("reviews", per_person=1, in_all=3)


async def private_review(
    request: Request, key: str, game: int | None, *, afresh: bool = False
) -> Reply:
    """In a message of its own, with Share once it is whole. Raises as `stored_review_reply`."""
    await request.conversation.progress()
    reply, is_whole = await stored_review_reply(request, key, game, afresh=afresh)
    reply = privately(reply, ShareReview(key, game)) if is_whole else reply
    return replace(reply, private=True, replaces=False)


async def stored_review_reply(
    request: Request, key: str, game: int | None, *, afresh: bool = False
) -> tuple[Reply, bool]:
    """The review of a match, or of one `game` of checkers, and whether it got to the end.

    `afresh` replaces one that is outdated. Raises `RefusalError` if the replay has expired or too
    many reviews are under way, and whatever `review_match` or `review_game` does.
    """
    # A second presser gets the first one's work.
    async with request.services.one_at_a_time(f"{key} {game}"):
        if game:
            of_game = await _game_review(request, key, game)
            rows = review_rows(key, game, checkers.findings(of_game, game))
            return _with_rows(game_review_reply(of_game), rows), of_game.is_whole
        of_match = await _match_review(request, key, afresh)
        return await to_thread(_match_reply, key, of_match), of_match.is_whole


def _match_reply(key: str, review: Review) -> Reply:
    rows = review_rows(key, None, backgammon.findings(review))
    if review.source == "outdated":
        rows += ((Button("Review again", ReviewAgain(key)),),)
    return _with_rows(review_reply(review), rows)


def _with_rows(reply: Reply, rows: tuple[Row, ...]) -> Reply:
    return replace(reply, rows=rows, fallback=Reply(reply.text, rows=rows))


async def _game_review(request: Request, key: str, game: int) -> GameReview:
    services, user_id = request.services, request.user_id
    stored, review = await store.game_with_review(services.database, key, game)
    if review and (earlier := GameReview.load(review)).is_whole:
        return earlier
    with _REVIEWS.hold(user_id):
        waited, progress = services.now() - request.received_at, request.conversation.progress
        found = await review_game(services.engine.pool, user_id, stored, progress, waited=waited)
    with suppress(RefusalError):  # with the database away, the review can still be shown
        await store.save_game_review(services.database, key, game, found.dump())
    return found


async def _match_review(request: Request, key: str, afresh: bool) -> Review:
    services, database, user_id = request.services, request.services.database, request.user_id
    replay = await store.load(database, key)
    earlier = await to_thread(Review.load, replay.review) if replay.review else None
    if afresh and earlier and earlier.source == "outdated":
        earlier = None
    if earlier and earlier.is_whole and earlier.has_match_chances:
        return earlier

    async def save(found: Review) -> None:
        with suppress(RefusalError):  # with the database away, the review can still be shown
            await store.save_review(database, key, await to_thread(found.dump))

    games = list((await store.column(database, key, "data", range(1, replay.games + 1))).values())
    if earlier and earlier.is_whole:
        completed = await with_match_chances(services.engine, user_id, earlier, games)
        if completed.has_match_chances:
            await save(completed)
        return completed
    with _REVIEWS.hold(user_id):
        return await review_match(
            services.engine,
            user_id,
            games,
            request.conversation.progress,
            earlier=earlier,
            save=save,
            waited=services.now() - request.received_at,
        )
