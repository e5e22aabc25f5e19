"""Passes the warnings and the log of a student's code to the tests, which may be watching them."""

import logging
import warnings
from collections.abc import Callable
from typing import Any


def report_to(warn: Callable[..., None], log: Callable[..., None] | None) -> None:
    """Start on the student's side, with handles of the two functions below."""
    warnings.resetwarnings()
    warnings.simplefilter("always")  # the tests' filters decide
    vars(warnings)["showwarning"] = lambda message, _, path, line, *__: warn(message, path, line)
    call_handlers = logging.Logger.callHandlers

    def call_both(logger: logging.Logger, record: logging.LogRecord) -> None:
        call_handlers(logger, record)
        assert log
        log(logger.name, vars(record) | {"msg": record.getMessage(), "args": ()})

    if log:
        logging.root.addHandler(logging.NullHandler())  # as under pytest, it prints nothing
        logging.Logger.callHandlers = call_both  # type: ignore[method-assign,assignment]


def warn_here(message: Warning, path: str, line: int) -> None:
    """Issue a student's warning. Raises it if a test has made warnings into errors."""
    module = path.removesuffix(".py").rpartition("/")[2]
    warnings.warn_explicit(message, type(message), path, line, module)


def log_here(name: str, fields: dict[str, Any]) -> None:
    """Give a student's log record to the tests' handlers."""
    logging.getLogger(name).callHandlers(logging.makeLogRecord(fields))
