"""Jobs for the pool's tests. They are here since a worker cannot import a test module."""

import threading
import time


def count_to(report, total, pause=0):
    for done in range(total):
        report(done, total)
        time.sleep(pause)
    return total


def start_endless_thread():
    threading.Thread(target=threading.Event().wait).start()
