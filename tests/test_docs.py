"""The manual's examples run, and its links lead somewhere."""

import ast
import re

import pytest

from tests.support.shared import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_library_examples_run():
    drawing, reading = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text("utf-8"), re.DOTALL
    )
    names = {}
    exec(drawing, names)
    exec(reading, names)
    assert names["png"].startswith(b"\x89PNG")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_a_public_function_names_the_errors_that_it_raises():
    silent = []
    for package in ("bot", "classroom", "games", "renderers", "screenshots"):
        for path in (ROOT / package).rglob("*.py"):
            for function in public_functions(ast.parse(path.read_text("utf-8"))):
                raised = {
                    node.exc.func.id
                    for node in ast.walk(function)
                    if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call)
                }
                docstring = ast.get_docstring(function)  # ruff reports a missing one
                if docstring and any(name not in docstring for name in raised):
                    silent.append(f"{path.relative_to(ROOT)}: {function.name}")
    assert silent == []


def public_functions(parent):
    for node in parent.body:
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            yield from public_functions(node)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name[0] != "_":
            yield node
