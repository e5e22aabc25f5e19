"""Public courses' exercises, graded by real pytest and by us: python -m benchmarks.courses FOLDER

FOLDER holds clones of these repositories, under the names on the left:
  mooc-programming-25   marekzelinka/mooc-programming-25
  QuixBugs              jkoppel/QuixBugs
  PythonMorsels         dcragusa/PythonMorsels
  TheAlgorithms         TheAlgorithms/Python
  tiny_python_projects  kyclark/tiny_python_projects
  autograder_samples    gradescope/autograder_samples
  exercism              exercism/python
Real pytest runs their code on this machine, outside the sandbox. It needs Linux.
"""

import argparse
import os
import posixpath
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from benchmarks.course_folders import COURSES, write
from benchmarks.mutants import mutants
from benchmarks.report import report
from classroom import grader
from classroom.exercises.discovery import find_exercises
from classroom.exercises.trial import try_exercise
from classroom.guest import gradescope
from classroom.submission import read_submission
from games.errors import InputError

SECONDS = 20
MEMORY = 2**30  # a mutant may fill a list for ever


def passes_pytest(sample, source):
    with tempfile.TemporaryDirectory() as temporary:
        folder, library = Path(temporary, "course/exercise"), Path(temporary, "library")
        write(folder, sample.files | {sample.path: source})
        (folder / sample.path).chmod(0o755)
        stand_in = Path(gradescope.__file__).read_bytes()
        package = library / "gradescope_utils/autograder_utils"
        write(package, {"decorators.py": stand_in, "files.py": stand_in})
        environment = {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            "PYTHONPATH": str(library),
            "PYTHONUTF8": "1",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        with subprocess.Popen(
            [sys.executable, "-m", "pytest", "-x", "--capture=sys", *sample.arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as process:
            resource.prlimit(process.pid, resource.RLIMIT_AS, (MEMORY, MEMORY))
            try:
                return process.wait(SECONDS) == 0
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)  # with any script that a test started
                return False


def accepted(sample):
    """The exercise as `/class add` stores it. Raises `InputError` if it is refused."""
    files = {posixpath.normpath(f"exercise/{path}"): text for path, text in sample.files.items()}
    found = next((f for f in find_exercises(files, "course") if f.name == "exercise"), None)
    if not (found and found.content):
        raise InputError(found.problem if found else "It is not found.")
    return try_exercise(found.content)


def grade(exercise, source, seed=1):
    """The first failure, if any, and the processor time."""
    submission, started = read_submission(source, "mine.py"), time.process_time()
    failure = grader.grade(exercise.name, exercise.checks, submission, seed).failure
    return failure, time.process_time() - started


def compare(sample, exercise, count, tally, times):
    """Grade the solution and its mutants both ways, and print where the results differ."""
    sources = {title: text.encode() for title, text in mutants(exercise.solution, count).items()}
    for title, source in {"the solution": sample.solution, **sources}.items():
        passes = title not in sources or passes_pytest(sample, source)
        failure, seconds = grade(exercise, source)
        times.append(seconds)
        tally["mutants"] += title in sources
        tally["wrong"] += not passes
        if passes != bool(failure):
            continue
        varies = any(bool(grade(exercise, source, seed)[0]) != passes for seed in (2, 3, 4))
        if varies or passes_pytest(sample, source) != passes:
            tally["by chance"] += 1
            print(f"  {sample.name}, {title}: its result depends on chance")
        elif failure:
            tally["too strict"] += 1
            print(f"  {sample.name}, {title}: only we fail it: {failure.label} in {failure.test}")
        else:
            tally["too lenient"] += 1
            print(f"  {sample.name}, {title}: ONLY PYTEST FAILS IT")


def usable(course, options):
    samples = COURSES[course](options.folder / course, options.sample)
    return (s for s in samples if not s.uses_network and passes_pytest(s, s.solution))


def measure(options):
    tally, times = Counter(), []
    for course in options.course or COURSES:
        taken = total = 0
        for sample in usable(course, options):
            total += 1
            try:
                exercise = accepted(sample)
            except InputError as error:
                print(f"  {sample.name} is refused: {error}", flush=True)
                continue
            taken += 1
            compare(sample, exercise, options.mutants, tally, times)
        report(f"{course}, of {total}, accepted", taken)
        if course != "exercism":
            tally.update(taken=taken, total=total)
    if tally["total"]:
        share = 100 * tally["taken"] / tally["total"]
        report(f"of {tally['total']} outside Exercism, accepted", share, "%", at_least=80)
    report(f"of {tally['mutants']} mutants, pytest fails", tally["wrong"])
    report("pytest fails, and we give full marks", tally["too lenient"], under=1)
    report("pytest passes, and we do not", tally["too strict"])
    report("they differ, but not on every run", tally["by chance"])
    if times:
        report("processor time of a grade, median", median(times), "s", under=0.4)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--course", action="append", choices=COURSES, help="only this one")
    parser.add_argument("--sample", type=int, default=40, help="of the MOOC and TheAlgorithms")
    parser.add_argument("--mutants", type=int, default=4, help="for each exercise")
    parser.add_argument("--write", type=Path, help="only write the exercises to this folder")
    options = parser.parse_args()
    for course in options.course or COURSES:
        if not (options.folder / course).is_dir():
            parser.error(f"{options.folder / course} is missing")
    if not options.write:
        measure(options)
        return
    for course in options.course or COURSES:
        samples = list(usable(course, options))
        for sample in samples:
            write(options.write / course / sample.name, sample.files)
        report(f"{course}, written", len(samples))


if __name__ == "__main__":
    main()
