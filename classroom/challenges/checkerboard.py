"""Draw a checkerboard of any size in `[r]` and `[b]`."""

from classroom.challenge import Challenge
from renderers import render_checkerboard

PLACE = 7
CHALLENGE = Challenge(
    name="checkerboard",
    function="checkerboard",
    parameters=["size"],
    statement="""\
Draw a checkerboard.
Return one string of `size` rows, each of `size` squares. A square is `[r]` or `[b]`. The top left \
one is `[r]`, and the two alternate along every row and down every column. There are no spaces. \
Every row ends with a newline (`\\n`), the last row too. If `size` is 0 or less, return `""`.""",
    solve=render_checkerboard,
    examples=[[2], [3]],
    edge_cases=[[0], [1], [-1], [-4], [4], [8]],
    random_case=lambda rng: [rng.randint(5, 60)],
)
