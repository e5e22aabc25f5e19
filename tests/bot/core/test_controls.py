from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.controls import Control, split_id
from bot.core.errors import RefusalError


class Page(Control):
    NAME = "test.page"
    key: str
    side: Literal["left", "right"]
    number: int
    added_later: int | None = None
    added_last: Literal["top"] | None = None


keys = st.text("0123456789abcdef:,-?=")


@given(keys, st.sampled_from(["left", "right"]), st.integers(), st.none() | st.integers())
def test_a_control_reads_back_from_its_id(key, side, number, added_later):
    control = Page(key, side, number, added_later)
    name, arguments = split_id(control.id)
    assert (name, Page.read(arguments)) == ("test.page", control)


def test_the_id_is_the_name_and_the_fields_in_their_order():
    assert Page(number=0, side="left", key="007").id == "test.page|007|left|0"


@pytest.mark.parametrize(
    "arguments", ["a|left", "a|left|1|2|end", "a|left|1|2|top|3", "a|left|one", "a|up|1"]
)
def test_an_id_that_does_not_fit_is_refused(arguments):
    with pytest.raises(RefusalError, match="do not know this button"):
        Page.read(arguments.split("|"))


@pytest.mark.parametrize("control", [Page("a|b", "left", 1), Page("a", "left", 1, None, "top")])
def test_no_id_is_written_that_would_read_back_as_another_control(control):
    with pytest.raises(ValueError, match="would not read back"):
        _ = control.id


def test_a_field_of_another_type_is_refused_where_it_is_defined():
    with pytest.raises(TypeError, match="flipped"):

        class Flip(Control):
            flipped: bool
