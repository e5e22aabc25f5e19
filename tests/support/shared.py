"""Other people's data files, which live beside the checkout and are never copied into it."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"


def shared(relative):
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"needs the reference file ../shared/{relative}")
    return path
