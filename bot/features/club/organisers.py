"""The command `/club`, and who may use it."""

from bot.chat.feature import organisers_group
from bot.chat.request import Request
from bot.core.errors import RefusalError

CLUB = organisers_group("club", "Run a daily position, a league or a knockout in this server")


def check_organiser(request: Request) -> None:
    """Guard an organiser's commands and buttons. Raises `RefusalError` without Manage Server."""
    if not (request.guild_id and request.may_manage):
        raise RefusalError("You need the Manage Server permission to use `/club`.")
