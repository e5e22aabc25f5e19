"""A checkers analysis, written to fit a phone and to claim no more than the search has shown."""

from collections.abc import Sequence

from bot.core.markdown import code_block
from bot.core.replies import PHONE_COLUMNS, Button, Choice, Menu, Reply, Row
from bot.features.analysis.controls import OpenLine
from bot.features.checker.packing import pack, pack_line
from bot.features.checker.replies import caption
from games.checkers.engine.analysis import Analysis, Outcome, RatedMove
from games.checkers.notation import write_legal, write_moves
from games.checkers.position import Position
from games.checkers.rules import Move
from games.counting import counted

_WRITTEN_MOVES = 12  # of a line, whose rest can be stepped through


def moves_reply(analysis: Analysis, flipped: bool = False) -> Reply:
    """The best moves, the verdict with its line, and controls that step through each line."""
    position, best = analysis.position, analysis.ranked[0]
    lines = [code_block(move_ranking(position, analysis.ranked)), _verdict(analysis)]
    if len(best.line) > 1:
        lines.append(written_line(position, best.line))
    lines += [_rating(analysis, asked) for asked in analysis.asked]
    shown = {rated.move.effect: rated for rated in (*analysis.ranked, *analysis.asked)}.values()
    lines += [caption(position, None), f"-# {reach(analysis.depth, list(shown))}"]
    packed = pack(position, None, flipped)
    choices = tuple(
        Choice(write_legal(position, rated.move), line, _result(rated))
        for rated in shown
        if (line := pack_line(position, rated.line))
    )
    rows: list[Row] = (
        [Menu("Show a move on the board", OpenLine(packed), choices)] if choices else []
    )
    if len(best.line) > 1 and (line := pack_line(position, best.line)):
        rows.append((Button("Step through", OpenLine(packed, line)),))
    return Reply("\n".join(lines), rows=tuple(rows))


def move_ranking(position: Position, moves: Sequence[RatedMove]) -> str:
    """A line a move, with what it wins or loses."""
    names, results = (
        [write_legal(position, rated.move) for rated in moves],
        list(map(_result, moves)),
    )
    width = min(max(map(len, names)) + 1, PHONE_COLUMNS - len("1.  ") - max(map(len, results)))
    rows = enumerate(zip(names, results, strict=True), 1)
    return "\n".join(f"{rank}. {name:<{width}} {result}" for rank, (name, result) in rows)


def written_line(position: Position, line: Sequence[Move]) -> str:
    """The best moves of both sides, as many as fit two lines of a phone."""
    moves = " ".join(write_moves(position, line[:_WRITTEN_MOVES]))
    return f"The line: `{moves}{' …' * (len(line) > _WRITTEN_MOVES)}`"


def reach(depth: int, moves: Sequence[RatedMove]) -> str:
    """The small print: how far the search has looked, and what a `?` means."""
    doubt = "" if all(rated.is_settled for rated in moves) else " A ? shows only at that depth."
    return (
        f"Depth {depth}: that many moves by the two sides together, and all captures.{doubt} "
        "Slower wins, as in many endings, are out of its sight."
    )


def in_words(outcome: Outcome) -> str:
    """Such as `wins 2`, `loses 1, +1 king` or `wins the game`."""
    pieces, kings, game = outcome
    if game:
        return "wins the game" if game > 0 else "loses the game"
    taken = f"{'wins' if pieces > 0 else 'loses'} {abs(pieces)}" if pieces else ""
    crowns = f"{'+' if kings > 0 else '-'}{counted(abs(kings), 'king')}" if kings else ""
    return ", ".join(filter(None, [taken, crowns])) or "no change"


def in_a_sentence(outcome: Outcome) -> str:
    """`in_words`, to follow a move: `loses 1 piece but ends 1 king better off`."""
    pieces, kings, game = outcome
    if game:
        return in_words(outcome)
    taken = f"{'wins' if pieces > 0 else 'loses'} {counted(abs(pieces), 'piece')}"
    crowns = f"ends {counted(abs(kings), 'king')} {'better' if kings > 0 else 'worse'} off"
    if pieces and kings:
        return f"{taken} {'and' if pieces * kings > 0 else 'but'} {crowns}"
    return taken if pieces else crowns if kings else "wins and loses nothing"


def _verdict(analysis: Analysis) -> str:
    position, (best, *others) = analysis.position, analysis.ranked
    side, move = position.turn, f"`{write_legal(position, best.move)}`"
    if best.outcome.game:
        return f"**{side if best.outcome.game > 0 else side.other} wins by force.**"
    if not others:
        return f"{move} is the only legal move."
    if best.move.captured and len(best.line) == 1:
        return f"No shot found beyond the capture: {move} {in_a_sentence(best.outcome)}."
    if best.is_shot:
        return f"**{move} {in_a_sentence(best.outcome) if best.is_settled else 'wins material'}.**"
    if best.most < 0 and best.outcome.pieces < 0:
        return f"No shot found, and every move costs {side} material."
    if all(map(analysis.proves_worse, others)):
        return f"No shot found, but every move other than {move} costs material."
    return "No shot found, so the order of like results is only a guess."


def _rating(analysis: Analysis, asked: RatedMove) -> str:
    position, best = analysis.position, analysis.ranked[0]
    doubt = "" if asked.is_settled else ", at the last depth only"
    says = f"`{write_legal(position, asked.move)}` {in_a_sentence(asked.outcome)}{doubt}"
    if analysis.proves_worse(asked):
        fault = (
            "misses the proved win" if best.outcome.game > 0 and asked.most >= 0 else "is a mistake"
        )
        says = f"**Your move {fault}:** {says}."
    elif asked.move.effect == best.move.effect or asked.least >= best.most:
        says = f"**I find nothing better than your move:** {says}."
    else:
        says = f"**Your move may be worse, but I cannot prove it:** {says}."
    is_new = len(asked.line) > 1 and asked.move.effect != best.move.effect
    return f"{says}\n{written_line(position, asked.line)}" if is_new else says


def _result(rated: RatedMove) -> str:
    return in_words(rated.outcome) + "?" * (not rated.is_settled)
