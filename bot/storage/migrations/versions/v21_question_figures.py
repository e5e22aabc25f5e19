"""A question's finished table becomes figures, so that its answer can add votes as a column."""

import re

from bot.storage.migrations.rows import Fields, convert

revision = "21"
down_revision = "20"

_RANK = re.compile(r"^\d\. ", re.MULTILINE)
_FIGURE = re.compile(r"[+-]\d+\.\d{3}")
_PLAY = re.compile(r"(.*?) (?: \ ~?\(?[+-]\d+\.\d{3} .* )?", re.VERBOSE)  # 8/5 6/5 +0.222
_MOVE = re.compile(
    r"""                                        # 22-18 loses 1, +2 kings?
    (?P<move> \S+ ) \s
    (?: no\ change | (?P<game> wins | loses ) \ the\ game
      | (?: (?P<verb> wins | loses ) \ (?P<pieces> \d+ ) (?: ,\  )? )?
        (?: (?P<kings> [+-]\d+ ) \ kings? )?
    ) (?P<doubt> \? )?
    """,
    re.VERBOSE,
)
_DEPTH = re.compile(r"Depth (\d+): .*")
_RANKED_DEPTH = re.compile(r", (\d)\. ")  # From the pasted analysis, 1. Rollout, 2. 3-ply
_SIGNS = {"wins": 1, "loses": -1, None: 0}


def upgrade() -> None:
    convert("quizzes", ["id"], "question", _question)
    convert("club_queue", ["id"], "question", _question)
    convert("practice_cards", ["user_id", "id"], "card", _card)
    convert("practice_cards", ["user_id", "id"], "files_card", _card)


def _card(old: Fields) -> Fields:
    return old | {"question": _question(old["question"])}


def _question(old: Fields) -> Fields:
    if not (table := old.pop("equities", "")):
        return old
    if not (rows := [" ".join(row.split()) for row in _RANK.split(table)[1:]]):
        no_double, take, drop = map(float, _FIGURE.findall(table))
        cube = {"no_double": no_double, "take": take, "drop": drop, "beaver": "beaver" in table}
        return old | {"cube": cube}
    return old | (_moves(old, rows) if old.get("game") == "checkers" else _plays(old, rows))


def _plays(old: Fields, rows: list[str]) -> Fields:
    """Read rows with an equity, a difference from the first play's, or both in that order."""
    names = [_read(_PLAY, row)[1] for row in rows]
    ranking = list(map(old["choices"].index, names))
    best, *others = (list(map(float, _FIGURE.findall(row))) for row in rows)
    differences = (best[0] - each[0] if each[1:] else -each[0] for each in others)
    written = dict(zip(ranking, [0, *differences], strict=True))
    losses = old.get("losses") or [written[index] for index in range(len(rows))]
    # The equities are rounded. From the middle of what they imply, each rounds as it did.
    equities = [best, *(figures[:-1] for figures in others)]
    implied = [e + losses[i] for i, each in zip(ranking, equities, strict=True) for e in each]
    return {
        "ranking": ranking,
        "equity": (min(implied) + max(implied)) / 2 if implied else None,
        "losses": losses,
        "source": _RANKED_DEPTH.sub(lambda rank: f". {names[int(rank[1]) - 1]}: ", old["source"]),
    }


def _moves(old: Fields, rows: list[str]) -> Fields:
    results = {}
    for row in (_read(_MOVE, row) for row in rows):
        pieces, kings = _SIGNS[row["verb"]] * int(row["pieces"] or 0), int(row["kings"] or 0)
        outcome = [pieces, kings, _SIGNS[row["game"]]]
        results[old["choices"].index(row["move"])] = [outcome, not row["doubt"]]
    return {
        "ranking": list(results),
        "results": [results[index] for index in range(len(rows))],
        "source": _DEPTH.sub(r"I looked \1 half-moves ahead.", old["source"]),
    }


def _read(pattern: re.Pattern[str], row: str) -> re.Match[str]:
    if not (found := pattern.fullmatch(row)):
        raise ValueError(row)
    return found
