"""ID to PNG, side by side with gnubg's export, on distinct positions."""

import tempfile
import time
from itertools import islice
from pathlib import Path
from statistics import mean, median

from benchmarks.report import report
from games.backgammon import apply_play, legal_plays, read_position, write_xgid
from renderers import render_position
from tests.support.gnubg import gnubg
from tests.support.selfplay import self_play


def main():
    ids = list(dict.fromkeys(map(write_xgid, islice(self_play(1), 400))))[:300]
    ours, theirs, sizes, with_arrows = [], [], [], []
    with tempfile.TemporaryDirectory() as folder, gnubg("set export png size 8") as run:
        our_file, their_file = Path(folder, "ours.png"), Path(folder, "gnubg.png")
        for xgid in ids:
            start = time.perf_counter()
            position = read_position(xgid)
            our_file.write_bytes(render_position(position, "picture"))
            middle = time.perf_counter()
            run(f"set xgid {xgid}", f"export position png {their_file}")
            ours.append(middle - start)
            theirs.append(time.perf_counter() - middle)
            play = legal_plays(position)[0]
            start = time.perf_counter()
            played = render_position(apply_play(position, play), "picture", last_play=play)
            with_arrows.append(time.perf_counter() - start)
            sizes += [our_file.stat().st_size, len(played)]
        report("gnubg's last file", their_file.stat().st_size / 1000, "KB")
    report("boardbot, median of 300", 1000 * median(ours), "ms")
    report("boardbot with arrows, median", 1000 * median(with_arrows), "ms")
    report("gnubg, median", 1000 * median(theirs), "ms")
    report("times faster, by medians", median(theirs) / median(ours), at_least=10)
    report("times faster, by means, from cold caches", mean(theirs) / mean(ours), at_least=10)
    report("largest file, with or without arrows", max(sizes) / 1000, "KB", under=50)


if __name__ == "__main__":
    main()
