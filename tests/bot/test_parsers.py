"""Whatever a parser is given, the only outcome besides a result is our own error."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.parsers import PARSERS, try_parser


@pytest.mark.parametrize("name", PARSERS)
def test_the_samples_are_accepted(name):
    parse, samples = PARSERS[name]
    assert samples
    for sample in samples:
        parse(sample)


@pytest.mark.slow
@pytest.mark.parametrize("name", PARSERS)
@given(data=st.data())
def test_damaged_samples_raise_nothing_but_our_own_error(name, data):
    sample = data.draw(st.sampled_from(PARSERS[name][1]))
    start = data.draw(st.integers(0, len(sample)))
    end = start + data.draw(st.integers(0, 5))
    try_parser(name, sample[:start] + data.draw(st.text(sample + "²\0", max_size=5)) + sample[end:])
