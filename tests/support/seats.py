"""Two members at a game in the simulated server: the steps that many tests of `/play` take."""

from dataclasses import replace

from bot.features.kinds.backgammon_table import BackgammonTable
from bot.features.play.game import Game
from games.backgammon.match import live
from tests.support.chat import labels


def on_turn(chat, message):
    return chat.ann if "Your turn, ann" in message.content else chat.bob


def backgammon_table(position, seed="0"):
    return BackgammonTable(
        replace(live.start(seed * 32, position.length), position=position, news=())
    )


def set_up(monkeypatch, table):
    """Every game from now on starts at this table."""
    monkeypatch.setattr(Game, "started", lambda game: replace(game, table=table))


async def first_play(chat, message):
    player = on_turn(chat, message)
    while "Confirm" not in labels(message):
        await chat.click(message, labels(message)[0], by=player)
    await chat.click(message, "Confirm", by=player)


async def challenge(chat, game, **options):
    message = await chat.slash("play", game=game, opponent=chat.bob, **options)
    await chat.click(message, "Accept", by=chat.bob)
    return message


async def from_more(chat, message, label, by=None):
    """Press a button behind More, by default as the player on turn. Gives the answer."""
    by = by or on_turn(chat, message)
    return await chat.click(await chat.click(message, "More", by=by), label, by=by)


async def move(chat, message, written):
    player = on_turn(chat, message)
    await chat.fill(message, "Type it", by=player, move=written)
    await chat.click(message, "Confirm", by=player)


async def resign_by_menu(chat, message, label="Resign", by=None):
    """Answer the question with the last button whose label starts like this."""
    by = by or on_turn(chat, message)
    question = await from_more(chat, message, "Resign", by)
    *_, found = (each for each in labels(question) if each.startswith(label))
    return await chat.click(question, found, by=by)


def pings(chat):
    bodies = (request.json for request in chat.env.http_requests if isinstance(request.json, dict))
    allowed = ((body.get("data") or body).get("allowed_mentions") or {} for body in bodies)
    return [int(user) for mentions in allowed for user in mentions.get("users", [])]


async def short_game(chat):
    message = await challenge(chat, "backgammon", style="classic")
    await first_play(chat, message)
    await resign_by_menu(chat, message)
    return message
