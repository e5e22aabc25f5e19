"""Runs the real `boardbot` command, with Discord's addresses pointed at a loopback port."""

import os
import sys

import discord
import yarl

from bot.terminal.main import main


def point_at(port, assign=setattr):
    assign(discord.http.Route, "BASE", f"http://127.0.0.1:{port}/api")
    gateway = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    assign(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)


def launch(port, *words):
    point_at(port)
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
