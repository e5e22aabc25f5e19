"""What a person's rights over their data add to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.declaration import Feature, route
from bot.features.privacy import commands, controls, handlers

_HELP = Topic(
    "privacy",
    "Your data",
    "See or delete your data",
    (Usage("privacy", "See, export or delete what I keep about you"),),
)

PRIVACY = Feature(
    name="privacy",
    commands=(commands.privacy,),
    routes=(
        route(controls.ShowSummary, handlers.summary),
        route(controls.Export, handlers.export),
        route(controls.AskToDelete, handlers.ask_to_delete),
        route(controls.DeleteEverything, handlers.delete_everything),
    ),
    topics=(_HELP,),
)
