"""A reply arrives, also when the message that it should replace cannot be edited."""

import pytest

from bot.core.replies import Reply
from bot.features.progress.replies import PostGame
from tests.support import wire


@pytest.fixture
def slow_command(monkeypatch):
    """Make `/play` show its progress, call `meanwhile`, and then give these replies."""

    def make(progress, meanwhile, *replies):
        async def start(request, *_):
            await request.conversation.think()
            if progress:
                await request.conversation.progress(progress, PostGame(), private=False)
            meanwhile()
            for reply in replies:
                await request.conversation.show(reply)

        monkeypatch.setattr("bot.features.play.board.create", start)

    return make


def delete_last_message(chat):
    return lambda: chat.env.backend.delete_message(chat.channel.id, chat.channel.history()[-1].id)


@pytest.mark.parametrize("progress", ["", "Working"], ids=["thinking", "progress"])
async def test_a_result_arrives_after_its_notice_is_deleted(chat, slow_command, progress):
    replies = Reply("Half", replaces=True), Reply("Done", replaces=True)
    slow_command(progress, delete_last_message(chat), *replies)
    await chat.ann.slash(chat.channel, "play", game="checkers")
    assert [message.content for message in chat.channel.history()] == ["Done"]


async def test_a_private_result_stays_private_after_its_notice_is_deleted(chat, slow_command):
    slow_command("Working", delete_last_message(chat), Reply("Secret", private=True))
    (result,) = (await chat.ann.slash(chat.channel, "play", game="checkers")).followups
    assert (result.content, result.ephemeral) == ("Secret", True)


@pytest.mark.parametrize(("private", "posted"), [(False, ["Done"]), (True, [])])
async def test_only_a_public_result_is_posted_after_the_interaction_expires(
    chat, slow_command, private, posted
):
    def expire():
        chat.env.backend.faults.append(
            {"method": "*", "path": "/webhooks/*", "status": 401, "code": 50027}
            | {"message": "Invalid Webhook Token", "times": None}
        )

    slow_command("Working", expire, Reply("Done", private=private))
    await chat.ann.slash(chat.channel, "play", game="checkers")
    first_lines = [message.content.split("\n")[0] for message in chat.channel.history()]
    assert first_lines == ["Working", *posted]


@pytest.mark.parametrize(("code", "is_new"), [(30046, True), (0, False)])
@pytest.mark.usefixtures("no_thinking")
async def test_the_limit_on_edits_is_not_waited_out(loopback, running_bot, code, is_new):
    async with running_bot():
        board = await (await loopback.slash("play", game="checkers", level="easy")).message("turn")
        loopback.fail("callback", 429, code)  # a second try of the edit would succeed
        chosen = await loopback.press(board, wire.controls(board)[0]["custom_id"], value="11-15")
        assert ((await chosen.message("Chosen"))["id"] != board["id"]) == is_new
