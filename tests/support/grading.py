"""Short ways to grade a function."""

from classroom.grader import grade
from classroom.submission import Submission
from tests.support.shared import ROOT

OWN = (ROOT / "docs/examples/mine.py").read_text()


def graded(source, name="checkerboard", seed=1):
    return grade(name, None, Submission("python", source), seed)


def body(*lines):
    return "def checkerboard(size):\n" + "".join(f"    {line}\n" for line in lines)
