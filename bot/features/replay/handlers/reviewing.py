"""A review, and the controls that lead through its mistakes."""

from asyncio import to_thread
from dataclasses import replace

from bot.chat.request import Request
from bot.chat.views import command_view
from bot.core.errors import RefusalError
from bot.core.replies import Reply
from bot.core.sharing import privately, shared_by
from bot.features.replay import store
from bot.features.replay.controls import (
    ListMistakes,
    ReviewAgain,
    ShareMistake,
    ShareReview,
    ShowMistake,
    StartReview,
)
from bot.features.replay.review.browsing import mistake_reply, page_reply
from bot.features.replay.review.showing import private_review, stored_review_reply
from bot.features.replay.review.stored import NOT_STORED, stored_findings, stored_scenes


async def review(request: Request, pressed: StartReview) -> Reply:
    """The review, for the presser alone."""
    return await private_review(request, pressed.key, pressed.game)


async def review_again(request: Request, pressed: ReviewAgain) -> Reply:
    """The same, in place of an outdated one."""
    return await private_review(request, pressed.key, None, afresh=True)


async def share_review(request: Request, pressed: ShareReview) -> Reply:
    """The review for everybody, with the presser's name under it."""
    reply, _ = await stored_review_reply(request, pressed.key, pressed.game)
    return shared_by(reply, request.user_name)


async def list_mistakes(request: Request, pressed: ListMistakes) -> Reply:
    """A page of them. Raises `RefusalError` if the replay or its review is gone."""
    database = request.services.database
    found = await stored_findings(database, await store.load(database, pressed.key), pressed.game)
    if not found.of(pressed.seat):
        raise RefusalError(NOT_STORED)
    return replace(page_reply(pressed, found), replaces=pressed.page > 0)


async def private_mistake(request: Request, at: ShowMistake) -> Reply:
    """One mistake on the board, with Share. Raises `RefusalError` if it is gone."""
    return privately(await _mistake(request, at), ShareMistake(at.key, at.game, at.move, at.part))


async def share_mistake(request: Request, pressed: ShareMistake) -> Reply:
    """The same for everybody, with the presser's name under it."""
    return shared_by(await _mistake(request, pressed), request.user_name)


async def _mistake(request: Request, at: ShowMistake | ShareMistake) -> Reply:
    database = request.services.database
    replay = await store.load(database, at.key)
    found = await stored_findings(database, replay, at.game)
    if not (in_turn := found.at(at.game, at.move)):
        raise RefusalError(NOT_STORED)
    # Menus from earlier releases name no part.
    shown = next((each for each in in_turn if each.part == at.part), in_turn[0])
    (scene,) = await stored_scenes(database, replay, [shown])
    view = await command_view(request, None, "picture")
    return await to_thread(mistake_reply, at.key, found, shown, scene, view)
