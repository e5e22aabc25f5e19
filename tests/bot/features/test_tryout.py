"""Try it, Download, and the list of tests in a student's feedback."""

import pytest

from bot.features.course.feedback import feedback
from classroom import limits
from classroom.challenges import BUILT_IN
from classroom.results import Failure, Grade, Verdict

pytestmark = pytest.mark.usefixtures("sandbox")


def test_the_longest_feedback_fits_a_screen_and_its_file_has_all():
    verdicts = [Verdict(f"test_{n}", n % 2 == 0) for n in range(limits.TESTS)]
    failure = Failure("wrong answer", test="test_1", explanation="E  ```\n" * 200 + "the end")
    reply = feedback(BUILT_IN["cube"].brief, Grade(250, 500, failure, verdicts=verdicts))
    assert reply.text.count("\n") < 30
    assert (reply.text.count("❌"), reply.text.count("```")) == (3, 2)
    whole = reply.files[0].content.decode()
    assert (whole.count("✅"), whole.count("❌"), "the end" in whole) == (250, 250, True)
