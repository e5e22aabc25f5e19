"""Mistakes that `mypy --strict` must find. It reports an `ignore` that nothing needs any more."""

from functools import partial

from bot.core.replies import Button
from bot.features.play.replies import GameControl
from bot.features.replay import replies
from bot.workers import engine
from games.backgammon import Position


def with_controls() -> None:
    Button("Go to…", replies.OpenGoToForm("key", "picture", game=1))
    Button("Go to…", "replay.ask|key|picture|1")  # type: ignore[arg-type]
    replies.OpenGoToFrom("key", "picture", 1)  # type: ignore[attr-defined]
    replies.OpenGoToForm("key", "picture")  # type: ignore[call-arg]
    replies.OpenGoToForm("key", "pitcure", 1)  # type: ignore[arg-type]
    partial(GameControl, "key", 3)("confrim")  # type: ignore[arg-type]


async def with_jobs(workers: engine.Engine) -> None:
    cube = await workers.run(engine.ANALYZE_CUBE(Position()), 7)
    engine.ANALYSE_CUBE(Position())  # type: ignore[attr-defined]
    engine.ACCEPTS_OR_DOUBLES(Position())  # type: ignore[call-arg]
    engine.ACCEPTS_OR_DOUBLES(Position(), "expert")  # type: ignore[arg-type]
    print(cube.ranked)  # type: ignore[attr-defined]
