"""Two members at a game in the simulated server: the steps that many tests of `/play` take."""


def on_turn(chat, message):
    return chat.ann if "Your turn, ann" in message.content else chat.bob


async def challenge(chat, game, **options):
    message = await chat.slash("play", game=game, opponent=chat.bob, **options)
    await chat.click(message, "Accept", by=chat.bob)
    return message


async def resign_by_menu(chat, message, label):
    player = on_turn(chat, message)
    await chat.choose(message, label, by=player, menu=-1)
    await chat.click(message, label, by=player)


def pings(chat):
    bodies = (request.json for request in chat.env.http_requests if isinstance(request.json, dict))
    allowed = ((body.get("data") or body).get("allowed_mentions") or {} for body in bodies)
    return [int(user) for mentions in allowed for user in mentions.get("users", [])]


async def short_game(chat):
    message = await challenge(chat, "backgammon", style="classic")
    player = on_turn(chat, message)
    await chat.choose(message, "", by=player)
    await chat.click(message, "Confirm", by=player)
    await resign_by_menu(chat, message, "Resign a gammon")
    await chat.click(message, "Accept", by=player)
    return message
