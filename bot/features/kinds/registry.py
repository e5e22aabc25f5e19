"""Every kind of game, as data. `/play` and `/replay` ask here, and never which game it is."""

from collections.abc import Callable
from dataclasses import dataclass

from discord import app_commands

from bot.features.kinds import backgammon_replay, checkers_replay
from bot.features.kinds.backgammon_table import BackgammonTable
from bot.features.kinds.checkers_table import CheckersTable
from bot.features.kinds.recording import Frame, Recording, StoredGame
from bot.features.kinds.table import Table
from bot.workers.job import Report
from games.checkers.live import LiveGame
from games.checkers.variants import AMERICAN, BRAZILIAN, INTERNATIONAL, RUSSIAN, Variant
from games.records import Format

GAME_HELP = "backgammon, checkers (American), draughts (International, 10×10), russian or brazilian"


@dataclass(frozen=True, kw_only=True)
class Kind:
    """What sets one game apart from another."""

    name: str
    """Stored rows, posted buttons and the option `game` hold it, so it never changes."""
    title: str
    variant: Variant | None
    """The rules, if it is checkers."""
    new_table: Callable[[int], Table]
    """Takes the length of the match."""
    load_table: Callable[[str], Table]
    """Takes what `Table.dump` gave."""
    record_format: Format
    read_record: Callable[[bytes, Report], tuple[str, list[StoredGame]]]
    """Takes a file's content, and gives its summary and its games."""
    frames: Callable[[str], list[Frame]]
    """Takes the `data` of a stored game."""
    has_matches: bool
    """Whether it can be played to more than one point."""
    needs_engine: bool
    """Whether the bot needs bgsage to play it."""
    is_reviewed_by_game: bool
    """If not, one review covers all the games of a file."""
    first_seat_starts: bool
    """If so, the players change seats for a rematch."""


def _checkers(name: str, variant: Variant) -> Kind:
    return Kind(
        name=name,
        title=variant.title,
        variant=variant,
        new_table=lambda _: CheckersTable(LiveGame(variant)),
        load_table=CheckersTable.load,
        record_format=Format.PDN,
        read_record=checkers_replay.read,
        frames=checkers_replay.frames,
        has_matches=False,
        needs_engine=False,
        is_reviewed_by_game=True,
        first_seat_starts=True,
    )


_BACKGAMMON = Kind(
    name="backgammon",
    title="Backgammon",
    variant=None,
    new_table=BackgammonTable.new,
    load_table=BackgammonTable.load,
    record_format=Format.BACKGAMMON_MATCH,
    read_record=backgammon_replay.read,
    frames=backgammon_replay.frames,
    has_matches=True,
    needs_engine=True,
    is_reviewed_by_game=False,
    first_seat_starts=False,
)

KINDS = {
    kind.name: kind
    for kind in (
        _BACKGAMMON,
        _checkers("checkers", AMERICAN),
        _checkers("draughts", INTERNATIONAL),
        _checkers("russian", RUSSIAN),
        _checkers("brazilian", BRAZILIAN),
    )
}


def read_recording(report: Report, content: bytes, record_format: Format) -> Recording:
    """A file, read by the first kind that has its format. Raises `InputError` if it fails."""
    kind = next(kind for kind in KINDS.values() if kind.record_format is record_format)
    return Recording(kind.name, *kind.read_record(content, report))


GAME_CHOICES = [app_commands.Choice(name=name, value=name) for name in KINDS]
