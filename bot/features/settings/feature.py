"""What settings add to the bot. Their table is in `storage`, since every board reads it."""

from bot.core.topics import Topic, Usage
from bot.features.declaration import Feature, route
from bot.features.settings import commands, controls, handlers
from bot.storage.preferences import preferences
from bot.storage.schema import Personal, after_days

KEPT_DAYS = 730

_HELP = Topic(
    "settings",
    "Settings",
    "Choose your style",
    (
        Usage(
            "settings",
            "See or choose how I draw your boards and take your moves",
            ("style:picture home:left", "confirm:False"),
        ),
    ),
)
_PERSONAL = Personal(
    "setting",
    f"your choices in `/settings`, until they are unused for {KEPT_DAYS} days",
    preferences.c.user_id,
)

SETTINGS = Feature(
    name="settings",
    commands=(commands.settings,),
    routes=(route(controls.ResetSettings, handlers.reset),),
    topics=(_HELP,),
    personal=(_PERSONAL,),
    expiry=(after_days(KEPT_DAYS, preferences.c.used_at),),
)
