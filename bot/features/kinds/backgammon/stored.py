"""Backgammon as it is stored: a match at the table, and a game of a replay."""

from collections.abc import Sequence

from bot.features.backgammon.packing import pack, pack_play, unpack, unpack_play
from bot.storage.json_format import Fields, JsonFormat
from games.backgammon.board import Side
from games.backgammon.match.live import Automatic, LiveMatch
from games.backgammon.match.record import Act, Game, Turn, sheet_rows
from games.backgammon.match.writing import NOT_PLAYED, Deed, Entry, Sheet
from games.backgammon.rules import Play


def _name_the_sheets(old: Fields) -> Fields:
    """In format 1 a sheet is `[score, [[side, text], …]]`, and nothing says what an entry is."""
    sheets = []
    for score, cells in old["sheets"]:
        entries = [{"side": side, "deed": _deed_of(text), "text": text} for side, text in cells]
        sheets.append({"score": score, "entries": entries})
    is_over = unpack(old["position"])[0].match_is_over
    for finished in sheets if is_over else sheets[:-1]:
        finished["entries"][-1]["deed"] = Deed.WIN
    return old | {"sheets": sheets}


def _add_automatic_play(old: Fields) -> Fields:
    return old | {"automatic": [], "lost_on_time": None}


def _deed_of(text: str) -> Deed:
    if not text[0].isdigit():
        return Deed.CUBE
    return Deed.ROLL if NOT_PLAYED in text else Deed.PLAY


def _name_the_turns(old: Fields) -> Fields:
    """In format 1 a turn is a list, and the oldest rows have no remarks."""
    names = ("position", "act", "fault", "could_double")
    turns = [dict(zip(names, turn, strict=True)) for turn in old["turns"]]
    return {"remarks": []} | old | {"turns": turns}


_MATCH = JsonFormat(upgrades=(_name_the_sheets, _add_automatic_play))
_GAME = JsonFormat(upgrades=(_name_the_turns,))


def dump_match(match: LiveMatch, begun: Play) -> str:
    """A match, and the part of a play that is chosen but not confirmed."""
    sheets = [
        {"score": sheet.score, "entries": [entry._asdict() for entry in sheet.entries]}
        for sheet in match.sheets
    ]
    return _MATCH.write(
        {
            "seed": match.seed,
            "position": pack(match.position, match.last),
            "rolls": match.rolls,
            "sheets": sheets,
            "last_by": match.last_by,
            "news": match.news,
            "begun": pack_play(begun),
            "automatic": [{"side": side, "what": what} for side, what in sorted(match.automatic)],
            "lost_on_time": match.lost_on_time,
        }
    )


def load_match(stored: str) -> tuple[LiveMatch, Play]:
    """What `dump_match` was given, in any release so far."""
    fields = _MATCH.read(stored)
    position, last = unpack(fields["position"])
    match = LiveMatch(
        seed=fields["seed"],
        position=position,
        rolls=fields["rolls"],
        sheets=tuple(map(_sheet, fields["sheets"])),
        last=last,
        last_by=Side(fields["last_by"]),
        news=tuple(fields["news"]),
        automatic=frozenset((Side(a["side"]), Automatic(a["what"])) for a in fields["automatic"]),
        lost_on_time=fields["lost_on_time"] and Side(fields["lost_on_time"]),
    )
    return match, unpack_play(fields["begun"])


def _sheet(fields: Fields) -> Sheet:
    entries = (Entry(Side(e["side"]), Deed(e["deed"]), e["text"]) for e in fields["entries"])
    return Sheet(tuple(fields["score"]), tuple(entries))


def dump_game(game: Game, players: Sequence[str]) -> str:
    """A recorded game, and its players' names with White's first."""
    outcome = {"winner": game.winner, "points": game.points, "remarks": game.remarks}
    turns = list(map(_turn_fields, game.turns, sheet_rows(game.turns)))
    return _GAME.write({"players": players, **outcome, "turns": turns})


def load_game(stored: str) -> tuple[Game, dict[Side, str]]:
    """What `dump_game` was given, in any release so far."""
    fields = _GAME.read(stored)
    winner = fields["winner"] and Side(fields["winner"])
    turns = tuple(map(_turn, fields["turns"]))
    game = Game(turns, winner, fields["points"], tuple(fields["remarks"]))
    return game, dict(zip(Side, fields["players"], strict=True))


def _turn_fields(turn: Turn, usual_row: int) -> Fields:
    """Without the empty or usual ones, since a person's replays have a limit in bytes."""
    fields = {
        "position": pack(turn.position, turn.play),
        "act": turn.act,
        "fault": turn.fault,
        "could_double": turn.could_double,
        "comment": turn.comment,
        "row": turn.row if turn.row != usual_row else 0,
    }
    return {name: value for name, value in fields.items() if value}


def _turn(fields: Fields) -> Turn:
    position, play = unpack(fields["position"])
    fault, could_double = fields.get("fault", ""), fields.get("could_double", False)
    comment, row = fields.get("comment", ""), fields.get("row", 0)
    return Turn(position, Act(fields["act"]), play, fault, could_double, comment, row)
