"""Coverage-guided fuzzing: python -m benchmarks.fuzz PARSER SECONDS. It needs atheris."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bot", "classroom", "games", "renderers"]):
    from tests.support.parsers import BINARY, PARSERS, try_parser


def main(name, seconds):
    encoding = "latin-1" if name in BINARY else "utf-8"
    samples = [sample.encode(encoding) for sample in PARSERS[name][1]]
    longest = max(3000, *(2 * len(sample) for sample in samples))
    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_bytes(sample)
        options = [
            f"-max_total_time={seconds}",
            "-timeout=5",
            f"-max_len={longest}",
            "-verbosity=0",
        ]
        atheris.Setup(
            [sys.argv[0], *options, "-print_final_stats=1", corpus],
            lambda data: try_parser(name, data.decode(encoding, "replace")),
        )
        atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in PARSERS:
        sys.exit(f"{__doc__}\nThe parsers: {', '.join(PARSERS)}")
    main(*sys.argv[1:])
