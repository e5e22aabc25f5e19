import pytest
from solution import Cup


def test_the_average_of_two_dice():
    cup = Cup()
    cup.add(2)
    cup.add(5)
    assert cup.average() == pytest.approx(3.5)


@pytest.mark.parametrize("face", [0, 7])
def test_a_face_that_no_die_has(face):
    with pytest.raises(ValueError, match="no such die"):
        Cup().add(face)


@pytest.mark.hidden  # students learn only how many of these pass
def test_two_cups_are_separate():
    first, second = Cup(), Cup()
    first.add(1)
    second.add(6)
    assert second.average() == 6
