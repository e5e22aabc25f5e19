"""The sandbox's one entrance: a step and its arguments in, a value or a crash out."""

import json
from collections.abc import Callable
from typing import Any

from . import console, solution
from .files import crash
from .testing.runner import run_tests

_STEPS: dict[str, Callable[..., Any]] = {
    "set up": solution.set_up,
    "load": solution.load,
    "call": solution.call,
    "describe": solution.describe,
    "run program": solution.run_program,
    "serve": solution.serve,
    "run tests": run_tests,
}


class WitWorld:
    """The entry point, under the name that componentize-py looks for."""

    def handle(self, request: str) -> str:
        """Run one step. The request and the answer are JSON."""
        step, arguments, output_limit = json.loads(request)
        console.OUTPUT.limit = console.ERRORS.limit = output_limit
        console.connect()
        try:
            answer = {"value": _STEPS[step](*arguments), "printed": console.take_printed()}
            return json.dumps(answer, separators=(",", ":"))
        except MemoryError:
            for module in solution.LOADED:
                vars(module).clear()  # makes room for the answer
            return '{"error": {"kind": "MemoryError", "text": "MemoryError", "frames": []}}'
        except BaseException as error:  # noqa: BLE001 - sys.exit() must end here too
            return json.dumps({"error": crash(error), "printed": console.take_printed()})
