"""`/games` as a player's own page, and the matches that count for their PR."""

import json
from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import update

from bot.features.kinds.backgammon_review import MatchReview
from bot.features.play.store import games, seats
from bot.features.play.takebacks import Takebacks
from bot.features.replay import store
from bot.storage.schema import DAY
from tests.support.chat import (
    attached,
    choices,
    controls,
    fenced,
    fits_a_phone,
    labels,
    last,
    save_mistakes,
)
from tests.support.due_work import run_due_work
from tests.support.records import needs_engine
from tests.support.seasons import analyzed, as_text
from tests.support.seats import challenge, first_play, resign_by_menu, short_game


async def review_of(chat, content, by=None):
    return await chat.click(await chat.slash("replay", by, file=("match", content)), "Review", by)


async def claim(chat, content, name="Ann", by=None):
    page = await chat.click(await review_of(chat, content, by), name, by)
    await chat.click(page, "This is me", by)
    return page


async def pr(chat, by=None):
    """The first screen's figure, such as `50.0 over 1 match`."""
    return (await chat.slash("games", by)).content.partition("**PR:** ")[2].partition("\n")[0]


async def behind(chat, *buttons, by=None):
    page = await chat.slash("games", by)
    for label in buttons:
        await chat.click(page, label, by)
    return page


async def delete_data(chat, by):
    asked = await chat.click(await chat.slash("privacy", by), "Delete", by)
    await chat.click(asked, "Delete everything", by)


async def two_plays(chat):
    message = await challenge(chat, "backgammon", style="classic")
    await first_play(chat, message)
    await first_play(chat, message)
    await resign_by_menu(chat, message)
    return message


async def test_a_claimed_match_outlasts_its_review_by_two_years(chat, services, clock):
    review = await review_of(chat, analyzed(1, day=date(2026, 3, 1)))
    assert labels(review) == ["Ann", "Bob", "Explain", "Share"]
    page = await chat.click(review, "Ann")
    assert (page.ephemeral, labels(page)) == (True, ["Practice", "This is me"])
    await chat.click(page, "This is me")
    assert "I recognise Ann as you" in page.content
    assert "Review" in labels(await chat.choose(await behind(chat, "PR", "Matches"), "Bob"))

    clock.seconds += 729 * DAY
    await run_due_work(services)
    assert "expired" in (await chat.click(review, "Ann")).content
    shown = await behind(chat, "PR")
    assert "PR **50.0**: checker play 50.0, cube none" in shown.content
    assert fenced(shown).splitlines()[2].split() == ["Opening", "2", "100%"]
    assert fits_a_phone(fenced(shown))
    assert (await attached(shown)).startswith(b"\x89PNG")
    await chat.click(shown, "Matches")
    assert fenced(shown).splitlines()[1] == "2026-03-01 50.0 Bob"
    assert "Review" not in labels(await chat.choose(shown, "Bob"))

    clock.seconds += 2 * DAY
    await run_due_work(services)
    assert "I keep nothing" in (await chat.slash("privacy")).content


async def test_a_name_is_recognised_in_ones_own_uploads_only(chat):
    await claim(chat, analyzed(1))
    others = await review_of(chat, analyzed(2), chat.bob)
    await chat.click(await chat.click(others, "Share", chat.bob), "Ann")
    assert (await pr(chat), await pr(chat, chat.bob)) == ("50.0 over 1 match", "")
    review = await review_of(chat, analyzed(3, ("Cy", " ANN"), plays=12))
    assert "It counts for your PR, as ANN." in review.content
    assert await pr(chat) == "16.2 over 2 matches", "two decisions at 50, and six at 5"
    await chat.slash("replay", file=("twins.xg", analyzed(4, ("Ann", "ann"))))
    assert await pr(chat) == "16.2 over 2 matches"


@needs_engine
async def test_a_match_counts_once_in_any_format_and_whoever_presses_review(chat):
    await claim(chat, analyzed(1))
    again = await chat.click(await review_of(chat, as_text(1, swapped=True)), "Ann")
    assert ("This is not me" in labels(again), await pr(chat)) == (True, "50.0 over 1 match")
    upload = await chat.slash("replay", file=("new.mat", as_text(2)))
    assert await pr(chat) == "50.0 over 1 match"
    assert "counts for" not in (await chat.click(upload, "Review", chat.bob)).content
    assert (await pr(chat)).endswith("over 2 matches")


async def test_a_whole_record_takes_the_place_of_one_that_stops_early(chat):
    await claim(chat, analyzed(5, plays=16))
    for plays in (20, 18):
        await chat.slash("replay", file=("match.xg", analyzed(5, plays=plays)))
        assert "**Your 1 match**, with 10 decisions" in (await behind(chat, "PR")).content


async def test_a_wrong_claim_can_be_undone_or_corrected(chat):
    page = await claim(chat, analyzed(1), "Bob")
    await chat.click(page, "This is not me")
    await chat.slash("replay", file=("match.xg", analyzed(2)))
    assert await pr(chat) == ""
    await chat.click(page, "This is me")
    await claim(chat, analyzed(1), "Ann")
    await chat.slash("replay", file=("match.xg", analyzed(3, ("Bob", "Cy"))))
    assert await pr(chat) == "50.0 over 1 match"


async def test_a_removed_match_stays_out_and_a_name_can_be_forgotten(chat):
    await claim(chat, analyzed(1))
    namesake = analyzed(2, ("Cy", "Ann"))
    await review_of(chat, namesake)
    page = await chat.choose(await behind(chat, "PR", "Matches"), "Cy")
    await chat.click(page, "Remove from my PR")
    await review_of(chat, namesake)
    assert await pr(chat) == "50.0 over 1 match"

    await behind(chat, "PR", "Names", "Forget the name")
    await review_of(chat, analyzed(3))
    assert await pr(chat) == "50.0 over 1 match"
    await claim(chat, analyzed(3))
    page = await behind(chat, "PR", "Names", "Forget it and remove 2 matches")
    assert "No match counts" in page.content


@pytest.mark.parametrize(("name", "shown"), [("White", "White"), ("", "Player 1")])
async def test_a_stand_in_counts_once_and_is_not_recognised(chat, name, shown):
    page = await claim(chat, analyzed(1, (name, "gnubg")), shown)
    assert f"{shown} can be anybody" in page.content
    await review_of(chat, analyzed(2, (name, "gnubg")))
    assert await pr(chat) == "50.0 over 1 match"


@pytest.mark.parametrize(
    ("change", "warning"),
    [({"pending": [(1, 4)]}, "not finished"), ({"source": "outdated"}, "too old")],
)
async def test_a_partial_or_outdated_review_gives_no_figures(chat, services, change, warning):
    review = await review_of(chat, analyzed(1))
    earlier = await chat.click(review, "Ann")
    replay = await store.load(services.database, controls(review)[0]["custom_id"].split("|")[1])
    changed = replace(MatchReview.load(replay.review), **change)
    await store.save_review(services.database, replay, 1, changed.dump())
    page = await chat.click(review, "Ann")
    assert (warning in page.content, "PR **" in page.content) == (True, False)
    assert labels(page) == ["Practice"]
    assert "out of date" in (await chat.click(earlier, "This is me")).content
    assert await pr(chat) == ""


@needs_engine
async def test_a_game_here_counts_once_for_both_whoever_reviews_it(chat):
    game, cy = await two_plays(chat), chat.member("cy")
    await chat.click(game, "Review", cy)
    own = await pr(chat)
    assert own.endswith("over 1 match")
    assert ((await pr(chat, chat.bob)).endswith("over 1 match"), await pr(chat, cy)) == (True, "")
    from_file = await chat.click(await review_of(chat, await attached(game, -1)), "ann")
    assert ("This is not me" in labels(from_file), await pr(chat)) == (True, own)
    assert fenced(await behind(chat, "PR", "Matches")).endswith(" bob")

    await delete_data(chat, chat.bob)
    await chat.click(game, "Review")
    assert "I keep nothing" in (await chat.slash("privacy", chat.bob)).content
    assert "against a former player" in choices(await behind(chat, "PR", "Matches"))[0]


@needs_engine
async def test_nothing_counts_for_somebody_who_deletes_their_data_before_the_review(chat):
    await two_plays(chat)
    replay = await chat.choose(await behind(chat, "Finished"), "bob")
    assert "Game 1 of 1, move 1" in replay.content
    await delete_data(chat, chat.bob)
    assert "It counts for your PR, as ann." in (await chat.click(replay, "Review")).content
    assert "I keep nothing" in (await chat.slash("privacy", chat.bob)).content


@needs_engine
@pytest.mark.parametrize(
    "change",
    [
        update(games).values(tutor=True),
        update(games).values(set_up="a position"),
        update(games).values(rated=False, takebacks=Takebacks(count=1).dump()),
        update(seats).values(result="void"),
    ],
    ids=["tutor", "set-up", "takeback", "void"],
)
async def test_some_games_count_only_when_claimed(chat, services, change):
    await claim(chat, analyzed(1))  # so her name is known
    game = await two_plays(chat)
    await services.database.write(change)
    review = await chat.click(game, "Review")
    assert (await pr(chat), await pr(chat, chat.bob)) == ("50.0 over 1 match", "")
    await chat.click(await chat.click(review, "ann"), "This is me")
    assert (await pr(chat)).endswith("over 2 matches")


async def test_checkers_has_a_button_for_each_player_but_no_pr(chat):
    review = await review_of(chat, b'[White "Ann"][Black "Bob"][FEN "B:W32:B1"] 1-5 *')
    assert labels(review) == ["Bob", "Ann", "Explain", "Share"]
    page = await chat.click(review, "Ann")
    assert (page.content, labels(page)) == ("**Ann** made no mistakes.", [])


async def test_the_page_has_results_ratings_and_practice(chat, services, clock):
    assert labels(await chat.slash("games")) == ["PR", "Practise"]
    for _ in range(3):
        await short_game(chat)
        clock.seconds += DAY
    newest = (await services.database.fetch(games.select().order_by(games.c.created_at))).all()[-1]
    await services.database.write(
        update(seats).values(result="lost"),
        update(seats).filter_by(user_id=chat.ann.id).values(result="won"),
        update(seats).filter_by(game_id=newest.id).values(result="void"),
    )
    for _ in range(5):
        await chat.slash("play", game="checkers", level="easy")
    await save_mistakes(chat, await review_of(chat, analyzed(1)), "Ann")

    page = await chat.slash("games")
    assert page.ephemeral
    assert len(page.content.splitlines()) <= 15
    assert ("The menu has 2 more." in page.content, len(choices(page))) == (True, 5)
    assert "**Practice:** 2 positions due" in page.content
    rating = page.content.partition("**Rating here:** backgammon ")[2][:4]
    assert rating in fenced(await chat.slash("standings"))
    await chat.click(page, "Opponents")
    assert fenced(page).splitlines()[1].split() == ["2", "0", "0", "bob"]
    await chat.click(page, "Back")
    await chat.click(page, "Finished")
    assert choices(page) == ["Void against bob", "Won against bob", "Won against bob"]
    assert "You saved this position" in (await behind(chat, "Practise")).content

    elsewhere = chat.env.create_guild()
    guest = elsewhere.add_member(chat.ann.user)
    there = last(await guest.slash(elsewhere.create_text_channel("other"), "games"))
    assert "Rating" not in there.content
    await guest.click(there, label="Ratings")
    assert "Another server" in there.content
    assert f"Backgammon: **{rating}**" in there.content


async def test_it_is_all_in_privacy(chat):
    await claim(chat, analyzed(1))
    summary = await chat.slash("privacy")
    assert ("1 PR record" in summary.content, "1 player name" in summary.content) == (True, True)
    data = json.loads(await attached(await chat.click(summary, "Export")))
    assert data["profile_names"][0]["name"] == "Ann"
    assert json.loads(data["profile_matches"][0]["tallies"])["Opening"]["decisions"] == 2
    await delete_data(chat, chat.ann)
    await review_of(chat, analyzed(2))
    assert await pr(chat) == ""
