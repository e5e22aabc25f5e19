"""Old rows get today's shape: JSON with no format number, and flags that are never null."""

from typing import Any

from alembic import op
from sqlalchemy import (
    Boolean,
    Column,
    Integer,
    false,
    true,
)

from bot.storage.migrations.rows import Fields, convert, dumps, loads

revision = "18"
down_revision = "17"


def upgrade() -> None:
    convert("games", ["id"], "state", _live_game)
    convert("replays", ["id"], "review", _match_review)
    convert("replay_games", ["replay_id", "number"], "data", _recorded_game)
    convert("replay_games", ["replay_id", "number"], "review", _checkers_review)
    convert("quizzes", ["id"], "question", _question)
    convert("club_queue", ["id"], "question", _question)
    convert("practice_cards", ["user_id", "id"], "card", _card)
    convert("practice_cards", ["user_id", "id"], "files_card", _card)
    convert("own_challenges", ["guild_id", "name"], "brief", _brief)
    convert("own_challenges", ["guild_id", "name"], "source", dict, only='{"format":%')
    convert("regrades", ["guild_id", "challenge"], "results_before", _results)
    convert("held", ["id"], "data", _held, only='{"format":%')
    _require("games", Column("tutor", Boolean, nullable=False, server_default=false()))
    _require("games", Column("nudged", Boolean, nullable=False, server_default=false()))
    _require("games", Column("quiet_changes", Integer, nullable=False, server_default="0"))
    _require("preferences", Column("confirm", Boolean, nullable=False, server_default=true()))


def _require(name: str, new: Column[Any]) -> None:
    """Put `new` in place of the column of its name, with its default for every null.

    SQLite could alter the column only by rebuilding the table, which deletes the rows' children.
    """
    op.alter_column(name, new.name, new_column_name="earlier")
    op.add_column(name, new)
    op.execute(f"UPDATE {name} SET {new.name} = earlier WHERE earlier IS NOT NULL")
    op.drop_column(name, "earlier")


def _listed(fields: Any, *names: str) -> list[Any]:
    """Give the named fields in order. The oldest rows hold such a list already."""
    return fields if isinstance(fields, list) else [fields[name] for name in names]


def _live_game(old: Fields) -> Fields:
    new: Fields = {"lost_on_time": None} | old
    if "variant" in old:
        paths = [_listed(move, "path")[0] for move in new.pop("moves")]
        return {"drawn_by_rule": ""} | new | {"paths": paths}
    automatic = [_listed(each, "side", "what") for each in old.get("automatic", [])]
    return new | {"sheets": _sheets(old), "automatic": automatic}


def _sheets(match: Fields) -> list[Any]:
    """The oldest entries are `[side, text]`, and do not say what kind of entry they are."""
    *_, white, red, _, length, _ = match["position"].partition(",")[0].split(":")
    is_over = 0 < int(length) <= max(int(white), int(red))
    sheets = []
    for number, sheet in enumerate(match["sheets"], 1):
        if isinstance(sheet, dict):
            entries = [_listed(entry, "side", "deed", "text") for entry in sheet["entries"]]
        else:
            entries = [[side, _deed(text), text] for side, text in sheet[1]]
            if is_over or number < len(match["sheets"]):
                entries[-1][1] = "win"
        sheets.append([_listed(sheet, "score")[0], entries])
    return sheets


def _deed(text: str) -> str:
    if not text[0].isdigit():
        return "cube"
    return "roll" if "???" in text else "play"


def _recorded_game(old: Fields) -> Fields:
    if "turns" not in old:
        comments = {each["move"]: each["text"] for each in old.get("comments", [])}
        numbered = dict(enumerate(old.pop("numbers", [])))
        return old | {"comments": comments, "numbered": numbered}
    names = ("position", "act", "fault", "could_double")
    turns = [
        turn if isinstance(turn, dict) else dict(zip(names, turn, strict=True))
        for turn in old["turns"]
    ]
    return {"remarks": []} | old | {"turns": turns}


def _match_review(old: Fields) -> Fields:
    return old | {"pending": [_listed(turn, "game", "move") for turn in old["pending"]]}


def _checkers_review(old: Fields) -> Fields:
    for mistake in old["mistakes"]:
        for name in ("made_outcome", "best_outcome"):
            mistake[name] = _listed(mistake[name], "pieces", "kings", "game")
    return old


def _question(old: Fields) -> Fields:
    """The oldest questions name their right choices by label, and the others by index."""
    right = [i for i, label in enumerate(old["choices"]) if label in old["right"]]
    return {"game": "backgammon", "line": "", "losses": []} | old | {"right": right or old["right"]}


def _card(old: Fields) -> Fields:
    return old | {"question": _question(loads(old["question"]))}


def _brief(old: Fields) -> Fields:
    """The oldest briefs hold the parts of a function challenge, whose answers had JSON's types."""
    if "shape" in old:
        return old
    function = old["function"]
    examples = [
        {
            "given": f"{function}({', '.join(map(repr, case['arguments']))})",
            "answer": _packed(case["expected"]),
        }
        for case in old["examples"]
    ]
    return {
        "name": old["name"],
        "shape": "function",
        "summary": old["statement"].partition("\n")[0],
        "statement": old["statement"],
        "starter": f"def {function}({', '.join(old['parameters'])}):\n"
        "    # Work out the answer, and return it.\n    return None\n",
        "examples": examples,
        "seconds": old["seconds"],
        "compares_as_json": True,
    }


def _packed(answer: Any) -> Any:
    if isinstance(answer, dict):
        return {"dict": [[key, _packed(value)] for key, value in answer.items()]}
    return list(map(_packed, answer)) if isinstance(answer, list) else answer


def _results(old: Fields) -> dict[int, str]:
    return {each["submission"]: each["result"] for each in old["results"]}


def _held(old: Fields) -> Any:
    """A row keeps its key, which a posted button holds."""
    match old:
        case {"base64": file, **rest} if not rest:
            return file
        case {"texts": exercises}:
            return [[dumps(loads(brief)), source] for brief, source in exercises]
        case {"position": position, "plays": plays, "trials": trials, "estimates": estimates}:
            listed = [_listed(each, "equity", "error") for each in estimates]
            return [position, plays, {"trials": trials, "estimates": listed}]
    return old
