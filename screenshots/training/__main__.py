"""Train all that reads a screenshot, and write it to `screenshots/weights`."""

import argparse
import random
from dataclasses import replace
from pathlib import Path

import matplotlib
import numpy as np

from games.backgammon import Position, apply_play, legal_plays
from games.backgammon.board import BAR
from games.backgammon.engine.player import choose_play
from games.backgammon.position import with_dice
from screenshots.direction import STAGES, TALLEST, stage_and_stacks
from screenshots.networks import WEIGHTS, Array
from screenshots.training.fitting import COURSES, train

_PARTS = ["direction", *COURSES]
_GAMES = 600
_FONTS = ["DejaVuS*[!y].ttf", "STIXGeneral*.ttf", "cmss10.ttf"]  # Display has no digits


def main() -> None:
    """Train the parts that the command line names."""
    parser = argparse.ArgumentParser("python -m screenshots.training", description=__doc__)
    parser.add_argument("--only", choices=_PARTS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, help="in place of each network's own number")
    parser.add_argument("--checkpoints", type=Path, default=Path("checkpoints"))
    options = parser.parse_args()
    folder = Path(matplotlib.get_data_path(), "fonts", "ttf")
    fonts = sorted(path for pattern in _FONTS for path in folder.glob(pattern))
    options.checkpoints.mkdir(parents=True, exist_ok=True)
    for part in [options.only] if options.only else _PARTS:
        if part == "direction":
            _save(part, _count_stacks(options.seed))
            continue
        course = replace(COURSES[part], steps=options.steps or COURSES[part].steps)
        for layers in train(course, options.seed, fonts, options.checkpoints / f"{part}.pt"):
            _save(part, layers.for_numpy())


def _count_stacks(seed: int) -> dict[str, Array]:
    """Let the bot play itself, and return the log of how often each stack occurs."""
    rng = random.Random(seed)
    seen = np.full((STAGES, BAR + 1, TALLEST + 1), 0.5)
    for _ in range(_GAMES):
        # Beginners send screenshots too, with stacks that the bot would never make.
        position, care = Position(), rng.choice([0, 0.5, 1, 1])
        while not position.result:
            position = with_dice(position.for_roller(), (rng.randint(1, 6), rng.randint(1, 6)))
            seen[stage_and_stacks(position.board.white)] += 1
            if rng.random() < care:
                play = choose_play(position, "medium", rng.getrandbits(32))
            else:
                play = rng.choice(legal_plays(position))
            position = apply_play(position, play)
    stages = seen[:, 0].sum(1)
    return {"stages": np.log(stages / stages.sum()), "stacks": np.log(seen / stages[:, None, None])}


def _save(name: str, weights: dict[str, Array]) -> None:
    np.savez(WEIGHTS / f"{name}.npz", allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
