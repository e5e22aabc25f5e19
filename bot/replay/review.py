"""Reviews a backgammon match, and writes up the result."""

import asyncio
import json
import time
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

from bot.analysis.engine import Engine
from bot.analysis.replies import CREDIT
from bot.replay import backgammon
from bot.replies import File, Reply
from bot.request import Progress
from bot.text import escape
from games.backgammon.analysis import MAX_AWAY
from games.backgammon.board import Side
from games.backgammon.match.review import Verdict, can_be_judged, losses
from games.errors import InputError
from games.wording import counted

TIME_LIMIT = 12 * 60  # with one hung job on top, still inside Discord's 15 minutes
_BATCH = 4  # turns a job, and so the longest that a single analysis has to wait
_REPORT_EVERY = 3
_MISTAKE = 0.02
_WORST = 5


@dataclass(frozen=True)
class Review:
    players: Sequence[str]
    verdicts: Sequence[Verdict]
    remark: str = ""
    is_whole: bool = True

    def to_json(self) -> str:
        return json.dumps([self.players, [astuple(v) for v in self.verdicts], self.remark])

    @classmethod
    def from_json(cls, text: str) -> "Review":
        players, rows, remark = json.loads(text)
        verdicts = (Verdict(*row) for row in rows)
        return cls(players, [replace(v, side=Side(v.side)) for v in verdicts], remark)

    def worst(self, side: Side) -> list[Verdict]:
        own = (v for v in self.verdicts if v.side is side and (v.loss or 0) >= _MISTAKE)
        return sorted(own, key=lambda verdict: -(verdict.loss or 0))[:_WORST]


async def review_match(
    engine: Engine, user_id: int, stored_games: Sequence[str], progress: Progress
) -> Review:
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
    await progress(_bar(0))
    verdicts: list[Verdict] = []
    done = 0

    async def work() -> None:
        nonlocal done, reported
        while done < len(turns) and time.monotonic() - started < TIME_LIMIT:
            batch, done = turns[done : done + _BATCH], done + _BATCH
            verdicts.extend(await engine.judge(user_id, batch))
            if time.monotonic() - reported > _REPORT_EVERY:
                reported = time.monotonic()
                await progress(_bar(min(done / len(turns), 1)))

    workers = [asyncio.create_task(work()) for _ in range(2)]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()
    remarks = []
    if done < len(turns):
        remarks.append(f"Time ran out after {done / len(turns):.0%} of the match.")
    if turns[0][0] > 1 and games[0][0].turns[0].position.length > MAX_AWAY:
        remarks.append(f"Games with a side over {MAX_AWAY} points away are left out.")
    verdicts.sort(key=lambda verdict: (verdict.game, verdict.move))
    return Review(list(games[0][1].values()), verdicts, " ".join(remarks), done >= len(turns))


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
