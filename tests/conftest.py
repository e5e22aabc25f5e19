import pytest
from hypothesis import settings

from classroom.grading import prepare

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def sandbox():
    """Builds the sandbox into the user's cache folder, the first time only."""
    prepare()
