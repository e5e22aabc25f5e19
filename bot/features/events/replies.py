"""An event's controls, its message with the table or the bracket, and its files."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

from bot.core.controls import Control
from bot.core.markdown import escape, moment
from bot.core.pages import page_reply, paged, screens
from bot.core.replies import Button, Choice, File, Reply, Row, with_row
from bot.core.spreadsheet import as_discord_id, as_text, csv_bytes
from bot.core.tables import name_table
from bot.features.events.event import FEWEST, MOST, Event, opponent
from bot.features.play.replies import StudyGame
from bot.features.replay.replies import ShowMove, StartReview
from games.counts import counted
from games.tournaments import Match, Pair, knockout_places

_ROWS = 16  # of a table, or about as many lines of a bracket: they fit a phone's screen
_TIE_BREAKS = (
    "Ties go to the points among the tied, then to the points of the opponents beaten "
    "(Sonneborn-Berger), then to the better seed."
)
_LAST_ROUNDS = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}


class SignUp(Control):
    """Join or Leave."""

    NAME = "event.sign"
    key: str
    action: Literal["join", "leave"]


class StartEvent(Control):
    """The organiser's Start."""

    NAME = "event.start"
    key: str


class ShowAll(Control):
    """A page of the whole table, or of the rounds."""

    NAME = "event.all"
    key: str
    page: int


class DownloadEvent(Control):
    """Gives the places and the matches as CSV files."""

    NAME = "event.csv"
    key: str


class MyMatch(Control):
    """The button, or the menu of a player's matches, whose values are pairs such as `0 3`."""

    NAME = "event.mine"
    key: str


class Manage(Control):
    """A page of the organiser's list of matches. As its menu, each value is a pair."""

    NAME = "event.manage"
    key: str
    page: int | None = None


def event_reply(event: Event) -> Reply:
    """Build the event's one public message."""
    if event.is_cancelled:
        return Reply(f"{title(event)} was cancelled.")
    key, is_league = event.id, event.format == "league"
    game, days = event.kind.title_to(event.points), counted(event.days, "day")
    lines = [title(event), f"-# {event.format.title()} · {game} · {days} for a round"]
    if event.winner is not None:
        lines.append(f"🏆 **{name(event, event.winner)}** has won.")
    manage = Button("Manage", Manage(key, 0))
    rows: tuple[Row, ...]
    if event.size:
        lines += _league(event) if is_league else _bracket(event)
        rows = ((my_match_button(event), all_button(event), manage),)
    else:
        lines.append(_sign_up_line(event))
        lines.append(
            f"-# An organiser starts it with {FEWEST} to {MOST} players, seeded by rating."
        )
        rows = (
            (Button("Join", SignUp(key, "join"), "success"), Button("Leave", SignUp(key, "leave"))),
            (Button("Start", StartEvent(key), "primary"), manage),
        )
    return Reply("\n".join(lines + [f"-# {_TIE_BREAKS}"] * is_league), rows=rows)


def title(event: Event) -> str:
    """Write the event's name, in bold."""
    return f"**{escape(event.name)}**"


def name(event: Event, seed: int) -> str:
    """Give a player's name, escaped for a message."""
    return escape(event.name_of(seed))


def my_match_button(event: Event) -> Button:
    """Make the button that every player needs."""
    return Button("My match", MyMatch(event.id), "primary")


def all_button(event: Event) -> Button:
    """Make the button that shows the whole table and every round."""
    return Button("All matches", ShowAll(event.id, 0))


def _sign_up_line(event: Event) -> str:
    if not event.players:
        return "Nobody has joined yet."
    first, *rest = paged((_short_name(event, place) for place in sorted(event.players)), size=1400)
    names = first.replace("\n", ", ") + " and others" * bool(rest)
    return f"**{counted(len(event.players), 'player')}:** {names}"


def _short_name(event: Event, seed: int) -> str:
    return escape(event.short_names[seed])


def _league(event: Event) -> list[str]:
    lines = [_table(event, range(_ROWS))]
    if event.winner is None:
        ends = f"Round {event.round} of {len(event.all_rounds)} ends {moment(event.round_ends_at)}."
        lines.insert(0, f"{ends} Still to play: {len(event.to_play)}.")
    return lines + ["-# **All matches** has the whole table."] * (event.size > _ROWS)


def _table(event: Event, rows: range) -> str:
    cells = [
        (
            "-" if own.seed in event.withdrawn else str(index + 1),
            f"{own.points:g}",
            str(own.won + own.drawn + own.lost),
            event.name_of(own.seed),
        )
        for index, own in enumerate(event.table)
        if index in rows
    ]
    return name_table(("#", "Points", "Played", "Name"), cells)


def _bracket(event: Event) -> list[str]:
    """Write as much as fits: the last rounds, or else from the first one that is being played."""
    rounds = event.rounds
    fitting = next(i for i, matches in enumerate(rounds) if 2 * len(matches) <= _ROWS)
    start = min([fitting, *(event.matches[pair][0] for pair in event.to_play)])
    if start == fitting:
        return [line for index in range(start, len(rounds)) for line in _round_lines(event, index)]
    heading, *matches = _round_lines(event, start, open_first=True)
    return [heading, *matches[:_ROWS], "-# **All matches** has the whole bracket."]


def _round_lines(event: Event, index: int, *, open_first: bool = False) -> list[str]:
    matches = event.rounds[index]
    if (resting := event.sitting_out(index)) is not None:
        matches = [*matches, Match(resting, None, "first")]
    if open_first:
        matches = sorted(matches, key=lambda match: (match.winner is not None, match.pair is None))
    lines = (match_line(event, match, partial(_short_name, event)) for match in matches)
    return [f"**{round_name(event, index)}**", *lines]


def round_name(event: Event, index: int) -> str:
    """Name a round, such as `Round 2` or `Final`."""
    special = _LAST_ROUNDS.get(len(event.rounds[index])) if event.format == "knockout" else None
    return special or f"Round {index + 1}"


def match_line(event: Event, match: Match, written: Callable[[int], str]) -> str:
    """Say who plays whom, or how it ended. `written` gives a seed's name."""
    first, second = ("?" if seed is None else written(seed) for seed in match[:2])
    if not match.winner:
        return f"{first} vs {second}"
    if not match.pair:
        return f"{first} has a bye"
    if match.winner == "neither":
        return f"{first} and {second} both lost by walkover"
    if match.winner == "draw":
        return f"{first} drew with {second}"
    winner, loser = (first, second) if match.winner == "first" else (second, first)
    how = (
        "by walkover"
        if event.is_walkover(match.pair)
        else "-".join(map(str, event.pairing(match.pair).final_score))
    )
    return " ".join(filter(None, [winner, "beat", loser, how]))


def pair_line(event: Event, pair: Pair, *, is_escaped: bool = True) -> str:
    """Write the `match_line` of two players, also if their match has left the bracket."""
    written = partial(name, event) if is_escaped else event.name_of
    return match_line(event, event.match(pair), written)


def report_line(event: Event, pair: Pair) -> str:
    """Say what has been reported of a match, and who has yet to agree. Empty without a report."""
    pairing = event.pairing(pair)
    if pairing.reporter is None:
        return ""
    claim = match_line(event, Match(*pair, pairing.reported), partial(name, event))
    other = name(event, opponent(pair, pairing.reporter))
    answer = f"{other} disputes it" if pairing.is_disputed else f"{other} has yet to confirm it"
    return f"{name(event, pairing.reporter)} reports: **{claim}**. {answer}."


def match_choice(event: Event, pair: Pair) -> Choice:
    """Make a match's line in a menu."""
    pairing = event.pairing(pair)
    state = "Disputed" if pairing.is_disputed else "Reported" if pairing.reported else ""
    detail = " · ".join(filter(None, [round_name(event, event.matches[pair][0]), state]))
    return Choice(pair_line(event, pair, is_escaped=False), f"{pair[0]} {pair[1]}", detail)


def chosen_pair(value: str) -> Pair:
    """Read the value of a `match_choice`."""
    first, second = map(int, value.split())
    return first, second


def study_buttons(event: Event, pair: Pair) -> tuple[Button, ...]:
    """Make Replay and Review for a match that was played here, or came with a file."""
    pairing, review = event.pairing(pair), event.kind.reviewer.key_of(1)
    if key := pairing.replay_id:
        replay = ShowMove(key, "picture", 1, 1)
        return Button("Replay", replay), Button("Review", StartReview(key, review))
    return (Button("Review", StudyGame(key, review)),) if (key := pairing.game_id) else ()


def all_reply(event: Event, page: int) -> Reply:
    """Show a page of the whole table and then of the rounds, to the presser alone."""
    starts = range(0, event.size * (event.format == "league"), _ROWS)
    tables = [_table(event, range(start, start + _ROWS)) for start in starts]
    order = range(len(event.rounds))[:: -1 if event.format == "league" else 1]
    lines = [line for index in order for line in _round_lines(event, index)]
    reply = page_reply([*tables, *screens(lines)], page, partial(ShowAll, event.id), title(event))
    return with_row(reply, (Button("Download CSV", DownloadEvent(event.id)),))


def spreadsheets(event: Event) -> tuple[File, ...]:
    """Write two CSV files: each player's place, and each match."""
    return (
        File("places.csv", csv_bytes(_place_rows(event))),
        File("matches.csv", csv_bytes(_match_rows(event))),
    )


def _place_rows(event: Event) -> Iterator[Sequence[object]]:
    heading = ["place", "name", "discord id", "seed", "withdrawn", "won", "drawn", "lost"]
    is_league = event.format == "league"
    yield heading + ["points", "points among tied", "sonneborn-berger"] * is_league
    places = {own.seed: place for place, own in enumerate(event.table, 1)}
    if not is_league:
        places = knockout_places(event.rounds)
    for own in sorted(event.table, key=lambda own: (places.get(own.seed, 0), own.seed)):
        player = event.players.get(own.seed)
        who = as_text(event.name_of(own.seed)), as_discord_id(player.user_id) if player else ""
        withdrawn = "yes" if own.seed in event.withdrawn else "no"
        figures = [f"{n:g}" for n in (own.points, own.among_tied, own.sonneborn_berger)]
        counts = (own.won, own.drawn, own.lost)
        yield [places.get(own.seed), *who, own.seed + 1, withdrawn, *counts, *figures * is_league]


def _match_rows(event: Event) -> Iterator[Sequence[object]]:
    yield ["round", "first", "second", "result", "winner", "winner's points", "loser's points"]
    for pair, (index, match) in event.matches.items():
        names = [as_text(event.name_of(seed)) for seed in pair]
        winner = "" if match.won_by is None else names[pair.index(match.won_by)]
        result = "open" if not match.winner else "draw" if match.winner == "draw" else "played"
        result = "walkover" if event.is_walkover(pair) else result
        score = event.pairing(pair).final_score if result == "played" else []
        yield [index + 1, *names, result, winner, *(map(str, score) if score else ("", ""))]
