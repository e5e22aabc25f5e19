import pytest

from tests.support.due_work import run_due_work


class Club:
    """An organiser and four members, and the steps of an event."""

    def __init__(self, chat, services):
        self.chat, self.services = chat, services
        self.organiser = chat.member("olga", manage_guild=True)
        self.members = {"ann": chat.ann, "bob": chat.bob}
        self.members |= {name: chat.member(name) for name in ("cat", "dan")}

    async def tick(self, seconds=0):
        """Move the clock, run what is due, and give what that posts."""
        before = len(self.chat.channel.history())
        self.services.clock.seconds += seconds
        await run_due_work(self.services)
        return self.chat.channel.history()[before:]

    async def post(self, players="ann bob cat dan", **options):
        options = {"name": "Cup", "format": "knockout"} | options
        self.message = await self.chat.slash("club event", self.organiser, **options)
        for name in players.split():
            if name not in self.members:
                self.members[name] = self.chat.member(name)
            await self.chat.click(self.message, "Join", self.members[name])

    async def start(self, players="ann bob cat dan", **options):
        await self.post(players, **options)
        await self.chat.click(self.message, "Start", self.organiser)
        return await self.tick()

    async def my_match(self, name):
        return await self.chat.click(self.message, "My match", self.members[name])

    async def press(self, name, label):
        return await self.chat.click(await self.my_match(name), label, self.members[name])

    async def report(self, name, label="I won", **fields):
        return await self.chat.fill(await self.my_match(name), label, self.members[name], **fields)

    async def beat(self, winner, loser):
        await self.report(winner)
        await self.press(loser, "Confirm")
        return await self.tick()

    async def manage(self, *steps):
        """Press each button in turn. A step in a list is chosen from the menu."""
        shown = await self.chat.click(self.message, "Manage", self.organiser)
        for step in steps:
            if isinstance(step, list):
                shown = await self.chat.choose(shown, *step, self.organiser)
            else:
                shown = await self.chat.click(shown, step, self.organiser)
        return shown

    async def ratings(self):
        """Each member's rating and games, as `/standings` has them."""
        text = (await self.chat.slash("standings")).content
        rows = (
            (line.split() for line in text.split("```")[1].splitlines()[2:])
            if "```" in text
            else ()
        )
        return {name: (int(rating), int(games)) for _, rating, games, name in rows}


@pytest.fixture
def club(chat, services):
    return Club(chat, services)
