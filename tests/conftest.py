import gc
import os

import pytest
from filelock import FileLock
from hypothesis import settings

from classroom.sandbox import prepare

# Containers often set this, and each of the tests' many processes would compile the bot anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 1  # since some tests wait


def pytest_collection_modifyitems(items):
    # Then one of pytest's workers builds the sandbox, and the others do not wait for it.
    items.sort(key=lambda item: "sandbox" in item.fixturenames)


def pytest_collection_finish():
    # Or collecting garbage takes a tenth of the time.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def sandbox(tmp_path_factory):
    """Builds the sandbox into the user's cache folder, once for all of pytest's workers."""
    with FileLock(tmp_path_factory.getbasetemp().parent / "sandbox.lock"):
        prepare()
