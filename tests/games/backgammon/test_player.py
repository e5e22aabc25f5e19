from dataclasses import replace

from games.backgammon import read_position
from games.backgammon.engine.player import accepts_or_doubles
from games.backgammon.match.live import LiveMatch, resign
from tests.support.records import needs_engine


@needs_engine
def test_the_bot_refuses_too_small_a_resignation_only_when_it_stands_better():
    gammonish = LiveMatch("", read_position("-----------O---------bbb--:0:0:1:00:0:0:0:7:10"))
    assert [accepts_or_doubles(resign(gammonish, kind).position, "easy") for kind in (1, 2)] == [
        False,
        True,
    ]
    stranded = read_position("white: 23(4) 22(3) 6(8) red: 1(2)")
    stranded = LiveMatch("", replace(stranded, dice=(2, 1), length=7))
    assert [accepts_or_doubles(resign(stranded, kind).position, "easy") for kind in (2, 3)] == [
        False,
        True,
    ]
