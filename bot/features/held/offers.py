"""The two offers: Play through under several moves, and Replay for a match in the wrong place."""

from asyncio import to_thread
from base64 import b64decode, b64encode
from dataclasses import asdict

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import Button, Reply, with_row
from bot.features.held import store
from bot.features.held.controls import OpenReplay, PlayThrough
from bot.features.held.moves import Moves
from bot.features.held.schema import FILE_DAYS, MOVES_DAYS
from bot.storage.json_format import JsonFormat

_MOVES = JsonFormat()
_FILE = JsonFormat()


async def offer_play_through(request: Request, reply: Reply, moves: Moves) -> None:
    """Show a board, with the button under it if the moves are enough for an animation."""
    if not moves.can_be_played_through:
        await request.conversation.show(reply)
        return

    def reply_for(key: str) -> Reply:
        return with_row(reply, (Button("Play through", PlayThrough(key)),))

    await store.show_and_hold(request, reply_for, _MOVES.write(asdict(moves)), MOVES_DAYS)


async def held_moves(request: Request, key: str) -> Moves:
    """Raises `RefusalError` if they are gone."""
    if (data := await store.load(request, key)) is None:
        raise RefusalError(
            f"These moves have expired, or could not be stored: I keep them for {MOVES_DAYS} days. "
            "Run the command again."
        )
    return Moves(**_MOVES.read(data))


async def offer_replay(request: Request, content: bytes) -> None:
    """Tell the caller, who wanted a position, that this file has whole games."""

    def reply_for(key: str) -> Reply:
        text = (
            "That file is a whole match or game, and not one position. **Replay** posts it here, "
            "and then you can share, analyse or quiz any position in it."
        )
        return Reply(text, rows=((Button("Replay", OpenReplay(key), "primary"),),), private=True)

    data = await to_thread(lambda: _FILE.write({"base64": b64encode(content).decode()}))
    await store.show_and_hold(request, reply_for, data, FILE_DAYS)


async def held_file(request: Request, key: str) -> bytes:
    """Raises `RefusalError` if it is gone."""
    if (data := await store.load(request, key)) is None:
        raise RefusalError(
            "That file has expired, or could not be stored: I keep it for a day. "
            "Send it to `/replay`."
        )
    return await to_thread(lambda: b64decode(_FILE.read(data)["base64"]))
