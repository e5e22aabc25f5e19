"""The review of a stored replay, which is worked out once and kept with it."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace

from bot.chat.request import Request
from bot.core.allowance import Allowance
from bot.core.errors import RefusalError
from bot.core.replies import Choice, Menu, Reply
from bot.core.sharing import privately
from bot.features.replay import store
from bot.features.replay.controls import PickMove, ShareReview
from bot.features.replay.review.replies import place, review_reply
from bot.features.replay.review.result import Review
from bot.features.replay.review.running import review_match
from games.backgammon.board import Side

_REVIEWS = Allowance("reviews", per_person=1, in_all=3)


async def private_review(request: Request, key: str) -> Reply:
    """In a message of its own, with Share once it is whole. Raises as `stored_review_reply`."""
    await request.conversation.progress()
    reply, is_whole = await stored_review_reply(request, key)
    reply = privately(reply, ShareReview(key)) if is_whole else reply
    return replace(reply, private=True, replaces=False)


async def stored_review_reply(request: Request, key: str) -> tuple[Reply, bool]:
    """The review, and whether it got through the whole match.

    Raises `RefusalError` if the replay has expired or too many reviews are under way, and whatever
    `review_match` does.
    """
    async with request.services.one_at_a_time(key):  # a second presser gets the first one's work
        found = await _review_what_is_left(request, key)
    mistakes = {
        f"{verdict.game} {verdict.move}": f"{place(verdict)}: {name} {verdict.made}"
        for side, name in zip(Side, found.players, strict=True)
        for verdict in found.worst(side)
    }
    choices = tuple(Choice(label, value) for value, label in mistakes.items())
    menu = Menu("Show a mistake", PickMove(key, "picture", "mistake"), choices)
    reply, rows = await to_thread(review_reply, found), (menu,) if choices else ()
    return replace(reply, rows=rows, fallback=Reply(reply.text, rows=rows)), found.is_whole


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
