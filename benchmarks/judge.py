"""GNU Backgammon at 2-ply, as the judge of plays and cube actions."""

import re
import time
from contextlib import contextmanager

from games.backgammon import apply_play, read_play, write_xgid
from games.backgammon.pasted import read_analysis
from tests.support.gnubg import gnubg

_USUAL, _ALL = "set evaluation movefilter 2 0 0 8 0.16", "set evaluation movefilter 2 0 3000 0 0"
_PLAY = re.compile(r"Cubeful (\d)-ply +(.*?) +Eq\.: +([+-][\d.]+)")


class Judge:
    def __init__(self, run):
        self._run = run
        self.seconds = []
        """How long gnubg took over each position, with its usual filter."""

    def _hint(self, position, move_filter=_USUAL):
        self._run(move_filter, f"set xgid {write_xgid(position)}")
        start = time.perf_counter()
        text = self._run("hint 3000")
        if move_filter == _USUAL:
            self.seconds.append(time.perf_counter() - start)
        return text

    def play_loss(self, position, play):
        for move_filter in (_USUAL, _ALL):
            rows = _PLAY.findall(self._hint(position, move_filter))
            equities = {
                apply_play(position, read_play(position, typed)): float(equity)
                for depth, typed, equity in rows
                if depth == rows[0][0]
            }
            if (ours := equities.get(apply_play(position, play))) is not None:
                return max(equities.values()) - ours
        raise AssertionError(f"gnubg did not rate {play} in {write_xgid(position)}")

    def cube_losses(self, position, doubles, takes):
        """What the doubler's choice costs, and the taker's."""
        cube = read_analysis(f"{write_xgid(position)} {self._hint(position)}").cube
        chosen = cube.doubled if doubles else cube.no_double
        answered = cube.take if takes else cube.drop
        return max(cube.doubled, cube.no_double) - chosen, answered - cube.doubled


@contextmanager
def judge():
    kinds = ("chequerplay", "cubedecision")
    depth = [f"set evaluation {kind} evaluation plies 2" for kind in kinds]
    with gnubg(*depth, "set output mwc off", "set threads 2") as run:
        yield Judge(run)
