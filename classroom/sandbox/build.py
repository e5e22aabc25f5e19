"""Builds the sandbox once, and keeps the compiled result in the user's cache folder."""

import hashlib
import platform
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs
import wasmtime
from wasmtime.component import Component

_SOURCES = [Path(__file__).with_name(name) for name in ("guest.py", "world.wit")]


class SandboxError(Exception):
    """The sandbox cannot be built on this machine. The message is for the operator."""


@cache
def engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.epoch_interruption = True
    return wasmtime.Engine(config)


def cache_file() -> Path:
    parts = [version("wasmtime"), version("componentize-py"), platform.machine()]
    key = hashlib.sha256(repr([*parts, *(path.read_bytes() for path in _SOURCES)]).encode())
    folder = platformdirs.user_cache_path("boardbot", appauthor=False)
    return folder / f"sandbox-{key.hexdigest()[:16]}.bin"


@cache
def component() -> Component:
    """The compiled sandbox. A missing or unusable file is built anew, which takes a while."""
    path = cache_file()
    try:
        return Component.deserialize_file(engine(), str(path))
    except wasmtime.WasmtimeError:
        pass
    try:
        _build(path)
        return Component.deserialize_file(engine(), str(path))
    except (OSError, wasmtime.WasmtimeError) as error:
        raise SandboxError(f"Could not build the sandbox in {path.parent}: {error}") from error


def _build(path: Path) -> None:
    # The file is machine code that is loaded unchecked, so nobody else may write beside it.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as name:
        folder = Path(name)
        for source in _SOURCES:
            shutil.copyfile(source, folder / source.name)
        tool = [sys.executable, "-P", "-c", "import componentize_py; componentize_py.script()"]
        task = ["-d", "world.wit", "-w", "sandbox", "componentize", "--stub-wasi", "guest"]
        done = subprocess.run(
            [*tool, *task, "-o", "guest.wasm"], cwd=folder, capture_output=True, check=False
        )
        if done.returncode:
            raise SandboxError(f"componentize-py failed: {done.stderr.decode(errors='replace')}")
        compiled = folder / "guest.bin"
        compiled.write_bytes(Component.from_file(engine(), str(folder / "guest.wasm")).serialize())
        compiled.replace(path)
