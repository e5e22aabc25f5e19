import random
from contextlib import suppress
from dataclasses import replace

import pytest
from sqlalchemy import select

from bot.core.errors import RefusalError
from bot.features.club import ratings
from bot.features.club.standings import STILL_HOLDS
from bot.features.club.standings import ratings as monthly
from bot.features.events import games, store
from bot.features.events.event import Entrant, Event
from bot.features.kinds.registry import KINDS
from bot.storage.schema import DAY
from games.ratings import START, fibs_change
from tests.support.chat import choices, labels
from tests.support.seats import short_game

GUILD, KIND = 5, KINDS["backgammon"]


async def correct(club, index, label):
    listed = await club.chat.slash("club results", club.organiser)
    shown = await club.chat.choose(listed, choices(listed)[index], club.organiser)
    return await club.chat.click(shown, label, club.organiser)


async def test_a_rated_game_is_corrected_voided_and_restored(chat, club):
    winner = "ann" if "winner is ann" in (await short_game(chat)).content else "bob"
    loser, before = "bob" if winner == "ann" else "ann", await club.ratings()
    assert f"{loser} beat {winner}" in (await correct(club, 0, f"{loser} won")).content
    assert await club.ratings() == {loser: (1510, 1), winner: (1490, 1)}
    assert "Void" not in labels(await correct(club, 0, "Void"))
    assert await club.ratings() == {}
    await correct(club, 0, f"{winner} won")
    assert await club.ratings() == before
    nobody = await chat.slash("club results", club.organiser, member=club.members["cat"])
    assert "no rated games" in nobody.content


async def test_an_events_match_is_corrected_in_its_event(club):
    await club.start()
    await club.beat("ann", "dan")
    await correct(club, 0, "dan won")
    await club.tick()
    assert "dan beat ann" in club.message.content


def rated_afresh(results):
    """The ratings and the numbers of games after these `(first, second, winner)`."""
    figures = {}
    for *pair, winner in results:
        if winner != "neither":
            before = [figures.get(own, (START, 0)) for own in pair]
            for seat, (rating, count) in enumerate(before):
                score = (winner == "first") != seat
                change = fibs_change(rating, before[1 - seat][0], score, 5, 5 * count)
                figures[pair[seat]] = rating + change, count + 1
    return {own: pytest.approx(both) for own, both in figures.items()}


async def stored_ratings(services, month=None):
    holds = monthly.c.until == STILL_HOLDS
    if month:
        holds = (monthly.c.month <= month) & (monthly.c.until > month)
    rows = await services.database.fetch(select(monthly).where(holds))
    return {row.user_id: (row.rating, row.won + row.lost) for row in rows if row.won + row.lost}


async def test_after_any_corrections_each_months_ratings_are_as_if_nothing_had_been_wrong(
    services, clock
):
    rng, results, database = random.Random(1), [], services.database
    for number in range(40):
        clock.seconds += 31 * DAY * (number == 20)
        results.append([*rng.sample(range(1, 6), 2), rng.choice(["first", "second"])])
        outcomes = games.OUTCOMES[results[-1][2]]
        members = [ratings.Member(results[-1][n], "", outcomes[n]) for n in (0, 1)]
        wrong = rng.randrange(len(results))
        results[wrong][2] = rng.choice(["first", "second", "neither"])
        async with database.begin() as connection:
            result = ratings.Result(str(number), GUILD, KIND, 5, members)
            await ratings.record_game(database, connection, result, services.now())
            *pair, winner = results[wrong]
            await games.correct(
                connection, str(wrong), dict(zip(pair, games.OUTCOMES[winner], strict=True))
            )
    assert await stored_ratings(services) == rated_afresh(results)
    assert await stored_ratings(services, "2027-01") == rated_afresh(results[:20])


def any_step(rng, event):
    """Something that a player or an organiser does, perhaps once more or too late."""
    pair, winner = rng.choice(list(event.matches)), rng.choice(["first", "second"])
    seed, user_id = rng.choice(pair), rng.choice(list(event.players.values())).user_id

    def report(event):
        return event.reported(pair, seed, winner, None, None) if pair in event.to_play else event

    return rng.choice(
        [
            *[report] * 6,
            lambda event: event.ruled(pair, winner, is_walkover=False),
            lambda event: event.ruled(pair, winner, is_walkover=True),
            lambda event: event.ruled(pair, None, is_walkover=False),
            lambda event: event.with_withdrawal(user_id, is_out=rng.random() < 0.3),
        ]
    )


@pytest.mark.parametrize("kind", ["league", "knockout"])
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
async def test_no_order_of_reports_corrections_and_restarts_counts_a_result_twice(
    services, clock, monkeypatch, kind, seed
):
    rng, key = random.Random(seed), "cup"
    await store.create(services, Event(key, GUILD, 1, "Cup", kind, KIND, 5, 7, None, "post"))
    players = {n: Entrant(n + 1, f"p{n}") for n in range(5 + seed)}
    event = await store.change(
        services, GUILD, key, lambda e: replace(e, players=players).started({})
    )

    async def killed(*_, **__):
        raise RefusalError  # the timers are the last thing that a change writes

    for _ in range(60):
        step, clock.seconds = any_step(rng, event), clock.seconds + rng.choice([0, 0, 4 * DAY])
        for is_killed in rng.choice([[False], [True], [True, False], [False, False]]):
            with monkeypatch.context() as patch, suppress(RefusalError):
                if is_killed:
                    patch.setattr(store, "schedule", killed)
                await store.change(services, GUILD, key, step)
        event = await store.load(services.database, GUILD, key)
        played = {
            own.rated_id: (first + 1, second + 1, own.winner)
            for (first, second), own in event.pairings.items()
            if own.is_played
        }
        in_order = (await ratings.rated_keys(services.database, GUILD, None))[::-1]
        kept = [own.rated_id for own in event.pairings.values() if own.rated_id]
        assert sorted(in_order) == sorted(kept)
        assert await stored_ratings(services) == rated_afresh(
            played[n] for n in in_order if n in played
        )
        assert {pair for pair, own in event.pairings.items() if own.due_at} == set(event.to_play)

    while event.to_play:
        pair = event.to_play[0]
        event = await store.change(
            services, GUILD, key, lambda e, own=pair: e.decided(own, "first")
        )
    assert event.winner in players
