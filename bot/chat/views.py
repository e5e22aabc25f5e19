"""How to draw for this caller. What they ask for now goes first, and then their settings."""

from bot.chat.request import Request
from bot.core.styles import TO_PICTURE, TO_TEXT, Style, View


async def command_view(request: Request, asked: Style | None, default: Style = "classic") -> View:
    """For a command. `asked` is its option `style`, and `default` is for those with no setting."""
    if asked:
        return await exact_view(request, asked)
    return (await request.services.preferences.of(request.user_id)).view(default)


async def exact_view(request: Request, style: Style) -> View:
    """In this very style, as when Share posts what its presser sees."""
    return await view_for(request, request.user_id, style)


async def view_for(request: Request, reader_id: int, style: Style) -> View:
    """In this very style, with the home boards where the reader likes them."""
    if style != "picture":
        return View(style)
    return View(style, (await request.services.preferences.of(reader_id)).home)


async def switched_view(request: Request, style: Style) -> View:
    """For Picture or Text. Text means compact to those who have chosen that."""
    own = await request.services.preferences.of(request.user_id)
    return View("compact" if style != "picture" and own.style == "compact" else style, own.home)


async def pressed_view(request: Request, style: Style) -> View:
    """For a control that carries its message's style.

    A private message goes on as it is. A public one was drawn for somebody else.
    """
    pressed = request.pressed
    if pressed and pressed.label in (TO_PICTURE, TO_TEXT):
        return await switched_view(request, style)
    if pressed and pressed.is_private:
        return await exact_view(request, style)
    return await command_view(request, None, style)
