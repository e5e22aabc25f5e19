"""The sandbox's one entrance: a step and its arguments in, a value or a crash out."""

import gc
import json
from collections.abc import Callable
from typing import Any

from .unpatched import own_builtins

with own_builtins():
    from . import machine

    machine.import_libraries()  # first, since the modules below look through them

    from . import console, solution
    from .disk import DISK
    from .files import crash
    from .testing.runner import run_tests, warm_up

machine.seal()
warm_up()
gc.collect()
gc.freeze()  # so that no collection in a grade walks through all those modules

_STEPS: dict[str, Callable[..., Any]] = {
    "set up": solution.set_up,
    "load": solution.load,
    "call": solution.call,
    "describe": solution.describe,
    "run program": solution.run_program,
    "try out": solution.try_out,
    "serve": solution.serve,
    "run tests": run_tests,
}


class WitWorld:
    """The entry point, under the name that componentize-py looks for."""

    def handle(self, request: str) -> str:
        """Run one step. The request and the answer are JSON."""
        step, arguments, limits = json.loads(request)
        console.OUTPUT.limit, machine.SLEEP.limit, DISK.megabytes, DISK.most_files = limits
        console.ERRORS.limit = console.OUTPUT.limit
        machine.SLEEP.so_far = console.OUTPUT.so_far = console.ERRORS.so_far = 0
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
