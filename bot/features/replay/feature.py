"""What replays add to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.declaration import Feature, route
from bot.features.held.controls import OpenReplay
from bot.features.replay import commands, controls, handlers, schema

_HELP = Topic(
    "replay",
    "Replays",
    "Walk through a match",
    (
        Usage(
            "replay",
            "Walk through an `.xg`, `.sgf`, `.mat` or `.pdn` file that you attach",
            ("file:",),
        ),
    ),
    note="Review finds both players' mistakes.",
)

REPLAY = Feature(
    name="replay",
    commands=(commands.replay,),
    routes=(
        route(OpenReplay, handlers.open_offered),
        route(controls.ShowMove, handlers.show_move),
        route(controls.PickMove, handlers.pick_move),
        route(controls.OpenGoToForm, handlers.open_go_to_form),
        route(controls.GoToForm, handlers.go_to),
        route(controls.StartReview, handlers.review),
        route(controls.ShareReview, handlers.share_review),
    ),
    topics=(_HELP,),
    personal=schema.PERSONAL,
    expiry=schema.EXPIRY,
)
