"""What ten times the input costs each parser, for the inputs that cost it most.

Each short piece of each sample is repeated in place, which is what makes a pattern backtrack.
"""

import sys
import time
import timeit

from benchmarks.report import report
from tests.support.parsers import PARSERS, try_parser

_SIZES = {"match file": 40_000, "SGF file": 40_000, "PDN file": 100_000, "submission": 40_000}
_OPTION = 5_000
_FIXED_WIDTH = ("XG records", "XG wrapping")  # no pattern reads them


def pumped(sample, at, piece, size):
    return sample[:at] + piece * (size // len(piece)) + sample[at:]


def seconds(name, text, repeat=1):
    runs = timeit.repeat(
        lambda: try_parser(name, text), timer=time.process_time, number=1, repeat=repeat
    )
    return min(runs)


def main(names):
    for name in names:
        samples = PARSERS[name][1]
        size = _SIZES.get(name, _OPTION)
        pumps = {
            (sample[max(at - 2, 0) : at], sample[at : at + length]): (
                sample,
                at,
                sample[at : at + length],
            )
            for sample in samples
            for at in range(len(sample))
            for length in (1, 2, 6, len(sample))
            if length < 9 or not at
        }
        slowest = sorted(pumps.values(), key=lambda pump: -seconds(name, pumped(*pump, size)))[:10]
        timed = [
            [seconds(name, pumped(*pump, n), 5) for n in (size, size // 10)] for pump in slowest
        ]
        large, small = max(timed)
        report(f"{name}: slowest of {len(pumps)} inputs of {size:,} characters", 1000 * large, "ms")
        report(
            f"{name}: against a tenth of it ({slowest[timed.index([large, small])][2][:12]!r})",
            large / small,
            "times",
            under=15,
        )


if __name__ == "__main__":
    main(sys.argv[1:] or [name for name in PARSERS if name not in _FIXED_WIDTH])
