"""Small records and analyses, written for these tests."""

from importlib.util import find_spec

import pytest

from tests.support.shared import ROOT

needs_engine = pytest.mark.skipif(not find_spec("bgsage"), reason="needs the bgsage engine")

MATCH = """\
; [Site "Kitchen"]
 3 point match

 Game 1
 Åse *B* : 0                     Bob : 0
  1) 31: 24/21 24/23             42: 8/4* 6/4
  2) 66:                          Doubles => 2
  3)  Takes                      65: 24/13
  4) 21: bar/22                  53: ????
      Wins 2 points

 Game 2
 Åse *B* : 2                     Bob : 0
  1)                             61: 13/7 8/7
  2) 52: 13/8 13/10              43: 24/20 13/10
  3) 21: 13/11 6/5*               Losses 1 point
      Wins 1 point and the match
"""

ANALYSIS = """\
XGID=-b----E-C---eE---c-e----B-:0:0:1:41:0:0:0:7:10

X:Ann   O:Bob
    1. Rollout¹    24/23 13/9                   eq:-0,006
      Spieler: 49,80% (G:13,50% B:0,60%)
      Gegner:  50,20% (G:13,40% B:0,50%)

    2. 4-ply       13/9 6/5                     eq:-0,004 (+0,002)
      Spieler: 49,50% (G:13,80% B:0,70%)
      Gegner:  50,50% (G:14,20% B:0,90%)

    3. 4-ply       13/8                         eq:-0,036 (-0,030)
      Spieler: 49,00% (G:13,00% B:0,50%)
      Gegner:  51,00% (G:13,90% B:0,60%)

Split, 50% of the time. Compare XGID=-b----E-C---eE---c-e----B-:0:0:1:21:0:0:0:7:10 too.

eXtreme Gammon Version: 2.10, MET: Kazaross XG2
"""


def case(name):
    """A small file in one program's dialect."""
    return (ROOT / "tests/cases" / name).read_text("utf-8")
