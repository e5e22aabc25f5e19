import csv
import io
import json

import pytest

from bot.storage.schema import DAY
from tests.support.chat import attached, choices, fenced, fits_a_phone, labels
from tests.support.records import MATCH
from tests.support.seats import challenge, first_play, from_more, move, pings, resign_by_menu

FILE = ("match.mat", MATCH.replace("Bob", "Rob").encode())


async def rows_of(message, index):
    text = (await attached(message, index)).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))[1:]


def ids(club, names):
    return [club.members[name].id for name in names.split()]


async def win_here(chat, game, loser):
    await chat.click(game, "Accept", loser)
    await first_play(chat, game)
    await resign_by_menu(chat, game, by=loser)


async def test_a_knockout_from_the_sign_up_to_its_winner(chat, club):
    await club.post("ann bob cat dan eve fay", points=3)
    await chat.click(club.message, "Leave", club.members["fay"])
    await club.tick()
    assert "**5 players:** ann, bob, cat, dan, eve" in club.message.content
    await chat.click(club.message, "Start", club.organiser)
    await club.tick()
    assert sorted(pings(chat)) == ids(club, "bob cat dan eve")
    assert club.message.content.splitlines()[2:] == [
        "**Quarter-finals**",
        *("ann has a bye", "dan vs eve", "bob has a bye", "cat has a bye"),
        *("**Semi-finals**", "ann vs ?", "bob vs cat", "**Final**", "? vs ?"),
    ]
    assert "not known yet" in (await club.my_match("ann")).content
    mine = await club.my_match("eve")
    assert (mine.ephemeral, labels(mine)) == (True, ["Play here", "I won", "I lost"])
    assert (
        f"**dan**: Backgammon to 3 points.\nDeadline: <t:{1_800_000_000 + 7 * DAY}" in mine.content
    )

    (paired,) = await club.beat("eve", "dan")
    assert "Semi-finals" in paired.content
    assert "You are out." in (await club.my_match("dan")).content
    await chat.restart()
    await club.beat("ann", "eve")
    await club.report("cat", "I lost")
    await club.press("bob", "Confirm")
    await win_here(chat, await club.press("bob", "Play here"), chat.ann)
    (end,) = await club.tick()
    assert end.content == f"🏆 <@{chat.bob.id}> has won **Cup**."
    assert "bob beat ann 3-0" in club.message.content
    places = [(row[0], row[1]) for row in await rows_of(end, 0)]
    assert places == [("1", "bob"), ("2", "ann"), ("3", "cat"), ("3", "eve"), ("5", "dan")]
    assert (await rows_of(end, 1))[-1] == ["3", "ann", "bob", "played", "bob", "3", "0"]
    assert sum(games for _, games in (await club.ratings()).values()) == 8
    assert "Review" in labels(await club.my_match("ann"))
    assert await club.tick(30 * DAY) == []


async def test_the_best_rating_is_the_top_seed(chat, club):
    game = await challenge(chat, "checkers", style="compact")
    await move(chat, game, "11-15")
    await resign_by_menu(chat, game, by=chat.ann)
    await club.start(game="checkers")
    assert "bob vs ann\ncat vs dan" in club.message.content


async def test_a_league_goes_on_without_a_late_match(chat, club):
    await club.start("ann bob cat", format="league", days=4, game="checkers")
    assert "Round 1 of 3" in club.message.content
    assert "You have a bye" in (await club.my_match("bob")).content
    rounds = await chat.click(await chat.click(club.message, "All matches"), "Next")
    assert "**Round 1**\ncat vs ann\nbob has a bye" in rounds.content
    assert await club.tick(3 * DAY - 1) == []
    (reminder,) = await club.tick(1)
    assert "still need a result" in reminder.content
    assert sorted(pings(chat)[-2:]) == ids(club, "ann cat")
    late, paired = sorted((await club.tick(DAY)), key=lambda post: "Round 2" in post.content)
    assert f"time is up for cat vs ann.\n<@{club.organiser.id}>" in late.content
    assert "Round 2" in paired.content
    mine = await club.my_match("cat")
    assert ("You can still play" in mine.content, "1 more" in mine.content) == (True, True)
    second = await chat.choose(mine, "bob", club.members["cat"])
    await chat.fill(second, "We drew", club.members["cat"])
    await club.press("bob", "Confirm")
    await club.manage(["cat vs ann"], "Walkover for cat")
    await club.tick()
    *_, end = await club.beat("bob", "ann")
    assert end.content.endswith("with 1.5 of 2 points, ahead of cat on the seeding.")
    assert [line.split() for line in fenced(club.message).splitlines()[1:]] == [
        ["1", "1.5", "2", "bob"],
        ["2", "1.5", "2", "cat"],
        ["3", "0", "2", "ann"],
    ]
    assert (await club.ratings())["ann"] == (1484, 1), "a walkover is not rated"


async def test_a_report_counts_only_once_the_opponent_confirms_that_report(chat, club):
    await club.start()
    own = await club.report("ann")
    (call,) = await club.tick()
    assert "ann reports: **ann beat dan**" in call.content
    assert (pings(chat)[-1:], labels(own)) == (ids(club, "dan"), ["Take it back"])
    stale = await club.my_match("dan")
    await chat.click(own, "Take it back")
    await club.report("ann", "I lost")
    assert "report has changed" in (await chat.click(stale, "Confirm", club.members["dan"])).content
    assert await club.tick() == [], "a player is called once a day for each match"
    assert await club.ratings() == {}
    twice = [await club.my_match("dan") for _ in range(2)]
    answers = [await chat.click(each, "Confirm", club.members["dan"]) for each in twice]
    assert "no longer open" in answers[1].content
    assert await club.ratings() == {"dan": (1510, 1), "ann": (1490, 1)}


async def test_two_reports_agree_or_call_the_organiser(chat, club):
    await club.start()
    dans, cats = await club.my_match("dan"), await club.my_match("cat")
    await club.report("ann")
    await club.report("bob")
    await chat.fill(dans, "I lost", club.members["dan"])
    await chat.fill(cats, "I won", club.members["cat"])
    (dispute,) = await club.tick()
    assert ("cat disputes it" in dispute.content, pings(chat)[-1]) == (True, club.organiser.id)
    assert "Manage Server" in (await chat.click(dispute, "Manage")).content
    assert choices(await club.manage()) == ["bob vs cat", "ann beat dan"]
    await club.manage(["bob vs cat"], "cat won")
    ruling, final = await club.tick()
    assert ("decided: **cat beat bob**" in ruling.content, "Final" in final.content) == (True, True)


async def test_a_file_gives_the_score_and_a_review(chat, club):
    await club.start(points=3)
    await club.report("ann", file=[FILE])
    theirs = await club.my_match("dan")
    assert "**ann beat dan 3-0**" in theirs.content
    assert "Game 1 of 2" in (await chat.click(theirs, "Replay", club.members["dan"])).content
    assert "Review" in labels(await club.press("dan", "Confirm"))
    await club.tick()
    assert "ann beat dan 3-0" in club.message.content
    assert "dan beat ann." in (await club.manage(["ann beat"], "dan won")).content


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        ({"points": 5}, MATCH, "to 3 points, but this one is to 5"),
        ({"points": 3}, MATCH, r"Åse \*B\* beat Bob"),
        ({"points": 3}, MATCH.partition(" Game 2")[0], "played to its end"),
        ({"game": "checkers"}, MATCH, "no whole game of American checkers"),
        ({"game": "checkers"}, '[GameType "20"][Result "2-0"] 1. 32-28 2-0', "has International"),
        ({"game": "checkers"}, '[GameType "21"][Result "1/2-1/2"] 1. 11-15', "is a draw"),
    ],
)
async def test_a_file_of_another_result_reports_nothing(club, options, text, cause):
    await club.start("ann bob cat", **options)
    refusal = await club.report("bob", file=[("a.txt", text.encode())])
    assert (cause in refusal.content, refusal.ephemeral) == (True, True)
    assert "I won" in labels(await club.my_match("cat"))


async def test_a_correction_changes_the_later_rounds_and_can_be_undone(club):
    await club.start()
    for winner, loser in (("ann", "dan"), ("bob", "cat"), ("ann", "bob")):
        await club.beat(winner, loser)
    bracket, ratings = club.message.content, await club.ratings()
    await club.manage(["ann beat dan"], "dan won")
    await club.tick()
    assert club.message.content.endswith("dan vs bob")
    assert "🏆" not in club.message.content
    assert (await club.ratings())["dan"] == (1510, 1)
    await club.manage(["dan beat ann"], "ann won")
    assert "has won" in (await club.tick())[-1].content
    assert (club.message.content, await club.ratings()) == (bracket, ratings)

    await club.manage(["bob beat cat"], "Void")
    assert "voided the result of bob vs cat" in (await club.tick())[0].content
    assert "cat" not in await club.ratings()
    assert "Play here" in labels(await club.my_match("cat"))


async def test_both_players_get_one_game_and_a_draw_in_a_knockout_is_played_again(chat, club):
    await club.start("cat ann bob", game="checkers")
    await club.press("ann", "Play here")
    game = await club.press("bob", "Show the game")
    await chat.click(game, "Accept", chat.bob)
    await move(chat, game, "11-15")
    await from_more(chat, game, "Offer a draw")
    await chat.click(game, "Accept the draw")
    assert "Rematch" not in labels(game), "which would not count for the event"
    (again,) = await club.tick()
    assert "Please play" in again.content
    assert labels(await club.my_match("ann")) == ["Play here", "I won", "I lost"]


async def test_a_game_whose_match_is_decided_meanwhile_goes_on_unrated(chat, club):
    await club.start("cat ann bob")
    game = await club.press("ann", "Play here")
    await chat.click(game, "Accept", chat.bob)
    await first_play(chat, game)
    await club.beat("bob", "ann")
    assert "(casual)" in game.content
    await resign_by_menu(chat, game, by=chat.bob)
    await club.tick()
    assert "The winner is ann" in game.content
    assert await club.ratings() == {"bob": (1510, 1), "ann": (1490, 1)}
    assert "bob beat ann" in club.message.content


async def test_a_withdrawal_gives_walkovers_until_it_is_undone(chat, club):
    await club.start()
    asked = await club.press("ann", "Play here")
    await club.manage("Withdraw a player", ["dan"], "Withdraw")
    await club.tick()
    assert "ann beat dan by walkover" in club.message.content
    assert "expired or was cancelled" in asked.content
    assert "withdrawn you" in (await club.my_match("dan")).content
    await club.manage("Withdraw a player", ["dan"], "Bring back")
    (paired,) = await club.tick()
    assert f"<@{club.members['dan'].id}>" in paired.content


async def test_a_player_who_deletes_their_data_leaves_no_name_and_holds_nothing_up(chat, club):
    await club.start("bob cat ann")
    await club.beat("ann", "cat")
    summary = await chat.slash("privacy")
    data = json.loads(await attached(await chat.click(summary, "Export")))
    assert {row["winner"] for row in data["event_players_details"]} == {"second", None}
    await chat.click(await chat.click(summary, "Delete"), "Delete everything")
    (end,) = await club.tick()
    assert f"<@{chat.bob.id}> has won" in end.content
    assert "ann" not in club.message.content + (await attached(end, 1)).decode()
    assert "a former member beat cat" in club.message.content


async def test_a_winner_who_deletes_their_data_keeps_their_walkovers(chat, club):
    await club.start("dan bob cat ann")
    await club.manage("Withdraw a player", ["dan"], "Withdraw")
    await club.beat("bob", "cat")
    await club.beat("ann", "bob")
    await chat.click(await chat.click(await chat.slash("privacy"), "Delete"), "Delete everything")
    assert await club.tick() == []
    assert "🏆 **a former member** has won" in club.message.content


async def test_a_report_calls_again_on_another_day_and_after_a_void(chat, club):
    await club.start("cat ann bob")
    for wait in (DAY, 0):
        await club.report("ann")
        assert "please answer" in (await club.tick())[0].content
        await club.press("bob", "Dispute")
        assert "please settle it" in (await club.tick())[0].content
        await club.press("ann", "Take it back") if wait else await club.manage(["ann"], "Void")
        posted = await club.tick(wait)
    assert f"Please play by <t:{1_800_000_000 + 8 * DAY}" in posted[-1].content
    await club.report("ann")
    assert "please answer" in (await club.tick())[0].content


async def test_a_plain_game_that_is_reported_as_the_match_counts_once(chat, club):
    await club.start("cat bob ann")
    await win_here(chat, await chat.slash("play", opponent=chat.bob), chat.bob)
    await club.beat("ann", "bob")
    assert await club.ratings() == {"ann": (1510, 1), "bob": (1490, 1)}
    await club.manage(["ann beat bob"], "bob won")
    assert await club.ratings() == {"bob": (1510, 1), "ann": (1490, 1)}


async def test_a_walkover_spares_an_unseen_result_and_can_be_undone(chat, club):
    async def record():
        return fenced(await chat.click(await chat.slash("games"), "Opponents")).split()[4:]

    await club.start("cat ann bob", points=3)
    stale = await club.manage(["ann vs bob"])
    await win_here(chat, await club.press("ann", "Play here"), chat.bob)
    refusal = await chat.click(stale, "Walkover for bob", club.organiser)
    assert ("has changed" in refusal.content, "ann beat bob 3-0" in refusal.content) == (True, True)
    await chat.click(refusal, "Walkover for bob", club.organiser)
    assert await club.ratings() == {}
    restored = await club.manage(["bob beat ann"], "ann won")
    assert ("ann beat bob 3-0" in restored.content, "Review" in labels(restored)) == (True, True)
    cancelling = await club.manage("Cancel the event")
    await club.beat("cat", "ann")
    assert sorted(await record()) == sorted(["1", "0", "0", "bob", "0", "1", "0", "cat"])
    refusal = await chat.click(cancelling, "Cancel the event", club.organiser)
    assert "cannot be cancelled" in refusal.content


async def test_a_game_outlasts_a_withdrawal_that_is_undone(chat, club):
    await club.start("cat ann bob")
    game = await club.press("ann", "Play here")
    await chat.click(game, "Accept", chat.bob)
    await first_play(chat, game)
    for step in ("Withdraw", "Bring back"):
        await club.manage("Withdraw a player", ["bob"], step)
    await resign_by_menu(chat, game, by=chat.bob)
    await club.tick()
    assert "ann beat bob\n" in club.message.content


async def test_names_that_start_alike_are_told_apart(club):
    await club.start("ann Alexander_Petrov_Jr Alexander_Petrov_Sr")
    assert labels(await club.manage(["Alexander"]))[:2] == [
        "Alexander_Petrov_Jr won",
        "Alexander_Petrov_Sr won",
    ]


async def test_the_message_comes_back_moves_and_is_cancelled(chat, club):
    await club.start()
    mine = await club.my_match("ann")
    await chat.member("moderator", manage_messages=True).delete(club.message)
    await chat.fill(mine, "I won")
    await club.tick()
    (club.message,) = (post for post in chat.channel.history() if "Semi-finals**" in post.content)
    home, chat.channel = chat.channel, chat.guild.create_text_channel("cup")
    listed = await chat.choose(
        await chat.slash("club results", club.organiser), "Cup", club.organiser
    )
    await chat.click(listed, "Post it here", club.organiser)
    (club.message,) = await club.tick()
    assert sum("newer message" in post.content for post in home.history()) == 1
    await club.manage("Cancel the event", "Cancel the event")
    assert await club.tick(30 * DAY) == []


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["league", "knockout"])
async def test_sixty_four_long_names_fit(chat, club, kind):
    names = [f"{n:02}{'_*`名' * 7}" for n in range(64)]
    await club.post(" ".join(names), format=kind, name="@everyone" + "_" * 51)
    assert "is full" in (await chat.click(club.message, "Join")).content
    await club.tick()
    assert "64 players" in club.message.content
    await chat.click(club.message, "Start", club.organiser)
    (paired,) = await club.tick()
    assert (len(set(pings(chat))), paired.attachments) == (64, [])
    shown = [club.message, await chat.click(club.message, "All matches")]
    while "Next" in labels(shown[-1]):
        assert len(shown[-1].content.splitlines()) <= 22
        assert not shown[-1].attachments
        shown.append(await chat.click(shown[-1], "Next"))
    assert len(club.message.content.splitlines()) <= 24
    assert kind == "knockout" or fits_a_phone(fenced(club.message))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": "x" * 61}, "`name` has 61"),
        ({"days": 0}, "`days` is"),
        ({"points": 26}, "`points` is"),
        ({"points": 3, "game": "checkers"}, "only for a backgammon match"),
        ({"game": "chess"}, "chess"),
    ],
)
async def test_a_wrong_option_is_named_privately(club, options, cause):
    await club.post("", **options)
    assert (cause in club.message.content, club.message.ephemeral) == (True, True)


async def test_only_an_organiser_starts_it_and_only_with_three(chat, club):
    await club.post("ann bob ann")
    assert "Manage Server" in (await chat.click(club.message, "Start")).content
    assert "this one has 2" in (await chat.click(club.message, "Start", club.organiser)).content
    await chat.click(club.message, "Join", club.members["cat"])
    await chat.click(club.message, "Start", club.organiser)
    assert "has started" in (await chat.click(club.message, "Join", club.members["dan"])).content
    assert "withdraw you" in (await chat.click(club.message, "Leave")).content
    await club.tick()
    assert "not a player" in (await club.my_match("dan")).content
