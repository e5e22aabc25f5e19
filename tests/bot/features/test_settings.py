import asyncio
import io

import pytest
from PIL import Image

from bot.core.styles import Preferences
from bot.storage.database import DatabaseUnavailableError
from bot.storage.preferences import PreferenceStore
from bot.storage.schema import DAY
from renderers.graphics import RECESS
from tests.support.chat import attached, fenced, last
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
    assert "`style`: compact\n- `home`: left" in shown.content
    await chat.click(shown, "Reset")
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
    assert await services.preferences.of(7) == Preferences()
    await PreferenceStore(services.database, services.now).change(7, "picture", None, None)
    assert await services.preferences.of(7) == Preferences("picture")


@pytest.mark.parametrize("outage", ["refuses", "hangs"])
async def test_an_outage_holds_up_one_board_at_most(services, monkeypatch, outage):
    await services.preferences.change(7, "compact", None, None)
    tries = []

    async def away(*_):
        tries.append(outage)
        if outage == "hangs":
            await asyncio.Event().wait()
        raise DatabaseUnavailableError("down")

    monkeypatch.setattr(services.database, "look_up", away)
    styles = [(await services.preferences.of(user)).style for user in (7, 8, 7)]
    assert (styles, len(tries)) == (["compact", None, "compact"], 1)


async def test_a_game_sees_a_change_at_once_or_from_another_process_in_a_minute(services, clock):
    assert (await services.preferences.recent(7)).confirm
    await services.preferences.change(7, None, None, False)
    assert not (await services.preferences.recent(7)).confirm
    await PreferenceStore(services.database, services.now).change(7, None, None, True)
    assert not (await services.preferences.recent(7)).confirm
    clock.seconds += 60
    assert (await services.preferences.recent(7)).confirm
