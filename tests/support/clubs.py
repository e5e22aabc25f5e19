"""Analyzed positions for a club's queue, which need no engine."""

from games.backgammon import Position, write_xgid

BEST, CLOSE, WORSE, BLUNDER = "8/5 6/5", "24/23 13/10", "13/9", "6/2"


def analysis(number=0):
    """The opening 31, at another score for each number."""
    xgid = write_xgid(Position(dice=(3, 1), length=25, score=divmod(number, 20)))
    equities = {BEST: 0.2, CLOSE: 0.18, WORSE: 0.135, BLUNDER: -0.3}
    rows = (f"{n}. 3-ply {play} eq:{eq:+.3f}" for n, (play, eq) in enumerate(equities.items(), 1))
    return "\n".join([xgid, *rows])


def analyses(count):
    return "\n\n".join(map(analysis, range(count)))
