"""The checkers move generator against the published move counts, to the end of their tables."""

from benchmarks.report import report
from tests.support.perft import PUBLISHED, perft

if __name__ == "__main__":
    for name, (position, counts) in PUBLISHED.items():
        assert [perft(position, depth + 1) for depth in range(len(counts))] == counts, name
        report(f"{name}: matches to depth", len(counts))
