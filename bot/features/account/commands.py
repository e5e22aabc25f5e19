"""`/settings`, and the feature that it makes with `/help` and `/privacy`."""

from dataclasses import replace

from discord import app_commands

from bot.chat import timers
from bot.chat.feature import Feature, Handlers
from bot.chat.request import Request
from bot.core.controls import Control
from bot.core.errors import RefusalError
from bot.core.replies import Button, Reply, private_reply, private_update
from bot.core.styles import Home, Preferences, Style
from bot.core.topics import Topic, Usage
from bot.features.account import help as help_pages
from bot.features.account import privacy, removal
from bot.features.boards.default_style import UsePictures, UsePicturesInServer
from bot.storage.preferences import preferences, server_styles
from bot.storage.schema import Personal, after_days

handlers = Handlers()
KEPT_DAYS = 730


class ResetSettings(Control):
    """Back to the defaults, which no value of `style` stands for."""

    NAME = "settings.reset"


class ResetServerStyle(Control):
    """The button that deletes the server's style."""

    NAME = "settings.server.reset"


@handlers.command("settings", private=True)
@app_commands.describe(
    style="How I draw your boards: classic (text), compact (text for phones) or picture",
    home="The side of your home board in backgammon pictures",
    confirm="Choose False to play your moves in a game at once, without Confirm and Undo",
    ping="Choose True to be pinged on every turn against a person, and not only when you are away",
    server_style="For organisers: the style for everybody in this server who has not chosen one",
)
async def settings(
    request: Request,
    style: Style | None = None,
    home: Home | None = None,
    confirm: bool | None = None,
    ping: bool | None = None,
    server_style: Style | None = None,
) -> Reply:
    """Choose your board style, whether to confirm your moves, and when I ping you"""
    if server_style:
        await _set_server_style(request, server_style)
    if is_own := bool(style or home or confirm is not None or ping is not None):
        await request.services.preferences.change(request.user_id, style, home, confirm, ping)
    return await _settings_reply(request, "Saved." if is_own or server_style else "")


@handlers.control
async def reset(request: Request, _: ResetSettings) -> Reply:
    """Forget the presser's settings. Raises `RefusalError` if the database is away."""
    await request.services.preferences.reset(request.user_id)
    return await _settings_reply(request, "Back to the defaults.")


@handlers.control
async def reset_server_style(request: Request, _: ResetServerStyle) -> Reply:
    """Forget the server's style. Raises as `_set_server_style` does."""
    await _set_server_style(request, None)
    return await _settings_reply(request, "This server no longer has a style.")


@handlers.control
async def use_pictures(request: Request, _: UsePictures) -> Reply:
    """Set the presser's style. Raises `RefusalError` if the database is away."""
    await request.services.preferences.change(request.user_id, "picture")
    return private_reply(
        "Saved. I now draw your boards as pictures, in every server. "
        "You can change this in `/settings`."
    )


@handlers.control
async def use_pictures_in_server(request: Request, _: UsePicturesInServer) -> Reply:
    """Set the server's style. Raises as `_set_server_style` does."""
    await _set_server_style(request, "picture")
    return private_reply(
        "Saved. I now draw boards as pictures in this server. Members who have chosen their own "
        "style keep it. You can change this in `/settings`."
    )


async def _set_server_style(request: Request, style: Style | None) -> None:
    """Save the style. Raises `RefusalError` if the caller may not, or the database is away."""
    if not request.is_installed:  # I would never learn that the server's data has to go
        raise RefusalError(
            "`server_style` works only in a server that has installed me. "
            "For your own boards, use `style`."
        )
    if not request.may_manage:
        raise RefusalError(
            "You need the Manage Server permission to change this server's style. "
            "For your own boards, use `/settings style:picture`."
        )
    await request.services.preferences.change_server(request.guild_id, style)


async def _settings_reply(request: Request, news: str) -> Reply:
    """List what is stored, and what follows from it here. `news` goes above that."""
    own = await request.services.preferences.load(request.user_id, request.guild_id)
    is_organiser = request.may_manage and request.is_installed
    moves = "waits until you press Confirm" if own.confirm else "is played at once"
    pings = "on every turn" if own.ping else "when you have been away"
    lines = [
        news,
        "**Your settings**",
        f"- `style`: {_own_style(own)}",
        f"- `home`: {own.home}. In backgammon pictures, your home board is on the {own.home}.",
        f"- `confirm`: {own.confirm}. In a game, your move {moves}.",
        f"- `ping`: {own.ping}. In a game against a person, I ping you {pings}.",
    ]
    if own.server_style or is_organiser:
        lines += [
            "**This server**",
            f"- `server_style`: {own.server_style or 'not set'}. "
            "It is for members who have not chosen a `style`.",
        ]
    lines.append("-# To change a setting, type for example `/settings style:picture`.")
    buttons = []
    if replace(own, server_style=None) != Preferences():
        buttons.append(Button("Reset my settings", ResetSettings()))
    if own.server_style and is_organiser:
        buttons.append(Button("Reset the server's style", ResetServerStyle()))
    return private_update("\n".join(filter(None, lines)), *([tuple(buttons)] if buttons else []))


def _own_style(own: Preferences) -> str:
    if own.style:
        return f"{own.style}. I use it for your boards in every server."
    if own.server_style:
        return f"not set. Here you get this server's style, which is {own.server_style}."
    return "not set. Your boards are classic text, but games, replays and quizzes are pictures."


_SETTINGS_HELP = Topic(
    "settings",
    "Settings",
    "",
    (
        Usage(
            "settings",
            "Choose your board style, whether to confirm your moves, and when I ping you",
            ("style:picture home:left", "confirm:False"),
        ),
    ),
    "With Manage Server, `server_style` sets the style for members who have not chosen one.",
)
_PERSONAL = Personal(
    "setting",
    f"your choices in `/settings`, for {KEPT_DAYS} days after their last use",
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
    lasting=(removal.servers, server_styles),
)
