"""The reading of a screenshot, as a job. Only the process that runs it loads numpy."""

import os

from bot.workers.job import Job
from screenshots.reading import Reading

_THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def read_screenshot(image: bytes) -> Reading:
    """Read the board in an image, on one core. Raises `InputError` if that cannot be done."""
    os.environ.update(dict.fromkeys(_THREAD_COUNTS, "1"))  # numpy looks at these as it loads
    from screenshots.reader import read

    return read(image)


READ_SCREENSHOT = Job(read_screenshot, seconds=30)
