"""A match's figures, what it is known by, its date and its players' names."""

import io
import random
from dataclasses import replace
from datetime import date

import pytest
from PIL import Image

from games.backgammon import Act, Side, read_match
from games.backgammon.match.performance import (
    CUBE,
    Area,
    Tally,
    identity,
    match_figures,
    total,
)
from games.backgammon.match.players import is_stand_in
from games.backgammon.match.review import Verdict, pr
from renderers.pr_chart import pr_chart
from tests.support.records import MATCH, SGF_MATCH
from tests.support.seasons import analyzed, as_text
from tests.support.selfplay import random_match
from tests.support.shared import shared


def random_verdicts(match, rng):
    for number, game in enumerate(match.games, 1):
        for move, turn in enumerate(game.turns, 1):
            if turn.act is not Act.END:
                made = str(turn.play) if turn.act is Act.PLAY else turn.act.value
                loss = rng.choice([None, 0, rng.random() / 5])
                yield Verdict(number, move, turn.actor, loss, made, made)


@pytest.mark.parametrize("seed", range(4))
def test_the_areas_add_up_to_the_reviews_own_figures(seed):
    match = read_match(random_match(seed, 3))
    verdicts = list(random_verdicts(match, random.Random(seed)))
    figures = match_figures(match.players, match.games, verdicts)
    for side, player in zip(Side, figures.players, strict=True):
        own = [verdict for verdict in verdicts if verdict.side is side]
        assert total([player.tallies]).pr == pytest.approx(pr(own))
        assert total([player.tallies]).mistakes == sum(bool(verdict.mark) for verdict in own)
        assert total([player.tallies], CUBE).pr == pytest.approx(pr([v for v in own if v.is_cube]))
    assert sum(player.starts for player in figures.players) == 1


@pytest.mark.parametrize(
    ("cells", "made", "area"),
    [
        ("-b----E-C---eE---c-e----B-", "6/5 6/4", Area.OPENING),
        ("-b----E-C---eE---c-e---AA-", "6/5 6/4", Area.MIDDLE),
        ("-b--EEE------------e------", "6/5 6/4", Area.LATE),
        ("------E-C----------e------", "6/5 6/4", Area.RACE),
        ("------E------------e------", "6/5 6/4", Area.BEAR_OFF),
        ("------E------------e------", "no double", Area.NO_DOUBLE),
        ("------E------------e------", "double", Area.DOUBLE),
        ("------E------------e------", "take", Area.TAKE),
        ("------E------------e------", "pass", Area.PASS),
    ],
)
def test_where_a_mistake_belongs(cells, made, area):
    text = f"1 point match\nGame 1\nA : 0      B : 0\n; Set Pos={cells}/0\n 1) 21: 6/5 6/4"
    match = read_match(text)
    verdict = Verdict(1, 1, Side.WHITE, 0.1, made, made)
    white, red = match_figures(match.players, match.games, [verdict]).players
    assert (white.tallies, red.tallies) == ({area: Tally(1, 1, 0.1)}, {})


def test_a_long_match_weighs_more_than_a_short_one():
    assert total([{Area.RACE: Tally(90, 0, 0)}, {Area.TAKE: Tally(10, 1, 1)}]).pr == 5


def test_a_match_is_the_same_in_any_format_order_or_length_and_unlike_any_other():
    def key(content):
        return identity(read_match(content).games).key

    for seed in range(3):
        files = (analyzed(seed), as_text(seed, ("X", "Y")), as_text(seed, swapped=True))
        assert len(set(map(key, files))) == 1
    assert len({key(as_text(seed)) for seed in range(20)}) == 20
    games = read_match(random_match(1, 5)).games
    whole, cut = identity(games), identity([replace(games[0], turns=games[0].turns[:25])])
    assert (cut.key, cut.plays < whole.plays) == (whole.key, True)


def test_one_real_match_in_three_formats():
    files = (shared(f"backgammon/binary/match-7pt.{end}") for end in ("mat", "sgf", "xg"))
    matches = [read_match(file.read_bytes()) for file in files]
    ((_, day),) = {(identity(match.games), match.played_on) for match in matches}
    assert day == date(2025, 11, 8)


@pytest.mark.parametrize(
    ("content", "day"),
    [
        ('; [EventDate "2024.08.04"]\n' + MATCH, date(2024, 8, 4)),
        ('; [Date "2024/8/4 19:30"]\n' + MATCH, date(2024, 8, 4)),
        ('; [EventDate "04.08.2024"]\n' + MATCH, None),
        ('; [EventDate "2024.13.04"]\n' + MATCH, None),
        (SGF_MATCH.replace("PW[", "DT[2025-02-03]PW[", 1), date(2025, 2, 3)),
        (analyzed(1, day=date(2026, 3, 1)), date(2026, 3, 1)),
        (analyzed(1), None),
    ],
    ids=range(7),
)
def test_a_matchs_date(content, day):
    assert read_match(content).played_on == day


def test_names_that_can_be_anybody():
    stand_ins = ["", "?", "White", " RED ", "Player 1", "player_two", "Spieler2", "Weiß", "gnubg"]
    stand_ins += ["GNU Backgammon 1.07", "XG Roller+", "the easy bot", "Guest4711", "4-ply"]
    assert [name for name in stand_ins if not is_stand_in(name)] == []
    people = ["Ann", "Betty White", "Redmond", "Xavier", "Mo", "player_one_kenobi", "望月", "xgfan"]
    assert [name for name in people if is_stand_in(name)] == []


@pytest.mark.parametrize("count", [1, 2, 70])
def test_the_chart_keeps_checker_play_and_cube_apart(count):
    def halves(tallies):
        image = Image.open(io.BytesIO(pr_chart([(date(2026, 1, 1), tallies)] * count)))
        boxes = ((0, 0, 900, 380), (0, 380, 900, 800))
        return [image.convert("RGB").crop(box).tobytes() for box in boxes]

    plays = {Area.RACE: Tally(10, 1, 0.1)}
    (top, bottom), (same, other) = halves(plays), halves(plays | {Area.TAKE: Tally(1, 1, 0.2)})
    assert (top == same, bottom == other) == (True, False)
