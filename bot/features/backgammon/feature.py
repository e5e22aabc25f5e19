"""What sharing a backgammon position adds to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.backgammon import commands, controls, handlers
from bot.features.declaration import Feature, route

_HELP = Topic(
    "backgammon",
    "Backgammon positions",
    "Show a position",
    (
        Usage(
            "backgammon",
            "Show a position from an ID, a link, an export, a diagram or a `file`",
            (
                "position:XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10",
                "moves:8/5 6/5 style:picture",
                "position:white: 6(3) 5(2) bar red: 4(2) 1 style:compact",
            ),
            shown_after_mistakes=True,
        ),
    ),
    note="With several turns in `moves`, Play through animates them.",
)

BACKGAMMON = Feature(
    name="backgammon",
    commands=(commands.backgammon,),
    routes=(
        route(controls.ShowBoard, handlers.show),
        route(controls.ShareBoard, handlers.share),
        route(controls.Flip, handlers.flip),
        route(controls.ListIds, handlers.list_ids),
        route(controls.Edit, handlers.edit),
        route(controls.SaveEdit, handlers.save_edit),
    ),
    topics=(_HELP,),
)
