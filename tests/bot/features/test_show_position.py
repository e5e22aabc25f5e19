from tests.support.chat import labels, last

XGID = "XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:2:4:0:7:10"


FOR_ROLLER = "XGID=----BCB-B--bdD-A-b-e--b-A-:1:-1:1:63:4:2:0:7:10"


async def test_show_position_on_anybodys_message(chat):
    message = await chat.bob.send(chat.channel, f"Tough one: {XGID}. Thoughts?")
    reply = last(await chat.ann.context_menu(chat.channel, "Show position", message))
    assert FOR_ROLLER in reply.content
    assert "Share" in labels(reply)


async def test_show_position_finds_a_fen_and_keeps_its_variant(chat):
    posted = await chat.slash("checker", position="W:W21:B1", variant="international")
    message = await chat.bob.send(chat.channel, posted.content)
    assert (
        last(await chat.ann.context_menu(chat.channel, "Show position", message)).content
        == posted.content
    )
