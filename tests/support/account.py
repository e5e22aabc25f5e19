"""What Discord lets a bot do with its own token: register commands, and post in a channel."""

import asyncio
import re
import zlib

import discord

from tests.support import wire

SUBCOMMAND = 1
SLASH, MESSAGE_MENU, ENTRY_POINT = 1, 3, 4
GLOBAL = None


class RefusedError(Exception):
    def __init__(self, status, code, message):
        self.status, self.body = status, {"code": code, "message": message}


class Account:
    def __init__(self):
        self.servers = [wire.GUILD_ID]
        self.without_member = []
        """Servers that have installed only the commands."""
        self.permissions = discord.Permissions(
            view_channel=True, send_messages=True, attach_files=True, read_message_history=True
        )
        self.commands = {}
        """By server, or `GLOBAL`."""
        self.registrations = []
        self.posts = []
        self.direct_messages = []
        self.takes_direct_messages = True
        self.nonces = {}
        """Discord forgets them after a few minutes."""
        self.posted = asyncio.Event()

    def offered(self, server=wire.GUILD_ID):
        """The names in a member's list of commands, where a server's own stand beside the rest."""
        return [c["name"] for place in (GLOBAL, server) for c in self.commands.get(place, [])]

    def memberships(self, after, limit):
        if limit > 200:
            raise RefusedError(400, 50035, "Invalid Form Body")
        later = (server for server in sorted(map(int, self.servers)) if server > after)
        return [{"id": str(server)} for server in later][:limit]

    def enable_activities(self):
        launch = {"name": "launch", "description": "", "type": ENTRY_POINT, "handler": 2}
        self.commands.setdefault(GLOBAL, []).append(_registered(launch, GLOBAL))

    def commands_in(self, server, replacement=None):
        if server not in (GLOBAL, *self.servers, *self.without_member):
            raise RefusedError(403, 50001, "Missing Access")
        if replacement is not None:
            if broken := broken_rules(replacement):
                raise RefusedError(400, 50035, f"Invalid Form Body: {broken}")
            if _has_entry_point(self.commands.get(server, [])) > _has_entry_point(replacement):
                raise RefusedError(400, 50240, "You cannot remove this app's Entry Point command")
            self.registrations.append((server, replacement))
            self.commands[server] = [_registered(command, server) for command in replacement]
        return self.commands.get(server, [])

    def post(self, body, files):
        if not self.permissions.view_channel:
            raise RefusedError(403, 50001, "Missing Access")
        if not self.permissions.send_messages or (files and not self.permissions.attach_files):
            raise RefusedError(403, 50013, "Missing Permissions")
        if body.get("message_reference") and not self.permissions.read_message_history:
            raise RefusedError(400, 160002, "Cannot reply without permission to read history")
        nonce = body.get("enforce_nonce") and body["nonce"]
        if not (nonce and nonce in self.nonces):
            self.nonces[nonce] = wire.message(body)
            self.posts.append(self.nonces[nonce] | body | {"files": files})
            self.posted.set()
        return self.nonces[nonce]

    def send_direct(self, body):
        if not self.takes_direct_messages:
            raise RefusedError(403, 50007, "Cannot send messages to this user")
        self.direct_messages.append(body["content"])
        return wire.message(body)

    def channel(self):
        """Its last message counts as recent, wherever a test has put the clock."""
        return {"id": wire.CHANNEL_ID, "last_message_id": str(2**63) if self.posts else None}

    def history(self):
        if not self.permissions.view_channel:
            raise RefusedError(403, 50001, "Missing Access")
        readable = self.posts if self.permissions.read_message_history else []
        return [wire.message(post, post["id"]) for post in reversed(readable)]


def broken_rules(commands):
    """The rules for commands that Discord's schema misses."""
    kinds = [command.get("type", SLASH) for command in commands]
    broken = [] if kinds.count(SLASH) <= 100 and kinds.count(MESSAGE_MENU) <= 15 else ["too many"]
    for command in (command for command in commands if command.get("type", SLASH) == SLASH):
        characters = 0
        for node in _nodes(command):
            options, choices = node.get("options", []), node.get("choices", [])
            required = [option.get("required", False) for option in options]
            characters += len(node["name"] + node["description"])
            characters += sum(len(choice["name"] + str(choice["value"])) for choice in choices)
            rules = {
                "name": re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"]),
                "description": 1 <= len(node["description"]) <= 100,
                "25 at most": max(len(options), len(choices)) <= 25,
                "required first": required == sorted(required, reverse=True),
                "choices or autocomplete": not (choices and node.get("autocomplete")),
                "subcommands or options": len({o["type"] == SUBCOMMAND for o in options}) <= 1,
                "8,000 characters": characters <= 8000,
            }
            broken += [f"{node['name']}: {rule}" for rule, holds in rules.items() if not holds]
    return broken


def _nodes(command):
    yield command
    for option in command.get("options", []):
        yield from _nodes(option)


def _registered(command, server):
    """A command keeps its ID for as long as it keeps its name and its place."""
    command_id = str(10**17 + zlib.crc32(f"{server} {command['name']}".encode()))
    return {"id": command_id, "application_id": wire.APPLICATION_ID, "description": ""} | command


def _has_entry_point(commands):
    return any(command.get("type") == ENTRY_POINT for command in commands)
