"""One player's page of a review: their mistakes, and This is me."""

from asyncio import to_thread
from dataclasses import replace

from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.replies import Reply
from bot.features.kinds.recording import Review
from bot.features.replay import profile, store
from bot.features.replay.profile import Side
from bot.features.replay.replies import (
    ClaimMatch,
    ShowPlayer,
    claim_button,
    claim_lines,
    player_reply,
    pr_line,
)
from bot.features.replay.viewer import NOT_STORED

handlers = Handlers()

_PARTIAL = "⚠ This review is not finished. Press **Resume** under it for the whole figures."
_OUTDATED = "⚠ This review is too old to count for a PR. Press **Review again** under it."


@handlers.control
async def show_player(request: Request, at: ShowPlayer) -> Reply:
    """Show a page of a player's mistakes. Raises `RefusalError` if the review is gone."""
    return await _page(request, at, *await _reviewed(request, at))


@handlers.control
async def claim_match(request: Request, pressed: ClaimMatch) -> Reply:
    """Count the match for the presser, or stop that. Raises `RefusalError` if it has no figures."""
    at = ShowPlayer(pressed.key, pressed.seat, pressed.page)
    review, side = await _reviewed(request, at)
    if side is None:
        raise RefusalError(NOT_STORED)
    if pressed.answer == "yes":
        await profile.claim(request.services, request.user_id, [side])
    elif await profile.counted_among(request.database, request.user_id, [side]):
        await profile.remove(request.database, request.user_id, [side.figures.identity.key])
    return replace(await _page(request, at, review, side), replaces=True)


async def _reviewed(request: Request, at: ShowPlayer) -> tuple[Review, Side | None]:
    database = request.database
    replay = await store.load(database, at.key)
    stored = await store.load_review(database, replay, at.game or 1)
    if not stored or at.seat not in (0, 1):
        raise RefusalError(NOT_STORED)
    review = await to_thread(replay.reviewer.load, stored)
    figures = await to_thread(review.figures, await store.games_with(database, replay, at.game))
    return review, Side.of(replay, figures, at.seat) if figures else None


async def _page(request: Request, at: ShowPlayer, review: Review, side: Side | None) -> Reply:
    found = await to_thread(review.findings, at.game or 1)
    if side is None:
        warning = _OUTDATED if review.is_outdated else _PARTIAL * (not review.is_whole)
        return player_reply(at, found, warning, [], ())
    is_own = bool(await profile.counted_among(request.database, request.user_id, [side]))
    is_known = await profile.is_known(request.database, request.user_id, side.name)
    lines = claim_lines(side.name, int(is_own), 1, is_known=is_known)
    if await profile.counted_among(request.database, request.user_id, [side.other]):
        lines.append(f"⚠ It counts for you as {escape(side.other.name)}. This is me changes that.")
    button = claim_button(lambda answer: ClaimMatch(at.key, at.seat, at.page, answer), is_own)
    return player_reply(
        at, found, pr_line([side.figures.players[at.seat].tallies]), lines, (button,)
    )
