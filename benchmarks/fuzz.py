"""Coverage-guided fuzzing: python -m benchmarks.fuzz PARSER SECONDS. It needs atheris."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bot", "classroom", "games", "renderers"]):
    from tests.support.parsers import PARSERS, try_parser


def main(name, seconds):
    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(PARSERS[name][1]):
            Path(corpus, str(number)).write_text(sample, encoding="utf-8")
        options = [f"-max_total_time={seconds}", "-timeout=5", "-max_len=3000", "-verbosity=0"]
        atheris.Setup(
            [sys.argv[0], *options, "-print_final_stats=1", corpus],
            lambda data: try_parser(name, data.decode(errors="replace")),
        )
        atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in PARSERS:
        sys.exit(f"{__doc__}\nThe parsers: {', '.join(PARSERS)}")
    main(*sys.argv[1:])
