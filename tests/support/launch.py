"""Runs the real `boardbot` command, with Discord's addresses pointed at a loopback port."""

import os
import sys
from importlib import import_module

import discord
import yarl

from bot.terminal.main import main


def point_at(port, assign=setattr):
    assign(discord.http.Route, "BASE", f"http://127.0.0.1:{port}/api")
    gateway = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    assign(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)


def set_thinking_delay(assign=setattr):
    """Apply TEST_THINKING_DELAY: the seconds after which the bot says that it is thinking."""
    if seconds := os.environ.get("TEST_THINKING_DELAY"):
        assign(import_module("bot.chat.outbox"), "_SILENT_SECONDS", float(seconds))


def launch(port, *words):
    point_at(port)
    set_thinking_delay()
    sys.exit(main(list(words)))


def launch_in_fork(arguments, folder, environment, log_file):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log_file.open("w") as log:
        for stream in (1, 2):
            os.dup2(log.fileno(), stream)
    launch(*arguments)


if __name__ == "__main__":
    launch(*sys.argv[1:])
