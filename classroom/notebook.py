"""The code in a Jupyter or Colab notebook."""

import json
import re
from typing import Any

from games.errors import InputError, quote
from games.typed import unindented

_COMMAND = re.compile(
    r"""
    (?P<string> \"\"\" .*? \"\"\" | ''' .*? ''' )   # in which no line is one
    | ^ (?P<timer> %time \ + )                    # %time total = sum(dice)
    | ^ (?P<indent> [ ]* ) (?P<command>
        (?: (?: \w+ \ = \ )? ! (?!=)              # !ls or files = !ls
        | (?<! \  ) %%? [a-z_]{2,} (?= \s )       # %matplotlib inline, but not an indented %size
        | pip \ install \b | from \ __future__ | \? ) [^\n]*
        | [\w.]+ \?\?? $ )                        # len?
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_NOT_PYTHON = re.compile(r"\s*%%(?!time|capture|prun|(write)?file .*\.py\b)")  # such as %%bash


def is_notebook(text: str) -> bool:
    """By its content, since it may have been pasted or renamed."""
    return text.lstrip().startswith("{") and '"cell_type"' in text


def notebook_code(text: str) -> str:
    """Its code cells as one file. Raises `InputError` if it is damaged, or holds no Python."""
    try:
        notebook = json.loads(text)
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
        cells = [_source(cell) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        raise InputError("That notebook is damaged. Save it again as `.ipynb`.") from None
    if not str(language).lower().startswith("python"):
        raise InputError(f"That notebook is in {quote(language)}, and I can run only Python.")
    code = [cell for cell in cells if cell.strip() and not _NOT_PYTHON.match(cell)]
    if not code:
        raise InputError("That notebook has no code cells with anything in them.")
    return "\n\n".join(code) + "\n"


def without_commands(code: str) -> str:
    """Switch off the lines that are meant for the notebook, and are not Python."""

    def switched_off(found: re.Match[str]) -> str:
        if not found["command"]:
            return found["string"] or ""
        indent = found["indent"]
        return f"{indent}{'pass  ' if indent else ''}# {found['command']}"

    return _COMMAND.sub(switched_off, code)


def _source(cell: Any) -> str:
    return unindented("".join(cell["source"]).rstrip())
