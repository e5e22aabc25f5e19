"""Small records and analyses, written for these tests."""

from importlib.util import find_spec

import pytest

from games.checkers.inference import followed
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

SGF_MATCH = """\
(;FF[4]GM[6]CA[UTF-8]MI[length:3][game:0][ws:0][bs:0]PW[Åse]PB[Bob]RU[Crawford]RE[B+2R]
;W[31hefe]C[The best *start*, says @everyone \\] ```]
;B[42qusu]
;W[double]
;B[take]
;PL[W]DI[65]C[Resigned here.])
(;FF[4]GM[6]MI[length:3][game:1][ws:0][bs:2]PW[Åse]PB[Bob]RU[Crawford:CrawfordGame]RE[B+1R]
;PL[B]AE[a:y]AW[a][a][y]AB[x][x][w]
;B[21wzxz]
;W[65yssn])
"""

SGF_POSITION = """\
(;FF[4]GM[6]MI[length:7][game:0][ws:4][bs:2]PW[Bob]PB[Ann]RU[Crawford]
;PL[B]AE[a:y]AW[d][d][e][e][e][f][f][h][h][m][m][m][m][o][x]AB[v][v][s][s][s][s][s][q][q][l][l][l][l][k][k]
;CV[2]
;CP[b]
;B[63lrlo]A[1][kqlo X ver 3 Score 0.71 0.19 Trials 36]\
[lrlo E ver 3 0.56 0.14 0.005 0.14 0.005 0.730982 2C 0 1 0.000000 1]C[Hit loose.])
"""
SGF_CUBE = SGF_POSITION.partition(";B[63")[0] + (
    ";B[double]DA[E ver 3 2C 1 0.000000 1 0.639 0.118 0.003 0.076 0.002 0.385 0.478912 "
    "0.639 0.118 0.003 0.076 0.002 0.385 0.509496])"
)

GNUBG_DIAGRAM = """\
 +12-11-10--9--8--7-------6--5--4--3--2--1-+     O: Bob
 |             O    | O |          O       | O   4 points
 |                  | O |          O       | O   Rolled 31
 |                  | O |                  | O
 |                  | O |                  | O
 |                  | 6 |                  | O
^|                  |BAR|                  |     7 points match
 |                  |   |             C    |
 |                  |   |             X    |
 |                  |   |             X    |
 |                  |   |             X    | X
 |                  | X |    O        X    | X   2 points
 +13-14-15-16-17-18------19-20-21-22-23-24-+     X: Ann (Cube: 2)
"""

XG_DIAGRAM = """\
X:Ann   O:Bob
Score is X:0 O:1. Unlimited Game, Jacoby Beaver
 +13-14-15-16-17-18------19-20-21-22-23-24-+
 | X                |   | O  O             | +---+
 |                  |   |    O             | | 4 |
 |                  |   |    O             | +---+
 |                  |   |    O             |
 |                  | X |   10             |
 |                  |BAR|                  |
 |                  | O | 6                |
 |                  |   | X                |
 |                  |   | X                |
 |                  |   | X                |
 |                  |   | X              O |
 +12-11-10--9--8--7-------6--5--4--3--2--1-+
Pip count  X: 74  O: 105 X-O: 0-1
Cube: 4, O own cube
X to play 52
"""

FIBS_DIAGRAM = """\
   +13-14-15-16-17-18-------19-20-21-22-23-24-+ X: Bob - score: 2
   | O                |   |  X  X             |
   |                  |   |     X             |
   |                  |   |     X             |
   |                  |   |     X             |
   |                  |   |    11             |
  v|                  |BAR|                   |    5-point match
   |                  |   |                   |
   |                  |   |                   |
   |                  |   |                   |
   |                  |   |  O                |
   |                  | O |  O              X |
   +12-11-10--9--8--7--------6--5--4--3--2--1-+ O: Ann - score: 1

   BAR: O-1 X-0   OFF: O-11 X-2   Cube: 2 (owned by Ann)  Bob rolled 6 4.
"""


def case(name):
    """A small file in one program's dialect."""
    return (ROOT / "tests/cases" / name).read_text("utf-8")


LAST_ROLLS = "white: 6 5 red: 4 3"
"""A bear-off that the engine searches and rolls out in a moment."""

BEFORE_A_SHOT = "W:Wa1,a3,b2,c1,c3,e1,e3,f2,f4,g1,h2:Ba5,b8,c5,d6,d8,e7,f6,f8,g7,h6,h8"
"""Russian. After h2-g3, Black wins two men with h6-g5."""


def unplayable(games):
    causes = (followed(game)[1] for game in games)
    return {number: cause for number, cause in enumerate(causes, 1) if cause}
