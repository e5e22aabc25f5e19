"""Reviews a backgammon match, and writes up the result."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import astuple, dataclass, replace

from bot.chat.request import Progress
from bot.core.markdown import escape
from bot.core.replies import File, Reply
from bot.features.analysis.replies import CREDIT
from bot.features.kinds import backgammon_replay as backgammon
from bot.workers.engine import Engine
from bot.workers.pool import WorkerError
from games.backgammon.analysis import MAX_AWAY
from games.backgammon.board import Side
from games.backgammon.match.review import Verdict, can_be_judged, losses
from games.counting import counted
from games.errors import InputError

TIME_LIMIT = 12 * 60  # with one hung job on top, still inside Discord's 15 minutes
_BATCH = 4  # turns a job, and so the longest that a single analysis has to wait
_REPORT_EVERY = 3
_MOST_FAILURES = 5
_MISTAKE = 0.02
_WORST = 5


@dataclass(frozen=True)
class Review:
    players: Sequence[str]
    verdicts: Sequence[Verdict]
    remark: str = ""
    pending: Sequence[tuple[int, int]] = ()
    """The game and the move of each turn that is still to be rated."""

    @property
    def is_whole(self) -> bool:
        return not self.pending

    def to_json(self) -> str:
        rows = [astuple(verdict) for verdict in self.verdicts]
        return json.dumps([self.players, rows, self.remark, self.pending])

    @classmethod
    def from_json(cls, text: str) -> "Review":
        players, rows, remark, *later = json.loads(text)
        verdicts = [replace(v, side=Side(v.side)) for v in (Verdict(*row) for row in rows)]
        return cls(players, verdicts, remark, [(g, m) for g, m in later[0]] if later else [])

    def worst(self, side: Side) -> list[Verdict]:
        own = (v for v in self.verdicts if v.side is side and (v.loss or 0) >= _MISTAKE)
        return sorted(own, key=lambda verdict: -(verdict.loss or 0))[:_WORST]


async def review_match(
    engine: Engine,
    user_id: int,
    stored_games: Sequence[str],
    progress: Progress,
    *,
    earlier: Review | None = None,
    save: Callable[[Review], Awaitable[None]] | None = None,
    waited: float = 0,
) -> Review:
    """Goes on from an `earlier` review that was cut short, and has `save` keep what it finds."""
    started = reported = time.monotonic()
    await engine.check(user_id)
    games = await asyncio.to_thread(lambda: [backgammon.load(game) for game in stored_games])
    turns = [
        (number, move, turn)
        for number, (game, _) in enumerate(games, 1)
        for move, turn in enumerate(game.turns, 1)
        if can_be_judged(turn)
    ]
    if not turns:
        raise InputError(
            f"The engine can rate nothing here: it needs a score within {MAX_AWAY} points."
        )
    is_far = turns[0][0] > 1 and games[0][0].turns[0].position.length > MAX_AWAY
    remark = f"Games with a side over {MAX_AWAY} points away are left out." if is_far else ""
    verdicts = list(earlier.verdicts) if earlier else []
    pending = set(earlier.pending) if earlier else {turn[:2] for turn in turns}
    left = [turn for turn in turns if turn[:2] in pending]
    batches = (left[start : start + _BATCH] for start in range(0, len(left), _BATCH))
    failures = 0

    async def so_far() -> Review:
        ordered = sorted(verdicts, key=lambda verdict: (verdict.game, verdict.move))
        review = Review(list(games[0][1].values()), ordered, remark, sorted(pending))
        if save:
            await save(review)
        return review

    async def work() -> None:
        nonlocal reported, failures
        for batch in batches:
            if time.monotonic() - started + waited >= TIME_LIMIT or failures >= _MOST_FAILURES:
                return
            try:
                verdicts.extend(await engine.judge(user_id, batch))
                pending.difference_update(turn[:2] for turn in batch)
            except WorkerError:  # it is in the log, and costs only these turns
                failures += 1
            if time.monotonic() - reported > _REPORT_EVERY:
                reported = time.monotonic()
                await so_far()
                await progress(_bar(1 - len(pending) / len(turns)))

    await progress(_bar(1 - len(pending) / len(turns)))
    workers = [asyncio.create_task(work()) for _ in range(2)]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()
    review = await so_far()
    if review.is_whole:
        return review
    why = "The engine failed on some moves" if failures else "Time ran out"
    gap = f"⚠ {why}: {len(pending)} of {counted(len(turns), 'turn')} are not rated yet."
    return replace(review, remark=f"{remark} {gap} Review it again for the rest.".strip())


def review_reply(review: Review) -> Reply:
    from renderers.chart import chances_chart  # text must not wait for Pillow

    lines = []
    for side, name in zip(Side, review.players, strict=True):
        lost = losses(review.verdicts, side)
        rate = f"{1000 * sum(lost) / len(lost):.1f}" if lost else "none"
        lines.append(
            f"**{escape(name)}** ({side}): error rate {rate} in {counted(len(lost), 'decision')}"
        )
        lines += [
            f"- {place(v)}: `{v.made}` costs {v.loss:.3f}. Best: `{v.best}`"
            for v in review.worst(side)
        ]
    if review.remark:
        lines.append(review.remark)
    lines.append(f"-# The error rate is equity lost per 1,000 decisions. Mistakes: {CREDIT}.")
    games = range(1, max((verdict.game for verdict in review.verdicts), default=0) + 1)
    chances = [
        [v.chance for v in review.verdicts if v.game == n and v.chance is not None] for n in games
    ]
    alt = f"Chart of White's chance to win, move by move, through {counted(len(games), 'game')}."
    return Reply("\n".join(lines), (File("chances.png", chances_chart(chances), alt),))


def place(verdict: Verdict) -> str:
    return f"Game {verdict.game}, move {verdict.move}"


def _bar(share: float) -> str:
    filled = round(12 * share)
    return f"Reviewing {'▰' * filled}{'▱' * (12 - filled)} {share:.0%}"
