"""The ladder. Each module here with a `CHALLENGE` is one rung, and `RUNG` is its place."""

import importlib
import pkgutil

from classroom.challenge import Challenge

_modules = [
    importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
]
LADDER: dict[str, Challenge] = {
    module.CHALLENGE.name: module.CHALLENGE
    for module in sorted(_modules, key=lambda module: module.RUNG)
}
