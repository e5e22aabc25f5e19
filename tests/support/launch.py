"""Runs the real `boardbot` command, with Discord's addresses pointed at a loopback port.

`SECONDS_AHEAD` in the environment sets its clock forward.
"""

import os
import sys
import time

import discord
import yarl

from bot.terminal.main import main

if __name__ == "__main__":
    port, *words = sys.argv[1:]
    if ahead := float(os.environ.get("SECONDS_AHEAD", "0")):
        real_time = time.time
        time.time = lambda: real_time() + ahead
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.exit(main(words))
