import pytest
from sqlalchemy import insert

from bot.chat.posting import Channels
from bot.features.course import catalogue
from bot.features.course.tables import submissions
from classroom.brief import Brief


@pytest.fixture
def graded(chat, services):
    """Stores a submission with its grade, as of now, and so spares a test the sandbox."""

    async def store(member, challenge, passed=8, total=8, code="pass", way="python"):
        row = {"guild_id": chat.guild.id, "user_id": member.id, "user_name": member.name}
        row |= {"challenge": challenge, "submitted_at": services.now(), "way": way}
        row |= {"size": len(code), "code": code, "passed": passed, "total": total}
        async with services.database.begin() as connection:
            await connection.execute(insert(submissions).values(row))

    return store


@pytest.fixture
def own_challenge(chat, services):
    """Stores a teacher's challenge, and so spares a test the sandbox."""

    async def store(name, statement="The secret question."):
        brief = Brief(name=name, shape="function", summary=statement, statement=statement)
        database, now = services.database, services.now()
        await catalogue.add(database, chat.guild.id, brief, "", now, may_replace=False)

    return store


@pytest.fixture
def posts(monkeypatch):
    """What the bot posts by itself, as pairs of a channel and a reply. `is_down` loses them."""

    class Posts(list):
        is_down = False

    async def post(_, channel_id, reply, nonce, reply_to=0):
        if posts.is_down:
            raise ConnectionError
        posts.append((channel_id, reply))
        return len(posts)

    async def nothing(*_):
        return None

    posts = Posts()
    monkeypatch.setattr(Channels, "post", post)
    monkeypatch.setattr(Channels, "find", nothing)
    monkeypatch.setattr(Channels, "send_direct", nothing)
    return posts
