"""Whole commands, pasted into the demo's channel as text."""

from bot.demo.pasted import answer_text
from bot.demo.server import simulated_server

ANSWERS = {
    "/tile numbers:1 5 7 9 north:2 style:Picture": "North 5",
    "`/checker position:W:W17,22,23:B11,13 moves:23-19`": "White played 23-19",
    "/play game:checkers opponent:@Bob": "Ann challenges you",
    "/settings confirm:False": "`confirm`: False",
    "/hlep": "do not know the command `/hlep`",
    "/club daily time:9:00": "choose Organiser",
    "/tile 1 5 7 9": "options are: `numbers:`, `north:`, `style:`",
    "/help :)": "options are: none",
    "/tile": "`numbers` is missing or wrong",
    "/replay file:match.mat": "`file` is missing or wrong",
    "/play opponent:@Cy": "`opponent` is missing or wrong",
    "/play points:three": "not a whole number",
    "/challenge submit name:die": "cannot open its form",
}


async def test_each_is_run_or_refused_with_its_cause(tmp_path):
    async with simulated_server(tmp_path) as server:
        channel, ann = server.channel, server.people[1]
        for text, answer in ANSWERS.items():
            await ann.send(channel, text)
            await answer_text(server, server.bot.unread.popleft())
            await server.finish_requests()
            assert answer in channel.history(viewer=ann)[-1].content, text
        await server.people[0].send(channel, "/class assign name:roll deadline:1h penalty:2.5")
        await answer_text(server, server.bot.unread.popleft())
        await server.finish_requests()
        assert "costs 2.5%" in channel.history(viewer=ann)[-1].content
