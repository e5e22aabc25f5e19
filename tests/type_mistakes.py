"""Mistakes that `mypy --strict` must find. It reports an `ignore` that nothing needs any more."""

from functools import partial

from bot.core.replies import Button
from bot.features.declaration import route
from bot.features.play.controls import GameControl
from bot.features.replay import controls
from bot.features.replay.handlers import replaying
from bot.workers import engine
from games.backgammon import Position


def with_controls() -> None:
    Button("Go to…", controls.OpenGoToForm("key", "picture", game=1))
    Button("Go to…", "replay.ask|key|picture|1")  # type: ignore[arg-type]
    controls.OpenGoToFrom("key", "picture", 1)  # type: ignore[attr-defined]
    controls.OpenGoToForm("key", "picture")  # type: ignore[call-arg]
    controls.OpenGoToForm("key", "pitcure", 1)  # type: ignore[arg-type]
    partial(GameControl, "key", 3)("confrim")  # type: ignore[arg-type]
    route(controls.OpenGoToForm, replaying.go_to)  # type: ignore[arg-type]


async def with_jobs(workers: engine.Engine) -> None:
    cube = await workers.run(engine.ANALYSE_CUBE(Position()), 7)
    engine.ANALYZE_CUBE(Position())  # type: ignore[attr-defined]
    engine.SAYS_YES(Position())  # type: ignore[call-arg]
    engine.SAYS_YES(Position(), "expert")  # type: ignore[arg-type]
    print(cube.ranked)  # type: ignore[attr-defined]
