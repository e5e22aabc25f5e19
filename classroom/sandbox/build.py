"""Builds the sandbox once, and keeps the compiled result in the user's cache folder."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import platformdirs
import wasmtime
from wasmtime.component import Component

_WORLD = Path(__file__).with_name("world.wit")
_GUEST = Path(__file__).parents[1] / "guest"
_PYTEST = ("pytest", "iniconfig", "packaging", "pluggy", "pygments")
STACK_BYTES = 2 * 2**20
"""The most that wasmtime allows. Python's own limit of 1,000 nested calls needs about this much."""
_DIGEST_BYTES = 32
_ABANDONED = 3600  # seconds after which a build's folder belongs to no running build


class SandboxError(Exception):
    """A failure to build the sandbox on this machine. The message is for the operator."""


@cache
def engine() -> wasmtime.Engine:
    """Give this process's one wasmtime engine, which can interrupt running code."""
    config = wasmtime.Config()
    config.epoch_interruption = True
    config.max_wasm_stack = STACK_BYTES
    return wasmtime.Engine(config)


def cache_file() -> Path:
    """Give the path of the compiled sandbox. Its name changes with all that goes into it."""
    parts = [*map(version, ("wasmtime", "componentize-py", *_PYTEST)), platform.machine()]
    sources = [path.read_bytes() for path in (_WORLD, *sorted(_GUEST.rglob("*.py")))]
    key = hashlib.sha256(repr([*parts, *sources]).encode())
    folder = platformdirs.user_cache_path("boardbot", appauthor=False)
    return folder / f"sandbox-{key.hexdigest()[:16]}.bin"


@cache
def component() -> Component:
    """Load the compiled sandbox. A missing or damaged file is built again, which takes a while.

    Raises `SandboxError` if that fails.
    """
    path = cache_file()
    with suppress(OSError, wasmtime.WasmtimeError):
        # wasmtime runs the file unchecked, and damaged code would fail students who are right.
        with path.open("rb", buffering=0) as file:
            digest, code = file.read(_DIGEST_BYTES), file.readall()
        if hashlib.sha256(code).digest() == digest:
            return Component.deserialize(engine(), code)
    try:
        return _build(path)
    except (OSError, wasmtime.WasmtimeError) as error:
        raise SandboxError(f"Could not build the sandbox in {path.parent}: {error}") from error


def _build(path: Path) -> Component:
    """Compile the sandbox. No folder exists meanwhile, since only a kill can interrupt that."""
    # The file is machine code, so nobody else may write beside it.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for left in path.parent.glob("tmp*"):  # by a power cut or a kill
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _ABANDONED:
                shutil.rmtree(left)
    built = Component(engine(), _guest(path.parent))
    code = built.serialize()
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        whole = Path(folder, path.name)
        whole.write_bytes(hashlib.sha256(code).digest() + code)
        whole.replace(path)
    return built


def _installed(package: str) -> Path:
    spec = find_spec(package)
    assert spec
    return Path(str(spec.origin)).parent


def _guest(parent: Path) -> bytes:
    """Build CPython with pytest and the guest package, as WebAssembly."""
    with tempfile.TemporaryDirectory(dir=parent) as name:
        folder, scratch = Path(name, "source"), Path(name, "scratch")
        scratch.mkdir()
        for package in (_GUEST, *map(_installed, ("_pytest", *_PYTEST))):
            for source in package.rglob("*.py"):
                copy = folder / source.relative_to(package.parent)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, copy)
        shutil.copy(_installed("pytest").with_name("py.py"), folder)  # a part of pytest
        tool = [sys.executable, "-P", "-c", "import componentize_py; componentize_py.script()"]
        task = ["-d", str(_WORLD), "-w", "sandbox", "componentize", "guest.main"]
        done = subprocess.run(
            [*tool, *task, "-o", "guest.wasm"],
            cwd=folder,
            env=os.environ | {"TMPDIR": str(scratch), "TMP": str(scratch), "RUST_BACKTRACE": "0"},
            capture_output=True,
            check=False,
        )
        if done.returncode:
            output = " ".join(done.stderr.decode(errors="replace").split())[-500:]
            raise SandboxError(f"componentize-py ended with status {done.returncode}: {output}")
        return (folder / "guest.wasm").read_bytes()
