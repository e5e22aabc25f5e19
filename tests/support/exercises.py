"""Exercises as folders and zips, for tests."""

import io
import textwrap
import zipfile

from classroom.exercises.archive import read_folder
from classroom.exercises.discovery import find_exercises
from classroom.exercises.trial import try_exercise
from games.errors import InputError
from tests.support.shared import ROOT

EXAMPLES = ROOT / "docs/examples"


def example(name, under=None):
    """The files of one in the docs, in a folder of its name or in `under`."""
    folder = f"{name}/" if under is None else under
    return {folder + path: content for path, content in read_folder(EXAMPLES / name).items()}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return content.getvalue()


def tried(files):
    """The one exercise that these texts make up, with a README, as `/class add` accepts it."""
    files = {"README.md": "Do it.", **files}
    (found,) = find_exercises({p: textwrap.dedent(t).encode() for p, t in files.items()}, "ours")
    if found.content is None:
        raise InputError(found.problem)
    return try_exercise(found.content)
