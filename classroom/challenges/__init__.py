"""The built-in challenges. Each module here has a `CHALLENGE`, and its `PLACE` in the list."""

import importlib
import pkgutil

from classroom.challenge import Challenge
from classroom.exercises.exercise import Exercise

_modules = [
    importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
]
BUILT_IN: dict[str, Challenge | Exercise] = {
    module.CHALLENGE.name: module.CHALLENGE
    for module in sorted(_modules, key=lambda module: module.PLACE)
}
SCORED = {name for name, each in BUILT_IN.items() if isinstance(each, Challenge) and each.cost}
"""The challenges whose answers have a cost."""
PYTHON_ONLY = {
    name for name, each in BUILT_IN.items() if isinstance(each, Challenge) and each.move_seconds
}
"""The function challenges that take no answers, since their code is to play."""
