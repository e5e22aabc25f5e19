"""`/privacy` leads to a privacy policy and to somebody who answers, with no setting."""

import pytest

from bot.storage.database import Database, DatabaseUnavailableError
from tests.support import wire
from tests.support.process import bot_process
from tests.support.shared import ROOT

TEAM = {"id": "5", "name": "Club", "icon": None, "owner_user_id": "3"}
TEAM["members"] = [
    {"user": wire.user(number), "membership_state": 2, "role": "admin"} for number in (2, 3)
]


def labels(message):
    return [control["label"] for control in wire.controls(message)]


async def test_the_shipped_policy_can_be_read_whole_and_in_private(loopback, running_bot):
    async with running_bot():
        summary = await (await loopback.slash("privacy")).message("I keep")
        pages = [await (await loopback.click(summary, "Privacy policy")).message("Page 1 of")]
        while "Next" in labels(pages[-1]):
            pages.append(await (await loopback.click(pages[-1], "Next")).message("Page"))
        await (await loopback.click(pages[-1], "Your data")).message("I keep")
    assert all(page["flags"] & wire.EPHEMERAL for page in pages)
    shown = [line for page in pages for line in page["content"].splitlines()[:-1]]
    policy = (ROOT / "bot/features/account/policy.md").read_text("utf-8")
    assert shown == list(filter(None, policy.splitlines()))


@pytest.mark.parametrize(("team", "owner"), [(None, 1), (TEAM, 3)])
async def test_the_contact_is_the_applications_owner(loopback, running_bot, team, owner):
    loopback.application = {"team": team}
    async with running_bot():
        summary = await (await loopback.slash("privacy")).message("I keep")
    assert summary["content"].endswith(f"[`@user{owner}`](<https://discord.com/users/{owner}>)")


async def test_the_operators_own_policy_and_contact(loopback, tmp_path):
    loopback.application = {"privacy_policy_url": "https://example.org/portal"}
    own = "PRIVACY_POLICY_URL=https://example.org/a_b_c\nPRIVACY_CONTACT=_club_@example.org\n"
    for text, url, contact in [("", "portal", "user1"), (own, "a_b_c", r"\_club\_@example.org")]:
        (tmp_path / ".env").write_text(text)
        async with bot_process(loopback, tmp_path):
            summary = await (await loopback.slash("privacy")).message("I keep")
            await (await loopback.click(summary, "Privacy policy")).message(f"example.org/{url}>")
        assert contact in summary["content"]


async def test_the_longest_contact_fits_the_message(loopback, running_bot):
    async with running_bot(privacy_contact="_" * 150):
        summary = await (await loopback.slash("privacy")).message("I keep")
    assert summary["content"].endswith(r"\_" * 150)


async def test_both_can_be_reached_while_the_database_is_away(loopback, running_bot, monkeypatch):
    async def away(_):
        raise DatabaseUnavailableError("locked")

    async with running_bot():
        monkeypatch.setattr(Database, "open", away)
        summary = await (await loopback.slash("privacy")).message("(?s)my database.*@user1")
        await (await loopback.click(summary, "Privacy policy")).message("# Privacy policy")
