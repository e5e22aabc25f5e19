"""`/club event`, and the buttons on an event's message."""

from asyncio import to_thread

from discord import app_commands

from bot.chat import timers
from bot.chat.feature import Feature, Handlers
from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import Reply, private_reply
from bot.core.topics import Topic, Usage
from bot.features.boards.options import suggest_games
from bot.features.club import ratings
from bot.features.club.organisers import CLUB, check_organiser
from bot.features.events import my_match, organiser, posts, replies, results, store, tables
from bot.features.events.event import Entrant, Event, Format
from bot.features.events.replies import DownloadEvent, ShowAll, SignUp, StartEvent, title
from bot.features.kinds.registry import DEFAULT_KIND, KINDS
from bot.features.play.store import EVENT
from bot.storage.schema import new_key
from games.errors import InputError, quote
from games.names import ALL_NAMES, read_game

handlers = Handlers()
_LONGEST_NAME = 60
_MOST_DAYS = 60


@handlers.command("event", CLUB)
@app_commands.describe(
    name="What the event is called, such as Spring Cup",
    format="In a league everybody plays everybody. In a knockout the loser is out",
    game=ALL_NAMES,
    points="The length of a backgammon match, from 1 (the default) to 25",
    days=f"The days for a round, from 1 to {_MOST_DAYS}. The default is 7",
)
@app_commands.autocomplete(game=suggest_games)
async def create_event(
    request: Request,
    name: str,
    format: Format,  # noqa: A002 - the option's name
    game: str = DEFAULT_KIND.name,
    points: int = 1,
    days: int = 7,
) -> Reply | None:
    """Post a league or a knockout that members can join

    Raises `InputError` for a wrong option, and `RefusalError` if the bot cannot post here.
    """
    check_organiser(request)
    kind, name = KINDS[read_game(game)], " ".join(name.split())
    kind.check_points(points)
    if not 1 <= len(name) <= _LONGEST_NAME:
        raise InputError(
            f"`name` has {len(name)} characters, but it must have 1 to {_LONGEST_NAME}."
        )
    if not 1 <= days <= _MOST_DAYS:
        raise InputError(f"`days` is {quote(days)}, but it must be from 1 to {_MOST_DAYS}.")
    if request.why_no_posts:
        raise RefusalError(f"I could not post the event's rounds here. {request.why_no_posts}")
    services, place = request.services, (request.guild_id, request.channel_id)
    event = Event(new_key(), *place, name, format, kind, points, days, request.user_id, new_key())
    await store.create(services, event)
    await timers.run_now(services, EVENT, event.id, posts.keep_current, request.conversation)
    if (await _load(request, event.id)).message_id is None:
        return private_reply(
            "The event is saved, but Discord did not take its post. I keep trying."
        )
    return None


async def _load(request: Request, key: str) -> Event:
    event = await store.load(request.database, request.guild_id, key)
    if event is None or event.is_cancelled:
        raise RefusalError(store.GONE)
    return event


@handlers.control
async def sign_up(request: Request, pressed: SignUp) -> Reply:
    """Join or leave. Raises `RefusalError` if the event is gone, is full or has started."""

    def make(event: Event) -> Event:
        if pressed.action == "leave":
            return event.left(request.user_id)
        return event.joined(Entrant(request.user_id, request.user_name), request.user_handle)

    event = await store.change(request.services, request.guild_id, pressed.key, make)
    if pressed.action == "leave":
        return private_reply(f"You are not on the list of {title(event)}.")
    return private_reply(f"You are in {title(event)}. I ping you whenever you have a new match.")


@handlers.control
async def start_event(request: Request, pressed: StartEvent) -> Reply:
    """Seed the players and pair them. Raises `RefusalError` for a member, or too few players."""
    check_organiser(request)
    kind = (await _load(request, pressed.key)).kind
    rated = await ratings.current_ratings(request.database, request.guild_id, kind)
    event = await store.change(
        request.services, request.guild_id, pressed.key, lambda event: event.started(rated)
    )
    return private_reply(f"{title(event)} has started. **Manage** is for disputes and no-shows.")


@handlers.control
async def show_all(request: Request, pressed: ShowAll) -> Reply:
    """Show a page of the table and the rounds. Raises `RefusalError` if the event is gone."""
    return await to_thread(replies.all_reply, await _load(request, pressed.key), pressed.page)


@handlers.control
async def download(request: Request, pressed: DownloadEvent) -> Reply:
    """Send the event as it stands. Raises `RefusalError` if it is gone."""
    event = await _load(request, pressed.key)
    files = await to_thread(replies.spreadsheets, event)
    return Reply(f"{title(event)}, as it stands now.", files, private=True)


_HELP = Topic(
    "events",
    "Leagues and knockouts",
    "",
    (
        Usage(
            "club event",
            "Post an event that members can join, and press **Start** when they have",
            ("name:Spring Cup format:knockout points:5",),
        ),
        Usage("club results", "Correct or void a rated game, or manage an event"),
    ),
    note="These need Manage Server. Players press **My match** to play here or to report a result. "
    "You press **Manage** for a dispute, a no-show or a withdrawal.",
    is_for_organisers=True,
)

FEATURE = Feature(
    name="events",
    handlers=(handlers, my_match.handlers, organiser.handlers, results.handlers, posts.handlers),
    topics=(_HELP,),
    personal=(*tables.PERSONAL, *ratings.PERSONAL),
    expiry=(*tables.EXPIRY, *ratings.EXPIRY),
)
