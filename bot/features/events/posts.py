"""What an event posts by itself: its message, kept current, and the notices that call people."""

from asyncio import to_thread
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.chat.feature import Handlers
from bot.chat.posting import PostRefusedError
from bot.chat.timers import FIRST_WAIT, Timer
from bot.core.markdown import mention, moment
from bot.core.replies import Button, Reply, Row
from bot.features.events import replies, store
from bot.features.events.event import Event, opponent
from bot.features.events.replies import Manage, all_button, my_match_button, name, title
from bot.features.events.store import Notice
from bot.features.play.store import EVENT
from bot.storage.schema import new_key
from bot.storage.serializer import from_json
from games.counts import some
from games.tournaments import Pair, Record

handlers = Handlers()
_UNKNOWN_MESSAGE = 10008
_MOST_PAIRS = 32  # in one post, whose mentions then fit its text


@handlers.timer(EVENT)
async def keep_current(timer: Timer) -> int | None:
    """Take in finished games, begin a round that is due, and show the event as it then is."""
    services, database = timer.services, timer.services.database
    if (event := await store.load(database, timer.guild_id, timer.key)) is None:
        return None
    if not event.is_cancelled:
        event = await store.change(services, event.guild_id, event.id)
    reply, what = await to_thread(replies.event_reply, event), f"the table of {title(event)}"
    if not event.message_id:
        if event.is_cancelled:
            return None
        message_id = await timer.post(event.channel_id, reply, what=what, part=event.post_key)
        await store.note_message(database, event, message_id=message_id)
        return services.now() + FIRST_WAIT  # it may be the outdated post of an earlier try
    try:
        await services.channels.edit(event.channel_id, event.message_id, reply)
    except PostRefusedError as error:
        if error.code == _UNKNOWN_MESSAGE:
            await store.note_message(database, event, message_id=None, post_key=new_key())
            return services.now()
        if not event.is_cancelled:
            raise
    return event.round_ends_at if event.has_more_rounds else None


@handlers.timer(store.NOTICE)
async def send_notice(timer: Timer) -> None:
    """Post a notice in the event's channel, as far as it is still true."""
    notice, services = from_json(timer.key, Notice), timer.services
    event = await store.load(services.database, timer.guild_id, notice.event_id)
    if event is None or event.is_cancelled:
        return
    for part, reply in enumerate(await to_thread(_posts, event, notice, services.now())):
        what = f"a message about {title(event)}"
        await timer.post(event.channel_id, reply, what=what, part=str(part))


def _posts(event: Event, notice: Notice, now: int) -> list[Reply]:
    about, seeds = notice.about, notice.seeds
    if about == "won":
        return [_winner_post(event, seeds[0])] if event.winner == seeds[0] else []
    if about == "ruled":
        pair = seeds[0], seeds[1]
        return (
            [_ruling_post(event, pair)] if event.pairing(pair).decided_in == notice.version else []
        )
    pairs = [pair for pair in event.to_play if event.pairing(pair).paired_in == notice.version]
    if about in ("reported", "disputed"):
        pair, pairing = (seeds[0], seeds[1]), event.pairing((seeds[0], seeds[1]))
        is_true = (pairing.reporter, pairing.is_disputed) == (seeds[2], about == "disputed")
        return [_report_post(event, pair, seeds[2])] if pair in pairs and is_true else []
    if not pairs or not (due_at := event.pairing(pairs[0]).due_at):
        return []
    if about == "late":
        return [_late_post(event, pairs)]
    if about == "reminder" and due_at <= now:
        return []
    parts = (pairs[start : start + _MOST_PAIRS] for start in range(0, len(pairs), _MOST_PAIRS))
    return [_pairings_post(event, part, due_at, is_reminder=about == "reminder") for part in parts]


def _pairings_post(event: Event, pairs: Sequence[Pair], due_at: int, *, is_reminder: bool) -> Reply:
    rounds = {replies.round_name(event, event.matches[pair][0]) for pair in pairs}
    heading = f"{title(event)} · {rounds.pop()}" if len(rounds) == 1 else title(event)
    call = "These still need a result" if is_reminder else "Please play"
    lines = (" vs ".join(_mentions(event, pair)) for pair in pairs)
    text = "\n".join([heading, f"{call} by {moment(due_at)}:", *lines])
    return _to_players(event, text, (seed for pair in pairs for seed in pair))


def _report_post(event: Event, pair: Pair, reporter: int) -> Reply:
    text = f"{title(event)} · {replies.report_line(event, pair)}"
    if event.pairing(pair).is_disputed:
        return _to_organiser(event, text, "please settle it.")
    other = [opponent(pair, reporter)]
    call = f"{' '.join(_mentions(event, other))}, please answer under **My match**."
    return _to_players(event, f"{text}\n{call}", other)


def _ruling_post(event: Event, pair: Pair) -> Reply:
    ruling = f"decided: **{replies.pair_line(event, pair)}**."
    if not event.pairing(pair).winner:
        ruling = f"voided the result of {' vs '.join(name(event, seed) for seed in pair)}."
    text = f"{title(event)} · An organiser has {ruling}\n{' '.join(_mentions(event, pair))}"
    return _to_players(event, text, pair)


def _late_post(event: Event, pairs: Sequence[Pair]) -> Reply:
    late = some([replies.pair_line(event, pair) for pair in pairs], "; ")
    text = f"{title(event)} · The time is up for {late}."
    return _to_organiser(event, text, "you can give a walkover, or wait longer.")


def _winner_post(event: Event, seed: int) -> Reply:
    text = f"🏆 {' '.join(_mentions(event, [seed])) or name(event, seed)} has won {title(event)}"
    if event.format == "league":
        own, second = event.table[:2]
        text += f", with {own.points:g} of {event.size - 1} points"
        if own.points == second.points and second.seed not in event.withdrawn:
            text += f", ahead of {name(event, second.seed)} on {_tie_break(own, second)}"
    plain = _to_players(event, f"{text}.", [seed], (all_button(event),))
    return replace(plain, files=replies.spreadsheets(event), fallback=plain)


def _tie_break(own: Record, second: Record) -> str:
    if own.among_tied != second.among_tied:
        return "the points among the tied"
    return "Sonneborn-Berger" if own.sonneborn_berger != second.sonneborn_berger else "the seeding"


def _mentions(event: Event, seeds: Iterable[int]) -> list[str]:
    return [mention(event.players[seed].user_id) for seed in seeds if seed in event.players]


def _to_players(event: Event, text: str, seeds: Iterable[int], row: Row = ()) -> Reply:
    pings = dict.fromkeys(event.players[seed].user_id for seed in seeds if seed in event.players)
    row = row or (my_match_button(event), all_button(event))
    return Reply(text, rows=(row,), pings=tuple(pings))


def _to_organiser(event: Event, text: str, call: str) -> Reply:
    pings = (event.organiser_id,) if event.organiser_id else ()
    called = mention(pings[0]) if pings else "Organisers"
    row = (Button("Manage", Manage(event.id, 0), "primary"), my_match_button(event))
    return Reply(f"{text}\n{called}, {call}", rows=(row,), pings=pings)
