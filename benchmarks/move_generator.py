"""Our legal plays against bgsage's, on 10,000 positions of seeded self-play."""

from itertools import islice

from bgsage import possible_moves

from benchmarks.report import report
from games.backgammon import apply_play, legal_plays
from tests.support.selfplay import self_play


def cells(board):
    return (board.red[25], *board.vector[:25])


def main():
    differences = plays = 0
    for position in islice(self_play(1), 10_000):
        ours = {cells(apply_play(position, play).board) for play in legal_plays(position)}
        theirs = set(map(tuple, possible_moves(list(cells(position.board)), *position.dice)))
        plays += len(ours)
        differences += ours != theirs
    report("plays compared", plays)
    report("positions that differ", differences, under=1)


if __name__ == "__main__":
    main()
