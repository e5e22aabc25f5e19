"""The built-ins as they are before any test patches them, for the code that carries the patch.

A module that imports `__builtins__` from here uses these.
"""

import builtins

__builtins__ = dict(vars(builtins))  # type: ignore[assignment]
