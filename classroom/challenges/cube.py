"""A first class, with an exception."""

from classroom.brief import Brief
from classroom.exercises.exercise import Exercise, Suite

_TESTS = """\
import pytest
from solution import Cube

def test_a_new_cube_shows_1():
    assert Cube().value == 1

def test_nobody_owns_a_new_cube():
    assert Cube().owner is None

def test_a_double_doubles_the_value():
    cube = Cube()
    cube.double("white")
    assert cube.value == 2

@pytest.mark.parametrize("player, other", [("white", "red"), ("red", "white")])
def test_a_double_gives_the_cube_to_the_other_player(player, other):
    cube = Cube()
    cube.double(player)
    assert cube.owner == other

def test_the_owner_can_double_again():
    cube = Cube()
    for player in ("red", "white", "red"):
        cube.double(player)
    assert cube.value == 8
    assert cube.owner == "white"

def test_only_the_owner_can_double():
    cube = Cube()
    cube.double("white")
    with pytest.raises(ValueError):
        cube.double("white")
    assert cube.value == 2
    assert cube.owner == "red"

def test_two_cubes_are_separate():
    first, second = Cube(), Cube()
    first.double("red")
    assert second.value == 1
"""

PLACE = 6
CHALLENGE = Exercise(
    Brief(
        name="cube",
        shape="tests",
        summary="Write a class for backgammon's doubling cube.",
        statement="""\
Write a class `Cube` for backgammon's doubling cube, which shows what a game is worth.
- A new cube has the `value` 1, and its `owner` is `None`.
- `double(player)` doubles the value, and the other player becomes the owner. A player is \
`"white"` or `"red"`.
- Once the cube has an owner, only the owner may double. If the other player tries, \
`raise ValueError("not your cube")` and change nothing.
```python
cube = Cube()
cube.double("white")
cube.value  # 2
cube.owner  # "red"
```""",
        starter="""\
class Cube:
    def __init__(self):
        self.value = 1
        # Set the owner too.

    def double(self, player):
        pass
""",
    ),
    Suite(
        module="solution",
        files={"test_cube.py": _TESTS},
        visible_files=["test_cube.py"],
        visible=8,
        visible_names=[
            "test_a_new_cube_shows_1",
            "test_nobody_owns_a_new_cube",
            "test_a_double_doubles_the_value",
            "test_a_double_gives_the_cube_to_the_other_player[white-red]",
            "test_a_double_gives_the_cube_to_the_other_player[red-white]",
            "test_the_owner_can_double_again",
            "test_only_the_owner_can_double",
            "test_two_cubes_are_separate",
        ],
        plain_results=["owner", "value", "what it puts into a container"],
    ),
)
