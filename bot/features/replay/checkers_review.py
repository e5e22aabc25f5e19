"""The review of a checkers game."""

import time
from asyncio import to_thread
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low

from bot.core.markdown import escape
from bot.core.replies import Button, File, Progress, Reply, Row
from bot.core.styles import View
from bot.features.analysis.checkers import in_a_sentence, rate_move
from bot.features.boards.checkers import AskForMove, analyze_button, caption, played_reply
from bot.features.boards.packing import pack_checkers
from bot.features.kinds.registry import KINDS
from bot.features.replay.replies import Finding, Findings, Scene
from bot.storage.serializer import Stored, from_json
from bot.workers.batches import REPORT_EVERY, TIME_LIMIT, progress_bar, side_by_side
from bot.workers.pool import Pool, Priority
from games.checkers.engine.review import Mistake, decisions
from games.checkers.engine.search import WIN
from games.checkers.evaluation import MAN
from games.checkers.inference import play_through
from games.checkers.line import Line
from games.checkers.notation import read_move
from games.checkers.pdn import WrittenGame
from games.checkers.tags import players
from games.checkers.variants import Colour
from games.counts import counted
from games.errors import InputError

_LISTED = 6  # for each side


@dataclass(frozen=True)
class GameReview(Stored):
    """The mistakes in the order of the game. `players` has the first mover first."""

    players: Mapping[Colour, str]
    mistakes: Sequence[Mistake]
    numbers: Sequence[int]
    """The file's number for each move."""
    depth: int
    """At the median."""
    remark: str = ""
    is_whole: bool = True

    def number_of(self, mistake: Mistake) -> int:
        """As the file numbers that move."""
        return self.numbers[mistake.step - 1]

    def worst(self, side: Colour, most: int) -> list[Mistake]:
        """A side's costliest mistakes, in the order of the game."""
        own = sorted((m for m in self.mistakes if m.side is side), key=lambda m: -m.cost)
        return sorted(own[:most], key=lambda mistake: mistake.step)


async def review_game(
    pool: Pool, user_id: int, stored: str, progress: Progress, *, waited: float = 0
) -> GameReview:
    """`waited` is the seconds of the time limit that are used up.

    Raises `InputError` if the game has no move to rate, and whatever `Pool.run` does.
    """
    started = reported = time.monotonic()
    game = from_json(stored, WrittenGame)
    line = await to_thread(play_through, game)
    if not (moves := await to_thread(decisions, line)):
        raise InputError("This game has no move to review: it needs one that was a choice.")
    waiting, depths, mistakes = iter(moves), list[int](), list[Mistake]()

    async def work() -> None:
        nonlocal reported
        for step, _, move in waiting:
            history = line.positions[:step]
            depth, mistake = await rate_move(pool, user_id, history, move, Priority.BACKGROUND)
            depths.append(depth)
            if mistake:
                mistakes.append(mistake)
            if time.monotonic() - started + waited >= TIME_LIMIT:
                return
            if time.monotonic() - reported > REPORT_EVERY:
                reported = time.monotonic()
                await progress(progress_bar("Reviewing", len(depths) / len(moves)))

    await progress(progress_bar("Reviewing", 0))
    await side_by_side(work)
    numbers = game.numbers()[: len(line.moves)]
    remark = f"⚠ The record cannot be followed past move {numbers[-1]}." if line.fault else ""
    if left := len(moves) - len(depths):
        remark = f"⚠ Time ran out, and the last {counted(left, 'move')} went unrated."
    first, names = line.variant.first, players(game.tags)
    return GameReview(
        players={side: names.get(side, "") for side in (first, first.other)},
        mistakes=sorted(mistakes, key=lambda mistake: mistake.step),
        numbers=numbers,
        depth=median_low(depths),
        remark=remark,
        is_whole=not left,
    )


def findings(review: GameReview, game: int) -> Findings:
    """`game` is the reviewed game's number."""
    seats = list(review.players)
    found = [
        Finding(
            game=game,
            move=mistake.step,
            number=review.number_of(mistake),
            part="play",
            seat=seats.index(mistake.side),
            mark=mistake.mark,
            made=mistake.made,
            best=mistake.best,
            sentence=sentence(mistake),
        )
        for mistake in sorted(review.mistakes, key=lambda mistake: -mistake.cost)
    ]
    players = [name or side for side, name in review.players.items()]
    return Findings(players, found, f"Depth about {review.depth}, counting pieces only")


def sentence(mistake: Mistake) -> str:
    """What the move made does, what was better, and the cost by which mistakes are ranked."""
    made, best = f"`{mistake.made}`", f"`{mistake.best}`"
    cost = {WIN: "the game", MAN: "1 man"}.get(mistake.cost, f"{mistake.cost / MAN:g} men")
    if mistake.is_missed_shot:
        return f"{made} misses {best}, which {in_a_sentence(mistake.best_outcome)}. Cost: {cost}"
    return f"{made} {in_a_sentence(mistake.made_outcome)}. Better: {best}. Cost: {cost}"


def scenes(stored: str, found: Sequence[Finding]) -> list[Scene]:
    """For some mistakes of one stored game."""
    line = play_through(from_json(stored, WrittenGame))
    return [_scene(line, each) for each in found]


def _scene(line: Line, finding: Finding) -> Scene:
    position, made = line.positions[finding.move - 1], line.moves[finding.move - 1]
    assert made

    def draw(text: str, view: View, rows: tuple[Row, ...]) -> Reply:
        moves = [("Played", made), ("Best", read_move(position, finding.best))]
        return played_reply(position, moves, text, view.style, rows)

    quiz = AskForMove(pack_checkers(position, None, False))
    return Scene(
        kind=next(kind.name for kind in KINDS.values() if kind.variant is position.variant),
        packed=pack_checkers(position, made, False),
        caption=caption(position, None),
        buttons=(analyze_button(position, made), Button("Quiz", quiz)),
        draw=draw,
    )


def game_review_reply(review: GameReview) -> Reply:
    """Each player's mistakes. Where they are too many, the worst, and a file with them all."""
    lines, is_cut = [], False
    for side, name in review.players.items():
        own = [mistake for mistake in review.mistakes if mistake.side is side]
        missed = sum(mistake.is_missed_shot for mistake in own)
        counts = f"{counted(len(own) - missed, 'costly move')}, {counted(missed, 'missed shot')}"
        player = f"**{escape(name)}** ({side})" if name else f"**{side}**"
        lines.append(f"{player}: {counts if own else 'no costly move or missed shot found'}")
        lines += [f"- {_entry(review, mistake)}" for mistake in review.worst(side, _LISTED)]
        if len(own) > _LISTED:
            lines.append(f"- {len(own) - _LISTED} more are in the file.")
            is_cut = True
    if review.remark:
        lines.append(review.remark)
    lines.append(
        f"-# Depth about {review.depth}. It counts pieces only, so a sound sacrifice may be "
        "listed, and a slow loss may not."
    )
    text = "\n".join(lines)
    if not is_cut:
        return Reply(text)
    everything = "".join(f"{m.side}. {_entry(review, m)}\n" for m in review.mistakes)
    return Reply(text, (File("review.txt", everything.replace("`", "").encode()),))


def _entry(review: GameReview, mistake: Mistake) -> str:
    return f"Move {review.number_of(mistake)}: {sentence(mistake)}"
