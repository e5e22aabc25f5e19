"""What the daily position adds to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.club import chores, commands, controls, schema
from bot.features.club.handlers import adding, trimming
from bot.features.declaration import Feature, route

_HELP = Topic(
    "club",
    "Running a club",
    "A position every day",
    (
        Usage(
            "club daily",
            "Post a quiz in this channel every day, after yesterday's answer",
            ("time:9:00 timezone:Europe/Berlin",),
            shown_after_mistakes=True,
        ),
        Usage(
            "club queue",
            "Add your own positions in private, or see and trim them",
            ("position:4HPwATDgc/ABMA:cInlAAAAAAAE",),
        ),
        Usage("club stop", "End it"),
    ),
    note="These need Manage Server. When the queue is empty, I find a position.",
)

CLUB = Feature(
    name="club",
    commands=(commands.club,),
    routes=(
        route(controls.ShowQueue, trimming.turn_page),
        route(controls.OpenEntry, trimming.open_entry),
        route(controls.RemoveEntry, trimming.remove),
        route(controls.AskToClear, trimming.ask_to_clear),
        route(controls.ClearQueue, trimming.clear),
        route(controls.OpenQueueForm, adding.open_form),
        route(controls.QueueForm, adding.add_pasted),
    ),
    topics=(_HELP,),
    expiry=schema.EXPIRY,
    anonymous=(schema.club_days, schema.club_queue),
    lasting=(schema.clubs,),
    chores=(chores.post_positions, chores.score_days),
)
