"""Who may use `/club`."""

from bot.chat.request import Request
from bot.core.errors import RefusalError


def check_organiser(request: Request) -> None:
    """Raises `RefusalError` without Manage Server, since the queue holds the coming answers."""
    if not (request.guild_id and request.may_manage):
        raise RefusalError("`/club` is for those who have the Manage Server permission here.")
