"""A job for the pool's tests. It is here since a worker cannot import a test module."""

import time


def count_to(report, total, pause=0):
    for done in range(total):
        report(done, total)
        time.sleep(pause)
    return total
