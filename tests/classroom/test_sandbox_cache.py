"""The compiled sandbox is machine code on a disk, and its build can be broken off."""

import os

import pytest

from classroom.sandbox import build

pytestmark = pytest.mark.usefixtures("sandbox")

# The smallest component there is, so that a rebuild takes no time.
EMPTY = b"\0asm\x0d\0\x01\0"


@pytest.mark.parametrize(
    "damage",
    [
        lambda good: good[: 10**7] + bytes(10**6) + good[10**7 + 10**6 :],
        lambda good: good[: len(good) // 2],
        lambda good: b"",
    ],
)
def test_a_damaged_cache_is_rebuilt_once(tmp_path, monkeypatch, damage):
    (copy := tmp_path / "sandbox.bin").write_bytes(damage(build.cache_file().read_bytes()))
    (abandoned := tmp_path / "tmpold").mkdir()
    os.utime(abandoned, (0, 0))
    builds = []
    monkeypatch.setattr(build, "cache_file", lambda: copy)
    monkeypatch.setattr(build, "_guest", lambda folder: builds.append(folder) or EMPTY)
    for _ in range(2):
        build.component.__wrapped__()
    assert (builds, list(tmp_path.iterdir())) == ([tmp_path], [copy])
