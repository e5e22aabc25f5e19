import asyncio
import io

import pytest
from PIL import Image

from bot.core.styles import Preferences
from bot.storage.database import DatabaseUnavailableError
from bot.storage.preferences import PreferenceStore
from bot.storage.schema import DAY
from renderers.graphics import RECESS
from tests.support.chat import attached, fenced, labels, last
from tests.support.due_work import run_due_work
from tests.support.records import ANALYSIS, MATCH, needs_engine

COMMANDS = {"backgammon": {}, "checker": {"moves": "11-15"}, "tile": {"numbers": "1 5 7 9"}}


def style_of(message):
    if message.attachments:
        return "picture"
    return "compact" if " off 0" in fenced(message) else "classic"


async def home_of(message):
    """The side on which the trays are."""
    image = Image.open(io.BytesIO(await attached(message))).convert("RGB")
    return {RECESS: "left"}.get(image.getpixel((40, 300)), "right")


async def test_settings_are_shown_changed_one_at_a_time_and_reset(chat):
    bare = await chat.slash("settings")
    assert bare.ephemeral
    assert "`style`: not set" in bare.content
    await chat.slash("settings", style="compact")
    await chat.slash("settings", home="left")
    shown = await chat.slash("settings")
    assert "`style`: compact." in shown.content
    assert "`home`: left." in shown.content
    await chat.click(shown, "Reset my settings")
    assert (await chat.slash("settings")).content == bare.content
    assert style_of(await chat.slash("backgammon")) == "classic"


async def test_they_are_ones_own_and_follow_one_to_another_server(chat, services):
    await chat.slash("settings", style="picture", home="left")
    services.preferences = PreferenceStore(services.database, services.now)  # as after a restart
    guild = chat.env.create_guild()
    elsewhere, channel = guild.add_member(chat.ann.user), guild.create_text_channel("other")
    for command, options in COMMANDS.items():
        assert last(await elsewhere.slash(channel, command, **options)).attachments
        assert not (await chat.slash(command, chat.bob, **options)).attachments
        assert not (await chat.slash(command, style="classic", **options)).attachments
    assert await home_of(await chat.slash("backgammon", style="picture")) == "left"
    assert await home_of(await chat.slash("backgammon", chat.bob, style="picture")) == "right"


async def test_a_private_view_of_anothers_board_is_in_ones_own_style(chat):
    await chat.slash("settings", style="compact", home="left")
    posted = await chat.slash("backgammon", chat.bob, style="picture")
    assert style_of(await chat.click(posted, "Text")) == "compact"
    assert style_of(await chat.fill(posted, "Edit", dice="63")) == "compact"
    view = await chat.click(posted, "Flip")
    assert style_of(view) == "compact"
    await chat.click(view, "Picture")
    await chat.click(view, "Flip")
    assert await home_of(view) == await home_of(await chat.click(view, "Share")) == "left"
    message = await chat.bob.send(chat.channel, posted.content)
    shown = last(await chat.ann.context_menu(chat.channel, "Show position", message))
    assert style_of(shown) == "compact"


@pytest.mark.parametrize(("command", "button"), [("checker", "Flip"), ("tile", "Rotate")])
async def test_only_picture_and_text_overrule_a_setting(chat, command, button):
    await chat.slash("settings", style="picture")
    as_text = await chat.slash(command, chat.bob, **COMMANDS[command])
    assert (await chat.click(as_text, button)).attachments
    assert not (
        await chat.click(await chat.slash(command, **COMMANDS[command]), "Text")
    ).attachments


@pytest.mark.parametrize(("command", "options"), [*COMMANDS.items(), ("checker", {})])
async def test_picture_offers_to_always_use_pictures(chat, command, options):
    board = await chat.slash(command, **options)
    picture = await chat.click(board, "Picture")
    assert labels(picture)[-2:] == ["Share", "Always use pictures"]
    assert (await chat.click(picture, "Always use pictures")).ephemeral
    assert (await chat.slash(command, **options)).attachments
    assert not (await chat.slash(command, chat.bob, **options)).attachments
    assert labels(await chat.click(board, "Picture"))[-1] == "Share"


async def test_an_organiser_sets_sees_and_resets_the_servers_style(chat, teacher):
    board = await chat.slash("backgammon")
    picture = await chat.click(board, "Picture", teacher)
    await chat.click(picture, "Use pictures in this server", teacher)
    for command, options in COMMANDS.items():
        assert (await chat.slash(command, **options)).attachments
    assert labels(await chat.click(board, "Picture", teacher))[-1] == "Share"
    seen = await chat.slash("settings")
    assert "this server's style, which is picture" in seen.content
    assert labels(seen) == []

    await chat.click(await chat.slash("settings", teacher), "Reset the server's style", teacher)
    assert style_of(await chat.slash("backgammon")) == "classic"
    assert "server_style" not in (await chat.slash("settings")).content


async def test_the_servers_style_comes_after_the_option_and_ones_own(chat, teacher):
    await chat.slash("settings", teacher, server_style="compact")
    await chat.slash("settings", style="picture")
    assert style_of(await chat.slash("backgammon", style="classic")) == "classic"
    assert style_of(await chat.slash("backgammon")) == "picture"
    assert style_of(await chat.click(await chat.slash("backgammon"), "Text", chat.bob)) == "compact"
    summary = await chat.slash("replay", file=("a.mat", MATCH.encode()))
    assert style_of(await chat.click(summary, "Start", chat.bob)) == "compact"
    draft = await chat.slash("quiz", chat.bob, position=ANALYSIS)
    assert style_of(await chat.click(draft, "Post the quiz", chat.bob)) == "compact"
    guild = chat.env.create_guild()
    elsewhere, channel = guild.add_member(chat.bob.user), guild.create_text_channel("other")
    assert style_of(last(await elsewhere.slash(channel, "backgammon"))) == "classic"


async def test_a_member_cannot_set_the_servers_style(chat):
    refusal = await chat.slash("settings", style="compact", server_style="picture")
    assert "Manage Server" in refusal.content
    assert style_of(await chat.slash("backgammon")) == "classic"


async def test_a_server_that_has_not_installed_the_bot_has_no_style(loopback, running_bot):
    guest = {"where": "user-install", "may_manage": True}
    async with running_bot():
        asked = await loopback.slash("settings", 7, guest, server_style="picture")
        await asked.message("only in a server that has installed me")


async def test_privacy_lists_only_what_is_stored(chat):
    nothing = await chat.slash("privacy")
    assert nothing.content.startswith("**I keep nothing**")
    assert labels(nothing) == ["Privacy policy"]
    await chat.slash("settings", style="compact")
    _, listed, _ = (await chat.slash("privacy")).content.split("\n")
    assert listed.startswith("- 1 setting:")


async def test_a_setting_never_turns_a_board_into_a_refusal(chat):
    await chat.slash("settings", style="picture")
    assert (await attached(await chat.slash("checker", size=101))).startswith(b"[r][b]")


async def test_each_reader_of_a_replay_has_their_own_style(chat):
    await chat.slash("settings", style="compact")
    summary = await chat.slash("replay", file=("a.mat", MATCH.encode()))
    assert style_of(await chat.click(summary, "Start", chat.bob)) == "picture"
    assert style_of(await chat.choose(summary, "Game 2")) == "compact"
    assert style_of(await chat.fill(summary, "Go to…", game="2")) == "compact"
    view = await chat.click(summary, "Start")
    assert style_of(view) == "compact"
    await chat.click(view, "Picture")
    assert style_of(await chat.click(view, "Next")) == "picture"


async def test_a_quiz_is_in_its_authors_style(chat):
    await chat.slash("settings", style="compact")
    quiz = await chat.click(await chat.slash("quiz", position=ANALYSIS), "Post the quiz")
    assert style_of(quiz) == style_of(await chat.click(quiz, "Reveal")) == "compact"


@needs_engine
async def test_a_play_from_an_analysis(chat):
    await chat.slash("settings", style="compact")
    assert style_of(await chat.choose(await chat.slash("analyze", dice="31"), "8/5")) == "compact"


async def test_a_game_has_its_starters_style_and_the_home_of_whoever_must_act(chat):
    await chat.slash("settings", style="compact", home="left")
    challenge = await chat.slash("play", game="backgammon", opponent=chat.bob)
    assert style_of(await chat.click(challenge, "Accept", chat.bob)) == "compact"
    for _ in range(4):
        challenge = await chat.slash("play", game="backgammon", opponent=chat.bob, style="picture")
        game = await chat.click(challenge, "Accept", chat.bob)
        assert await home_of(game) == ("left" if "Your turn, ann" in game.content else "right")


async def test_deleting_ones_data_takes_effect_at_once(chat):
    await chat.slash("settings", style="compact")
    await chat.click(await chat.click(await chat.slash("privacy"), "Delete"), "Delete everything")
    assert style_of(await chat.slash("backgammon")) == "classic"


async def test_only_settings_that_are_not_used_expire(chat, services, clock):
    for member in (chat.ann, chat.bob):
        await chat.slash("settings", member, style="compact")
    for _ in range(2):
        clock.seconds += 400 * DAY
        await run_due_work(services)
        assert style_of(await chat.slash("backgammon")) == "compact"
    assert style_of(await chat.slash("backgammon", chat.bob)) == "classic"


async def test_a_change_in_another_process_is_seen(services):
    other = PreferenceStore(services.database, services.now)
    assert await services.preferences.of(7, 5) == Preferences()
    await other.change(7, "picture", None, None)
    for style in ("compact", "classic", None):
        await other.change_server(5, style)
        assert await services.preferences.of(7, 5) == Preferences("picture", server_style=style)


@pytest.mark.parametrize("outage", ["refuses", "hangs"])
async def test_an_outage_holds_up_one_board_at_most(services, monkeypatch, outage):
    await services.preferences.change(7, "compact", None, None)
    await services.preferences.change_server(5, "picture")
    tries = []

    async def away(*_):
        tries.append(outage)
        if outage == "hangs":
            await asyncio.Event().wait()
        raise DatabaseUnavailableError("down")

    monkeypatch.setattr(services.database, "look_up", away)
    found = [await services.preferences.of(*asked) for asked in ((7, 5), (8, 5), (8, 6))]
    assert [each.view("classic").style for each in found] == ["compact", "picture", "classic"]
    assert len(tries) == 1


async def test_a_game_sees_a_change_at_once_or_from_another_process_in_a_minute(services, clock):
    assert (await services.preferences.recent(7)).confirm
    await services.preferences.change(7, None, None, False)
    assert not (await services.preferences.recent(7)).confirm
    await PreferenceStore(services.database, services.now).change(7, None, None, True)
    assert not (await services.preferences.recent(7)).confirm
    clock.seconds += 60
    assert (await services.preferences.recent(7)).confirm
