"""Draw a backgammon board in the classic layout, from its 28 numbers."""

from typing import Any

from classroom import boards
from classroom.challenge import Challenge, as_drawing
from renderers import render_backgammon


def _with_bare_titles(answer: Any) -> Any:
    drawing = as_drawing(answer)
    if not isinstance(drawing, str):
        return drawing
    rows = drawing.split("\n")
    rows[0], rows[-1] = rows[0].strip(" "), rows[-1].strip(" ")
    return "\n".join(rows)


PLACE = 11
CHALLENGE = Challenge(
    name="backgammon",
    function="draw_board",
    parameters=["board"],
    statement=f"""\
Draw a backgammon board.
{boards.EXPLAINED}
The drawing has 17 rows: a title, 15 rows of 45 characters, and another title, exactly as in the \
example.
- White is `O` and Red is `X`. Each point, bar (`BB`) and home (`HH`, borne off) is two columns \
wide and six rows deep. It fills from the outer edge, with the checker in its right column.
- Up to six checkers are all drawn. If there are more, draw five, and put the total in the sixth \
row, right-aligned and without a sign.
- Red's bar and home are in the top half, White's in the bottom half. On the bar a mark covers \
only the columns it needs: `BX`, `B7`, `12`.
Spaces count, except before and after the titles. Return one string with newlines between the rows \
(one more at the end is fine), or a list of the 17 rows.""",
    solve=render_backgammon,
    examples=[[boards.vector("white: bar 13(7) 6(3) 1 red: bar(2) 5")]],
    edge_cases=[[board] for board in (boards.EMPTY, boards.START, *boards.EDGE_CASES)],
    random_case=lambda rng: [boards.random_board(rng)],
    normalise=_with_bare_titles,
    form="drawing with titles",
)
