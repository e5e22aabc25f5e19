"""The ranking and the note in an analysis pasted from XG, gnubg or BGBlitz, in any language."""

import re
from dataclasses import dataclass, replace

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
    rf"(?<![\d.,])\d\d?\. ([^:]{{3,120}}?) (?!MWC)[^\s:]{{1,20}}: *{_EQUITY}(?! ?%)"
)
_MOVE = re.compile(r"(?<![\w-])(?:bar|\d\d?)/[\w/*()]+", re.IGNORECASE)
_BGBLITZ_PLAY = re.compile(
    rf"""                                    # 2.   0.371 mwp /  -0.010  (-0.170)  24/23, 13/10
    (?<![\d.,]) \d\d?\. \s+ (?: \d[.,]\d{{3,4}} \s+ \w{{1,9}} \s+ / \s* )?
    (?-x:{_EQUITY}) \s+ (?P<moves> (?: (?-x:{_MOVE.pattern}) [,\ ]* ){{1,4}} )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# In a match, a row has the chance to win the match first: `No Double : 0.380 ( 0.000) 0.110 (…)`.
_BGBLITZ_ROW = rf"([^:\d\n]{{3,40}}): *(?:\d[.,]\d{{3,4}} *\([ +\d.,-]{{5,9}}\) *)?{_EQUITY}(?<=\))"
_BGBLITZ_CUBE = re.compile(r"EMG\s+" + r"\s+".join([_BGBLITZ_ROW] * 3))
_XG_CUBE = re.compile(rf": *{_EQUITY}" + 2 * rf"\s+[^:/]{{3,40}}/[^:]{{2,30}}: *{_EQUITY}")
_GNU_CUBE = re.compile(r"\s+".join(rf"{rank}\. (\D{{3,40}}?) ?{_EQUITY}" for rank in "123"))
# What follows the last ranked play: XG's chances, or gnubg's and its settings.
_FIGURES = re.compile(
    r"\A(?:\s*(?:[^\n:]{1,30}: *[\d.,]+ ?% \([^)\n]{1,40}\)|(?:\d[.,]\d{3,4}[ -]*){6}"
    r"|\d-ply cubeful[^\n\]]{0,40}\]))*"
)
# gnubg's export starts with its score line, which has one shape in every language.
_START = re.compile(
    r"XGID=|Move number \d|GNU Backgammon|Table GNU|\+13-14-|\+12-11-|The score \(after"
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
    cube = None
    if position.dice:
        plays, end = _plays(position, text)
    else:
        cube, end = _cube(text)
    if len(plays) < 2 and cube is None:
        raise InputError(
            "I found the position, but no ranked plays or cube equities. Copy the whole analysis "
            "from XG, gnubg or BGBlitz, with equities and not match winning chances."
        )
    start = _START.search(text)
    before = text[: start.start()] if start else ""
    after = _FOOTER.sub("", _FIGURES.sub("", text[end:]))
    return PastedAnalysis(
        position, tuple(plays), cube, f"{before.strip()}\n{after.strip()}".strip()
    )


def _plays(position: Position, text: str) -> tuple[list[PastedPlay], int]:
    """The ranked plays, and where in the text they end."""
    plays, end = [], 0
    for found in list(_RANKED.finditer(text)) or _RANKED_ABROAD.finditer(text):
        if moves := _MOVE.findall(found[1]):
            depth = " ".join(found[1].partition(moves[0])[0].replace("Cubeful", "").split())
            depth = re.sub(r"^\D+ (?=\d-)", "", depth)  # "cubeful" in another language
            play = read_play(position, " ".join(moves))
            plays.append(PastedPlay(play, _number(found[2]), depth[:20]))
            end = found.end()
    if not plays:
        for found in _BGBLITZ_PLAY.finditer(text):
            plays.append(PastedPlay(read_play(position, found["moves"]), _number(found[1]), ""))
            end = found.end()
    return plays, end


def _cube(text: str) -> tuple[CubeAnalysis | None, int]:
    """The equities, and where they end. If a pass is not worth 1, the figures are no equities."""
    if blitz := _BGBLITZ_CUBE.search(text):
        return _sorted_cube(blitz, "/"), blitz.end()
    if xg := _XG_CUBE.search(text):
        no_double, take, drop = map(_number, xg.groups())
        cube = CubeAnalysis(no_double, take, drop, "beaver" in xg[0].lower())
        return cube if drop == 1 else None, xg.end()
    if gnu := _GNU_CUBE.search(text):
        return _gnu_cube(gnu, text[gnu.end() :]), gnu.end()
    return None, 0


def _gnu_cube(found: re.Match[str], rest: str) -> CubeAnalysis | None:
    cube = _sorted_cube(found, ",")
    if cube and not cube.beaver and re.match(r"(?i)\s*[^:\n]{1,40}: [^,\n]{1,30}, beaver", rest):
        # Only its verdict beavers: the figure is a plain take's.
        return replace(cube, take=2 * cube.take, beaver=True)
    return cube


def _sorted_cube(found: re.Match[str], separator: str) -> CubeAnalysis | None:
    """Three rows in any order. No double is the one with no `separator` in its label."""
    rows = [(found[index], _number(found[index + 1])) for index in (1, 3, 5)]
    plain = [equity for label, equity in rows if separator not in label]
    doubled = sorted((e for label, e in rows if separator in label), key=lambda e: abs(abs(e) - 1))
    if len(plain) != 1 or abs(doubled[0]) != 1:
        return None
    sign = doubled[0]  # at a take, it counts from the taker's side
    return CubeAnalysis(sign * plain[0], sign * doubled[1], 1, "beaver" in found[0].lower())


def _number(text: str) -> float:
    return float(text.replace(",", "."))
