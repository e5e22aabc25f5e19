"""Turn a tile so that a given number is on top, and draw it."""

from classroom.challenge import Challenge, as_drawing
from renderers import render_tile

PLACE = 8
CHALLENGE = Challenge(
    name="tile",
    function="rotate_tile",
    parameters=["numbers", "north"],
    statement="""\
Turn a tile and draw it.
`numbers` lists the tile's four edge numbers clockwise, each from 1 to 99. `north` is 1, 2, 3 or \
4, and says which of them goes on top (1 is the first). The others follow clockwise: right, \
bottom, left.
Draw 3 rows of exactly 6 characters, with each number right-aligned in two columns:
```
··NN··
WW··EE
··SS··
```
Spaces count, at the end of a row too. Return one string with newlines between the rows (one more \
at the end is fine), or a list of the 3 rows.""",
    solve=render_tile,
    examples=[[[1, 5, 7, 9], 3], [[27, 8, 5, 46], 4]],
    edge_cases=[[[1, 2, 3, 4], north] for north in (1, 2, 3, 4)] + [[[10, 99, 9, 10], 2]],
    random_case=lambda rng: [
        [rng.randint(1, rng.choice([9, 99])) for _ in range(4)],
        rng.randint(1, 4),
    ],
    normalise=as_drawing,
    form="drawing",
)
