"""What Play through and its Share do."""

from dataclasses import replace

from bot.chat.request import Request
from bot.chat.views import exact_view
from bot.core.replies import Reply
from bot.core.sharing import privately, shared_by
from bot.features.held.controls import PlayThrough
from bot.features.held.offers import held_moves
from bot.features.play_through.controls import ShareAnimation
from bot.features.play_through.replies import animation_reply
from bot.workers.job import Job

_ANIMATE = Job(animation_reply, seconds=60)


async def show(request: Request, pressed: PlayThrough) -> Reply:
    """The animation in a message of its own, with a Share button."""
    await request.conversation.progress()
    reply = privately(await _animated(request, pressed.key), ShareAnimation(pressed.key))
    return replace(reply, replaces=False)


async def share(request: Request, pressed: ShareAnimation) -> Reply:
    """The animation for everybody, with the presser's name under it."""
    return shared_by(await _animated(request, pressed.key), request.user_name)


async def _animated(request: Request, key: str) -> Reply:
    moves, view = await held_moves(request, key), await exact_view(request, "picture")
    return await request.services.file_pool.run(_ANIMATE(moves, view.home), request.user_id)
