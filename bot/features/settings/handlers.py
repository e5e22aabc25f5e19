"""What `/settings` and its button do."""

from bot.chat.request import Request
from bot.core.replies import Button, Reply
from bot.core.styles import Home, Preferences, Style
from bot.features.settings.controls import ResetSettings

_NO_STYLE = "not set, so classic for boards, and picture for games, replays and quizzes"


async def change(
    request: Request, style: Style | None, home: Home | None, confirm: bool | None
) -> Reply:
    """Store what is given, and show it all. Raises `RefusalError` if the database is away."""
    store = request.services.preferences
    if style or home or confirm is not None:
        saved = await store.change(request.user_id, style, home, confirm)
        return _reply("**Saved**, for every server", saved)
    return _reply("**Your settings**, in every server", await store.load(request.user_id))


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
    return Reply("\n".join(lines), rows=rows, private=True, replaces=True)
