"""`/settings`, and the feature that it makes with `/help` and `/privacy`."""

from discord import app_commands

from bot.chat import timers
from bot.chat.feature import Feature, Handlers
from bot.chat.request import Request
from bot.core.controls import Control
from bot.core.replies import Button, Reply, private_update
from bot.core.styles import Home, Preferences, Style
from bot.core.topics import Topic, Usage
from bot.features.account import help as help_pages
from bot.features.account import privacy, removal
from bot.storage.preferences import preferences
from bot.storage.schema import Personal, after_days

handlers = Handlers()
_NO_STYLE = "not set, so classic for boards, and picture for games, replays and quizzes"
KEPT_DAYS = 730


class ResetSettings(Control):
    """Back to the defaults, which no value of `style` stands for."""

    NAME = "settings.reset"


@handlers.command("settings", private=True)
@app_commands.describe(
    style="How I draw boards for you: classic, compact for phones, or picture",
    home="The side of your home board in backgammon pictures",
    confirm="False plays your move in a game at once, with no Confirm and no Undo",
)
async def settings(
    request: Request,
    style: Style | None = None,
    home: Home | None = None,
    confirm: bool | None = None,
) -> Reply:
    """See or choose how I draw your boards and take your moves"""
    store = request.services.preferences
    if style or home or confirm is not None:
        saved = await store.change(request.user_id, style, home, confirm)
        return _reply("**Saved**, for every server", saved)
    return _reply("**Your settings**, in every server", await store.load(request.user_id))


@handlers.control
async def reset(request: Request, _: ResetSettings) -> Reply:
    """Forget the presser's settings. Raises `RefusalError` if the database is away."""
    await request.services.preferences.reset(request.user_id)
    return _reply("**Back to the defaults**", Preferences())


def _reply(heading: str, own: Preferences) -> Reply:
    moves = "waits for Confirm" if own.confirm else "is played at once"
    lines = [
        heading,
        f"- `style`: {own.style or _NO_STYLE}",
        f"- `home`: {own.home}, in backgammon pictures",
        f"- `confirm`: {own.confirm}, so your move in a game {moves}",
        "-# Change one with `/settings style:picture`. A command's own `style` goes first.",
    ]
    rows = () if own == Preferences() else ((Button("Reset", ResetSettings()),),)
    return private_update("\n".join(lines), *rows)


_SETTINGS_HELP = Topic(
    "settings",
    "Settings",
    "",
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


_PRIVACY_HELP = Topic(
    "privacy",
    "Your data",
    "",
    (Usage("privacy", "See, export or delete what I keep about you"),),
    "It also has the privacy policy, and says where to report a problem.",
)


FEATURE = Feature(
    name="account",
    handlers=(handlers, privacy.handlers, help_pages.handlers),
    topics=(_SETTINGS_HELP, _PRIVACY_HELP),
    personal=(*timers.PERSONAL, _PERSONAL),
    expiry=(*timers.EXPIRY, after_days(KEPT_DAYS, preferences.c.used_at)),
    anonymous=(timers.posts,),
    lasting=(removal.servers,),
)
