import json

import pytest

from bot.core.errors import RefusalError
from bot.storage.json_format import JsonFormat

THIRD = JsonFormat(upgrades=(lambda old: {"pips": old[0]}, lambda old: old | {"cube": 1}))


@pytest.mark.parametrize(
    "stored", ["[167]", '{"format": 2, "pips": 167}', '{"format": 3, "pips": 167, "cube": 1}']
)
def test_every_earlier_format_reads_as_the_present_one(stored):
    assert THIRD.read(stored) == {"pips": 167, "cube": 1}


def test_what_is_written_has_its_number():
    assert json.loads(THIRD.write({"pips": 1})) == {"format": 3, "pips": 1}


def test_a_later_format_is_refused_and_not_misread():
    with pytest.raises(RefusalError, match="newer release"):
        THIRD.read('{"format": 4, "pips": 167}')
