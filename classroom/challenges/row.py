"""Build a string in a loop: half of `checkerboard`."""

from classroom.challenge import Challenge


def _row(size: int, first: str) -> str:
    colours = "rb" if first == "r" else "br"
    return "".join(f"[{colours[square % 2]}]" for square in range(size))


PLACE = 5
CHALLENGE = Challenge(
    name="row",
    function="draw_row",
    parameters=["size", "first"],
    statement="""\
Draw one row of a checkerboard.
Return a string of `size` squares. A square is `[r]` or `[b]`, and they alternate. `first` is \
`"r"` or `"b"`, the colour on the left. If `size` is 0, return `""`.
`for square in range(size):` counts from 0, `square % 2` is 0 for every second square, and `+` \
joins two strings.""",
    solve=_row,
    examples=[[3, "r"], [4, "b"]],
    edge_cases=[[0, "r"], [1, "r"], [1, "b"], [2, "b"]],
    random_case=lambda rng: [rng.randint(5, 40), rng.choice("rb")],
)
