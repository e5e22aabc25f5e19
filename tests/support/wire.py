"""The JSON that Discord sends, cut down to what discord.py reads."""

import itertools
from dataclasses import dataclass

APPLICATION_ID = "1000"
FILE_UPLOAD = 19
GUILD_ID = "2000"
CHANNEL_ID = "3000"
DIRECT_CHANNEL_ID = "4000"
AS_INVITED = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 16  # view, send, attach and read history
MANAGE_SERVER = 1 << 5
EPHEMERAL = 64
_ids = itertools.count(10**17)
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_JOINED = "2026-01-01T00:00:00+00:00"


@dataclass(frozen=True)
class User:
    id: int


def new_id():
    return str(next(_ids))


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def member(permissions=0):
    return {"roles": [], "joined_at": _JOINED, "flags": 0, "permissions": str(permissions)}


def application(installs):
    return {
        "id": APPLICATION_ID,
        "name": "boardbot",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
        "integration_types_config": {str(kind): {} for kind in installs},
    }


def message(body, message_id=None):
    return {
        "id": message_id or new_id(),
        "channel_id": CHANNEL_ID,
        "author": user(APPLICATION_ID) | {"bot": True},
        "content": body.get("content") or "",
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "timestamp": _JOINED,
        "type": 0,
        "attachments": [],
    }


def interaction(kind, data, user_id, where="server", permissions=AS_INVITED, may_manage=False):
    """`where` is server, user-install (a server that the bot is not in) or group-dm."""
    identity = new_id()
    payload = {
        "id": identity,
        "application_id": APPLICATION_ID,
        "type": kind,
        "token": f"token-{identity}",
        "version": 1,
        "data": data,
        "app_permissions": str(permissions),
        "attachment_size_limit": 10 * 2**20,
        "authorizing_integration_owners": (
            {"0": GUILD_ID} if where == "server" else {"1": str(user_id)}
        ),
    }
    if where == "group-dm":
        channel = {"id": CHANNEL_ID, "type": 3, "owner_id": str(user_id), "recipients": []}
        return payload | {"context": 2, "channel": channel, "user": user(user_id)}
    return payload | {
        "context": 0,
        "guild_id": GUILD_ID,
        "channel": {"id": CHANNEL_ID, "type": 0, "name": "club", "position": 0},
        "member": member(MANAGE_SERVER * may_manage) | {"user": user(user_id)},
    }


def command(name, options):
    """A slash command's data. An option is text, a number, a `User` or an attachment."""
    root, *subcommand = name.split()
    resolved = {"users": {}, "members": {}, "attachments": {}}
    listed = []
    for key, value in options.items():
        if isinstance(value, User):
            resolved["users"][str(value.id)] = user(value.id)
            resolved["members"][str(value.id)] = member()
            listed.append({"name": key, "type": 6, "value": str(value.id)})
        elif isinstance(value, dict):
            resolved["attachments"][value["id"]] = value
            listed.append({"name": key, "type": 11, "value": value["id"]})
        else:
            listed.append({"name": key, "type": _OPTION_TYPES[type(value)], "value": value})
    if subcommand:
        listed = [{"name": subcommand[0], "type": 1, "options": listed}]
    return {"id": "1", "name": root, "type": 1, "options": listed, "resolved": resolved}


def controls(message):
    return [item for row in message.get("components") or [] for item in row["components"]]
