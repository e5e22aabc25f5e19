"""A zip of matches: reading it, reviewing it in the background, and the controls on its result."""

from asyncio import to_thread
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.chat.feature import Handlers
from bot.chat.posting import PostRefusedError
from bot.chat.request import Request
from bot.chat.services import Services
from bot.chat.timers import Timer
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.replies import Progress, Reply
from bot.core.tables import shortened
from bot.features.kinds.recording import Recording
from bot.features.kinds.registry import read_recording
from bot.features.replay import profile, store, zip_store
from bot.features.replay.profile import Side
from bot.features.replay.replies import claim_button, claim_lines
from bot.features.replay.viewer import finish_review, private_review
from bot.features.replay.zip_replies import (
    ClaimZip,
    ListZip,
    PickZipMatch,
    PickZipPlayer,
    ShowZip,
    StopZip,
    done_reply,
    fault_lines,
    list_reply,
    zip_player_reply,
    zip_reply,
)
from bot.features.replay.zip_store import Entry, Zip
from bot.workers.batches import Ending, do_nothing, run_batches
from bot.workers.job import Job
from bot.workers.machine import UnavailableError
from bot.workers.pool import ConcurrencyLimit, Priority, WorkerError
from games import zips
from games.backgammon.files.detection import in_unicode
from games.errors import InputError
from games.records import Format, identify
from games.typed import code_page

handlers = Handlers()

MOST_MATCHES = 50
_READING = ConcurrencyLimit("zips", per_person=1, in_all=2)
_SECONDS_AT_A_TIME = 20  # and so the longest that a press of Review on that match has to wait
_TRIES = 3  # for a match on which the engine keeps failing
_ENGINE_FAILED = "The engine failed on it. Send it to `/replay` alone to try again."
_WORTH_A_PING = 60  # seconds


def read_member(content: bytes, page: str) -> Recording:
    """Read a zip's file, with text in that code page. Raises `InputError` unless it is a match."""
    content = in_unicode(content, page)
    found = identify(content)
    if found is Format.PDN:
        raise InputError("It is checkers, which has no PR. Send it to `/replay` alone.")
    if found is not Format.BACKGAMMON_MATCH:
        raise InputError("It has one position, not a match.")
    return read_recording(lambda *_: None, content, Format.BACKGAMMON_MATCH)


_UNPACK = Job(zips.members, seconds=20)
_READ = Job(read_member, seconds=30)


async def open_zip(request: Request, content: bytes, progress: Progress) -> None:
    """Store a zip's matches, start their reviews, and show the message that follows them.

    Raises `InputError` if it is damaged, too large, or has no match or too many, and `RefusalError`
    while the caller has another under way.
    """
    with _READING.counting(request.user_id):
        await zip_store.check_none_under_way(request)
        entries, matches = await _read(request, content, progress)
        for entry, recording in matches:
            try:
                replay = await store.keep(request, recording, str(request.user_id))
                entry.replay_id, entry.played_at = replay.id, replay.played_at
            except store.FullError as error:
                entry.fault = str(error)
        if all(entry.fault for entry in entries):
            lines = ["That zip has no match that I can review.", *fault_lines(entries)]
            raise InputError("\n".join(lines))
        upload = await zip_store.create(request, entries)
    if message_id := await request.conversation.show(zip_reply(upload)):
        await zip_store.note_message(request, upload.id, message_id)


async def _read(
    request: Request, content: bytes, progress: Progress
) -> tuple[list[Entry], list[tuple[Entry, Recording]]]:
    """Read each file in a job of its own, so that other people's files get their turns."""
    pool, user_id, page = request.services.file_pool, request.user_id, code_page(request.locale)
    waiting = deque(await pool.run(_UNPACK(content, page), user_id))
    count, entries, matches = len(waiting), [], dict[str, tuple[Entry, Recording]]()

    async def read(member: zips.Member) -> None:
        entries.append(entry := Entry(member.path, member.fault))
        try:
            if not entry.fault:
                _add(matches, entry, await pool.run(_READ(member.content, page), user_id))
        except InputError as error:
            entry.fault = str(error)
        except WorkerError:
            entry.fault = "I could not read it."
        if len(matches) > MOST_MATCHES:
            raise InputError(
                f"That zip has more than {MOST_MATCHES} matches, which is the limit. Split it up."
            )

    async def report() -> None:
        await progress(f"Reading file {len(entries) + 1} of {count}…")

    if await run_batches(waiting, read, report=report) is not Ending.DONE:
        raise RefusalError("That zip takes too long to read. Split it up.")
    return entries, list(matches.values())


def _add(matches: dict[str, tuple[Entry, Recording]], entry: Entry, recording: Recording) -> None:
    """Keep one file of each match: the longest, and best one that needs no engine."""

    def worth(read: tuple[Entry, Recording]) -> tuple[object, ...]:
        return read[1].identity, bool(read[1].review), bool(read[1].played_on)

    assert recording.identity
    # With no plays, nothing tells one match from another.
    key, new = (
        recording.identity.key if recording.identity.plays else entry.path,
        (entry, recording),
    )
    if old := matches.get(key):
        new, (other, _) = sorted([old, new], key=worth, reverse=True)
        other.fault = f"It is the same match as {escape(shortened(new[0].path, 60))}."
    matches[key] = new


@handlers.timer(zip_store.TIMER)
async def review_zip(timer: Timer) -> int | None:
    """Review a zip's matches for a while, and show how far that has got.

    Raises `RefusalError` if the engine fails, so that it is tried again later.
    """
    services, database = timer.services, timer.services.database
    if not (upload := await zip_store.find(database, timer.key)):
        return None
    contents, is_kept = upload.contents, True
    waiting = deque(contents.waiting)

    async def review(entry: Entry) -> None:
        nonlocal is_kept
        await _review(services, upload.user_id, entry, is_last_try=timer.failures + 1 >= _TRIES)
        is_kept = await zip_store.save(database, upload.id, contents)
        if not (entry.figures or entry.fault):
            waiting.appendleft(entry)

    ending = await run_batches(
        waiting,
        review,
        seconds=_SECONDS_AT_A_TIME,
        is_stopped=lambda: not is_kept,
        report=partial(_show_progress, services, upload),
    )
    if not is_kept:
        return None
    if ending is Ending.FAILED:
        raise RefusalError("The engine does not start.")
    if contents.waiting:
        await _show_progress(services, upload)
        return services.now()
    await _edit(services, upload, zip_reply(upload))
    if upload.may_ping and services.now() - upload.created_at >= _WORTH_A_PING:
        what, quoted = "that your zip is ready", upload.message_id or 0
        await timer.post(upload.channel_id, done_reply(upload), what=what, reply_to=quoted)
    return None


async def _review(services: Services, user_id: int, entry: Entry, *, is_last_try: bool) -> None:
    """Go on with a match. Raises `RefusalError` if the engine has failed, and may work later."""
    try:
        before = await store.load(services.database, entry.replay_id)
        ends_at = services.now() + _SECONDS_AT_A_TIME
        replay, review, _, entry.figures = await finish_review(
            services, user_id, before.id, None, do_nothing, ends_at, Priority.LAST, redo=True
        )
    except (InputError, UnavailableError, store.ExpiredError) as error:
        entry.fault = str(error)
        return
    except WorkerError:
        if not is_last_try:
            raise
        entry.fault = _ENGINE_FAILED
        return
    if entry.figures:
        await profile.count_reviewed(services, replay, entry.figures)
    elif await to_thread(review.dump) == before.review:
        if not is_last_try:
            raise RefusalError("The engine failed on some moves.")
        entry.fault = _ENGINE_FAILED


async def _edit(services: Services, upload: Zip, reply: Reply) -> None:
    if upload.message_id:
        with suppress(PostRefusedError):  # without access to the channel, Refresh does it
            await services.channels.edit(upload.channel_id, upload.message_id, reply)


async def _show_progress(services: Services, upload: Zip) -> None:
    with suppress(ConnectionError):  # the reviews need not wait for Discord
        await _edit(services, upload, zip_reply(upload))


@handlers.control
async def show_zip(request: Request, pressed: ShowZip) -> Reply:
    """Show a zip's progress or result. Raises `RefusalError` if it is gone."""
    reply = zip_reply(await zip_store.load(request.database, pressed.key))
    return replace(reply, private=bool(request.pressed and request.pressed.is_private))


@handlers.control
async def stop_zip(request: Request, pressed: StopZip) -> Reply:
    """Give up a zip that is under way. Raises `RefusalError` for anybody but its sender."""
    upload = await zip_store.load(request.database, pressed.key)
    if upload.user_id != request.user_id:
        raise RefusalError("Only the person who sent this zip can stop it.")
    if not await zip_store.stop(request.database, upload.id):
        return await show_zip(request, ShowZip(upload.id))
    stopped = Reply("**Stopped.** If you send the zip again, I keep the reviews that are done.")
    await _edit(request.services, upload, stopped)
    is_private = bool(request.pressed and request.pressed.is_private)
    return replace(stopped, private=is_private, replaces=True)


@handlers.control
async def list_zip(request: Request, pressed: ListZip) -> Reply:
    """Show a page of one of a zip's lists, privately. Raises `RefusalError` if it is gone."""
    return list_reply(pressed, (await zip_store.load(request.database, pressed.key)).contents)


@handlers.control
async def pick_match(request: Request, _: PickZipMatch) -> Reply:
    """Show the chosen match's review. Raises `RefusalError` if it is gone."""
    return await private_review(request, request.chosen, None)


@handlers.control
async def pick_player(request: Request, used: PickZipPlayer) -> Reply:
    """Show the chosen player's figures. Raises `RefusalError` if the zip is gone."""
    sides = await _sides(request, used.key, request.chosen)
    return await _player(request, used.key, request.chosen, sides)


@handlers.control
async def claim_zip(request: Request, pressed: ClaimZip) -> Reply:
    """Count a player's matches for the presser, or stop that. Raises `RefusalError` as above."""
    database, user_id = request.database, request.user_id
    sides = await _sides(request, pressed.key, pressed.player)
    if pressed.answer == "yes":
        against = await _against(request, sides)
        await profile.claim(request.services, user_id, [s for s in sides if s not in against])
    else:
        own = await profile.counted_among(database, user_id, sides)
        await profile.remove(database, user_id, [side.figures.identity.key for side in own])
    return replace(await _player(request, pressed.key, pressed.player, sides), replaces=True)


async def _sides(request: Request, key: str, player: str) -> list[Side]:
    if not (sides := (await zip_store.load(request.database, key)).contents.players.get(player)):
        raise RefusalError("That player is not in this zip.")
    return sides


async def _against(request: Request, sides: list[Side]) -> list[Side]:
    """Pick the sides whose opponent the caller has said they are."""
    others = [side.other for side in sides]
    return [
        own.other for own in await profile.counted_among(request.database, request.user_id, others)
    ]


async def _player(request: Request, key: str, player: str, sides: list[Side]) -> Reply:
    own = len(await profile.counted_among(request.database, request.user_id, sides))
    is_known = await profile.is_known(request.database, request.user_id, sides[0].name)
    lines = claim_lines(sides[0].name, own, len(sides), is_known=is_known)
    if against := len(await _against(request, sides)):
        lines.append(f"-# In {against} of them you are the other player, and that stays so.")
    states = [False] * (own + against < len(sides)) + [True] * (own > 0)
    buttons = (claim_button(partial(ClaimZip, key, player), is_own) for is_own in states)
    return zip_player_reply(sides, lines, *buttons)
