"""The ranking and the note in an analysis pasted from XG or gnubg, in any language."""

import re
from dataclasses import dataclass

from games.backgammon.analysis import CubeAnalysis
from games.backgammon.notation import read_play
from games.backgammon.position import Position
from games.backgammon.reading import read_position
from games.backgammon.rules import Play
from games.errors import InputError
from games.typed import tidy

_EQUITY = r"([+-]?\d[.,]\d{3,4})(?: *\( ?[+-]?\d[.,]\d{3,4}\))?"
_RANKED = re.compile(rf"(?i)(?<![\d.,])\d\d?\. ([^:]{{3,120}}?)\b[eé]q\w{{0,5}}\.?: *{_EQUITY}")
# Some translations of gnubg have a word of their own for equity.
_RANKED_ABROAD = re.compile(
    rf"(?<![\d.,])\d\d?\. ([^:]{{3,120}}?) [^\s:]{{1,20}}: *{_EQUITY}(?! ?%)"
)
_MOVE = re.compile(r"(?<![\w-])(?:bar|\d\d?)/[\w/*()]+", re.IGNORECASE)
_XG_CUBE = re.compile(rf": *{_EQUITY}" + 2 * rf"\s+[^:/]{{3,40}}/[^:]{{2,30}}: *{_EQUITY}")
_GNU_CUBE = re.compile(r"\s+".join(rf"{rank}\. (\D{{3,40}}?) ?{_EQUITY}" for rank in "123"))
# What follows the last ranked play: XG's chances, or gnubg's and its settings.
_FIGURES = re.compile(
    r"\A(?:\s*(?:[^\n:]{1,30}: *[\d.,]+ ?% \([^)\n]{1,40}\)|(?:\d[.,]\d{3,4}[ -]*){6}"
    r"|\d-ply cubeful[^\n\]]{0,40}\]))*"
)
# gnubg's export starts with its score line, which has one shape in every language.
_START = re.compile(
    r"XGID=|Move number \d|GNU Backgammon|Table GNU|The score \(after"
    r"|\b(?:\w{1,12} ){1,2}\([^)\n]{1,40}\)[^:\n]{0,9}: [^\n,]{1,32} \d+, [^\n,]{1,32} \d"
)
_FOOTER = re.compile(
    r"eXtreme Gammon Version: ?[\w.-]+(?:, \w+: \w+(?: XG2)?)?"
    r"|(?:Output generated|Tuloste luotu) [^)]{1,200}\)"
)


@dataclass(frozen=True)
class PastedPlay:
    play: Play
    equity: float
    depth: str


@dataclass(frozen=True)
class PastedAnalysis:
    position: Position
    plays: tuple[PastedPlay, ...]
    """In the pasted order, which is not always that of the equities."""
    cube: CubeAnalysis | None
    note: str


def holds_analysis(text: str) -> bool:
    """Errs towards yes, since the answer to a quiz is at stake."""
    return bool(
        re.search(
            r"(?<![\d,])[+\u2212-]?[0-3][.,]\d{3,6}(?!\d)|(?i:\b[eé]q\.?:)|\d ?% \(|MWC", text
        )
    )


def read_analysis(text: str) -> PastedAnalysis:
    position, text = read_position(text), tidy(text)
    plays: list[PastedPlay] = []
    cube, end = None, 0
    if position.dice:
        for found in list(_RANKED.finditer(text)) or _RANKED_ABROAD.finditer(text):
            if moves := _MOVE.findall(found[1]):
                depth = " ".join(found[1].partition(moves[0])[0].replace("Cubeful", "").split())
                depth = re.sub(r"^\D+ (?=\d-)", "", depth)  # "cubeful" in another language
                play = read_play(position, " ".join(moves))
                plays.append(PastedPlay(play, _number(found[2]), depth[:20]))
                end = found.end()
    elif xg := _XG_CUBE.search(text):
        no_double, take, drop = map(_number, xg.groups())
        cube, end = CubeAnalysis(no_double, take, drop, "beaver" in xg[0].lower()), xg.end()
    elif gnu := _GNU_CUBE.search(text):
        cube, end = _gnu_cube(gnu, text[gnu.end() :]), gnu.end()
    if len(plays) < 2 and cube is None:
        raise InputError(
            "I found the position, but no ranked plays or cube equities. Copy the whole analysis "
            "from XG or gnubg, with equities and not match winning chances."
        )
    start = _START.search(text)
    before = text[: start.start()] if start else ""
    after = _FOOTER.sub("", _FIGURES.sub("", text[end:]))
    return PastedAnalysis(
        position, tuple(plays), cube, f"{before.strip()}\n{after.strip()}".strip()
    )


def _gnu_cube(found: re.Match[str], rest: str) -> CubeAnalysis | None:
    """gnubg sorts the lines. No double is the one without a comma, and a pass is worth 1."""
    lines = [(found[index], _number(found[index + 1])) for index in (1, 3, 5)]
    plain = [equity for label, equity in lines if "," not in label]
    doubled = sorted((e for label, e in lines if "," in label), key=lambda e: abs(abs(e) - 1))
    if len(plain) != 1 or abs(doubled[0]) != 1:
        return None
    sign = doubled[0]  # at a take, it counts from the taker's side
    take, beaver = sign * doubled[1], "beaver" in found[0].lower()
    if not beaver and re.match(r"(?i)\s*[^:\n]{1,40}: [^,\n]{1,30}, beaver", rest):
        take, beaver = 2 * take, True  # only its verdict beavers: the figure is a plain take's
    return CubeAnalysis(sign * plain[0], take, 1, beaver)


def _number(text: str) -> float:
    return float(text.replace(",", "."))
