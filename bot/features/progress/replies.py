"""A player's page, and its controls."""

from collections.abc import Mapping, Sequence

from bot.core.controls import Control
from bot.core.markdown import code_block, escape
from bot.core.replies import Choice, Menu, Reply
from bot.core.tables import table
from bot.features.play.game import KEPT_DAYS, Game
from bot.features.play.replies import EXPIRY, plain_name

_MOST_LISTED = 15


class PostGame(Control):
    """The menu of `/games`. Each value is a game's key."""

    NAME = "play.post"


def games_reply(
    found: Sequence[Game], results: Mapping[tuple[str, str], int], user_id: int, now: int
) -> Reply:
    """List somebody's open games and their record. `results` counts by kind and result."""
    lines, choices = [], []
    for game in found:
        seat = game.seat_of(user_id) or 0
        opponent, state = plain_name(game, 1 - seat), _status(game, seat, now)
        lines.append(f"- {game.title} against {escape(opponent)}: {state}")
        choices.append(Choice(f"{game.title} against {opponent}", game.id, state))
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED:] = [f"The menu has {len(lines) - _MOST_LISTED} more."]
    lines += [f"-# {EXPIRY[stage]}" for stage in dict.fromkeys(game.stage for game in found)]
    lines.insert(
        0, "**Your open games**" if found else "You have no open games. Start one with `/play`."
    )
    if results:
        lines += [
            f"**Your record** in the last {KEPT_DAYS} days",
            code_block(_record_table(results)),
        ]
    menu = Menu("Show a game here", PostGame(), tuple(choices))
    return Reply("\n".join(lines), rows=(menu,) if choices else (), private=True)


def _record_table(results: Mapping[tuple[str, str], int]) -> str:
    kinds = sorted({kind for kind, _ in results})
    columns = {
        result.title(): [results.get((kind, result), 0) for kind in kinds]
        for result in ("won", "lost", "drawn")
    }
    return table("Game", [kind.title() for kind in kinds], columns)


def _status(game: Game, seat: int, now: int) -> str:
    if game.table is None:
        player = game.players[seat]
        return (
            "waiting for an answer" if player and player.pressed_at else "waiting for your answer"
        )
    whose = "your" if game.table.to_act == seat else "their"
    return f"{whose} {'time is up' if game.is_overdue(now) else 'turn'} ({game.table.progress})"
