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
from games.records import NOT_A_POSITION, Format

_MOVES = JsonFormat()
_FILE = JsonFormat()


async def with_play_through(request: Request, reply: Reply, moves: Moves) -> Reply:
    """A board, with the button under it if the moves are enough for an animation."""
    if not moves.can_be_played_through:
        return reply
    key = await store.hold(request, _MOVES.write(asdict(moves)), MOVES_DAYS)
    return with_row(reply, (Button("Play through", PlayThrough(key)),))


async def held_moves(request: Request, key: str) -> Moves:
    """Raises `RefusalError` if they are gone."""
    if (data := await store.load(request, key)) is None:
        raise RefusalError(
            f"These moves have expired, or could not be stored: I keep them for {MOVES_DAYS} days. "
            "Run the command again."
        )
    return Moves(**_MOVES.read(data))


async def replay_offer(request: Request, content: bytes, record_format: Format) -> Reply:
    """For somebody who wanted a position, and sent a file of games."""
    data = await to_thread(lambda: _FILE.write({"base64": b64encode(content).decode()}))
    button = Button("Replay", OpenReplay(await store.hold(request, data, FILE_DAYS)), "primary")
    text = f"{NOT_A_POSITION[record_format]} **Replay** posts it here, to step through."
    return Reply(text, rows=((button,),), private=True)


async def held_file(request: Request, key: str) -> bytes:
    """Raises `RefusalError` if it is gone."""
    if (data := await store.load(request, key)) is None:
        raise RefusalError(
            "That file has expired, or could not be stored: I keep it for a day. "
            "Send it to `/replay`."
        )
    return await to_thread(lambda: b64decode(_FILE.read(data)["base64"]))
