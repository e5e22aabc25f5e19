"""What replays add to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.declaration import Feature, route
from bot.features.held.controls import OpenReplay
from bot.features.replay import commands, controls, schema
from bot.features.replay.handlers import replaying, reviewing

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
    note="Review finds both players' mistakes, and in backgammon their PR and luck.",
)

REPLAY = Feature(
    name="replay",
    commands=(commands.replay,),
    routes=(
        route(OpenReplay, replaying.open_offered),
        route(controls.ShowMove, replaying.show_move),
        route(controls.ShareMove, replaying.share_move),
        route(controls.PickMove, replaying.pick_move),
        route(controls.OpenGoToForm, replaying.open_go_to_form),
        route(controls.GoToForm, replaying.go_to),
        route(controls.StartReview, reviewing.review),
        route(controls.ReviewAgain, reviewing.review_again),
        route(controls.ShareReview, reviewing.share_review),
        route(controls.ListMistakes, reviewing.list_mistakes),
        route(controls.ShowMistake, reviewing.private_mistake),
        route(controls.ShareMistake, reviewing.share_mistake),
    ),
    topics=(_HELP,),
    personal=schema.PERSONAL,
    expiry=schema.EXPIRY,
)
