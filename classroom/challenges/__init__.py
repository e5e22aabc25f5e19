"""The built-in challenges. Each module here has a `CHALLENGE`, and its `PLACE` in the list."""

import importlib
import pkgutil

from classroom.challenge import Challenge

_modules = [
    importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
]
BUILT_IN: dict[str, Challenge] = {
    module.CHALLENGE.name: module.CHALLENGE
    for module in sorted(_modules, key=lambda module: module.PLACE)
}
