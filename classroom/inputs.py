"""A student's cases for another language: plain JSON, or a program that writes the answers."""

import json
import re
from collections.abc import Sequence
from itertools import chain, islice
from typing import Any, Literal

from classroom.answers import as_json
from classroom.challenge import Case, Challenge

Language = Literal["matlab", "javascript"]

_MATLAB = """\
% Your cases for {name}. Write {function} below, then run this file in MATLAB or Octave 7+.
% It writes {answers}. Submit that with /challenge submit.
% Lists of numbers arrive as row vectors or matrices, other lists as cell arrays, dictionaries as
% containers.Map, and None as []. The statement counts places from 0, and MATLAB from 1.

function {runner}()
  cases = all_cases();
  answers = cell(1, numel(cases));
  for k = 1:numel(cases)
    answers{{k}} = {function}(cases{{k}}{{:}});
  end
  file = fopen('{answers}', 'w', 'n', 'UTF-8');
  fprintf(file, '{{"answers": %s}}', jsonencode(answers));
  fclose(file);
  fprintf('Wrote %d answers to {answers}\\n', numel(answers));
end

% Delete this function if you keep yours in {function}.m.
function answer = {function}({parameters})
  answer = [];  % Calculate the answer here.
end

function cases = all_cases()
  cases = {{
{cases}
  }};
end
"""
_JAVASCRIPT = """\
// Your cases for {name}. Write {function} below, then run: node {runner}.js
// It writes {answers}. Submit that with /challenge submit.

function {function}({parameters}) {{
  return null; // Calculate the answer here.
}}

const ALL_CASES = [
{cases}
];

import("node:fs").then((fs) => {{
  const answers = ALL_CASES.map((given) => {function}(...given));
  const plain = (_, value) =>
    value instanceof Set ? [...value] : value instanceof Map ? Object.fromEntries(value) : value;
  fs.writeFileSync("{answers}", JSON.stringify({{ answers }}, plain));
  console.log(`Wrote ${{answers.length}} answers to {answers}`);
}});
"""
_TAKEN = """answer answers case cases catch const default delete do end enum export extends file
function given let new null otherwise switch this throw true false typeof until var void"""
"""Python allows these names, which one of the two languages or its program has a use for."""


def inputs_name(name: str, language: Language | None) -> str:
    """Name the inputs file. MATLAB runs only a file whose name could be a function's."""
    if language is None:
        return f"{name}-inputs.json"
    return f"run_{name.replace('-', '_')}.{'m' if language == 'matlab' else 'js'}"


def write_inputs(challenge: Challenge, cases: Sequence[Case], language: Language | None) -> str:
    """Write the text of the inputs file."""
    rows = [as_json(case.arguments) for case in cases]
    if language is None:
        named = (json.dumps(dict(zip(challenge.parameters, row, strict=True))) for row in rows)
        return f'{{"challenge": "{challenge.name}", "cases": [\n' + ",\n".join(named) + "\n]}\n"
    if language == "matlab":
        columns = [_matlab(column) for column in zip(*rows, strict=True)]
        lines = [f"    {{{', '.join(c[index] for c in columns)}}}" for index in range(len(rows))]
    else:
        lines = [f"  {json.dumps(row)}," for row in rows]
    return (_MATLAB if language == "matlab" else _JAVASCRIPT).format(
        name=challenge.name,
        runner=inputs_name(challenge.name, language).partition(".")[0],
        answers=f"{challenge.name}-answers.json",
        function=_free(challenge.function),
        parameters=", ".join(map(_free, challenge.parameters)),
        cases="\n".join(lines),
    )


def _free(name: str) -> str:
    return f"{name}_" if name in _TAKEN.split() else name


def _matlab(values: Sequence[Any]) -> list[str]:
    """Write one argument for all cases together, so that it is a matrix in all or in none."""
    lists = [value for value in values if isinstance(value, list)]
    items = list(chain(*lists))
    if all(map(_is_number, items)):
        written = [f"[{', '.join(map(_matlab_value, value))}]" for value in lists]
    elif all(map(_is_matrix, lists)):
        written = [f"[{'; '.join(', '.join(map(_matlab_value, r)) for r in v)}]" for v in lists]
    else:
        inner = iter(_matlab(items))
        written = [f"{{{', '.join(islice(inner, len(value)))}}}" for value in lists]
    ready = iter(written)
    return [next(ready) if isinstance(value, list) else _matlab_value(value) for value in values]


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float)


def _is_matrix(rows: list[Any]) -> bool:
    return all(
        isinstance(row, list) and row and len(row) == len(rows[0]) and all(map(_is_number, row))
        for row in rows
    )


def _matlab_value(value: Any) -> str:
    if isinstance(value, str):
        quoted = "'" + value.replace("'", "''") + "'"
        joined = re.sub(r"[\0-\x1f]", lambda control: f"', char({ord(control[0])}), '", quoted)
        return quoted if joined == quoted else f"[{joined}]"
    if isinstance(value, dict):
        keys, items = ", ".join(map(_matlab_value, value)), ", ".join(_matlab([*value.values()]))
        arguments = f"{{{keys}}}, {{{items}}}, 'UniformValues', false" if value else ""
        return f"containers.Map({arguments})"
    return "[]" if value is None else json.dumps(value).replace("Infinity", "Inf")
