"""`boardbot demo` as a process: what it opens, reads and leaves behind."""

import os
import socket

import aiohttp
import psutil
import pytest
from yarl import URL

from tests.support.demo import running_demo, start_demo
from tests.support.process import default_settings, until

pytestmark = pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C as a signal")


@pytest.mark.usefixtures("sandbox")
async def test_it_keeps_to_this_machine_and_leaves_nothing(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN a line that stops any command that reads it\n")
    (temporary := tmp_path / "temporary").mkdir()
    (browser := tmp_path / "browser").write_text('#!/bin/sh\necho "$1" > opened.txt\n')
    browser.chmod(0o700)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = default_settings(tmp_path / "home") | {
        "DATABASE_URL": f"sqlite:///{tmp_path / 'real.db'}",
        "TMPDIR": str(temporary),
        "BROWSER": str(browser),
    }
    async with running_demo(tmp_path, "--port", str(port), **settings) as demo:
        assert demo.url.startswith(f"http://127.0.0.1:{port}/#")
        assert "discord.com" not in demo.printed
        opened = tmp_path / "opened.txt"
        await until(lambda: opened.exists() and opened.read_text().strip() == demo.url)
        sockets = psutil.Process(demo.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        assert list(temporary.glob("*/demo.db"))
        await check_strangers_are_refused(URL(demo.url))
    assert list(temporary.iterdir()) == []
    left = {path.name for path in tmp_path.iterdir()}
    assert left == {".env", "temporary", "browser", "opened.txt"}


async def check_strangers_are_refused(url):
    async def status(**headers):
        async with session.post(url.with_path("/api/pages"), json={}, headers=headers) as answer:
            return answer.status

    secret = {"X-Simcord-Capability": url.fragment}
    async with aiohttp.ClientSession() as session:
        assert await status(**secret, Origin=str(url.origin())) in (200, 201)
        assert await status() == 401
        assert await status(**secret, Origin=f"http://other.example:{url.port}") == 401
        assert await status(**secret, Host=f"other.example:{url.port}") == 401


@pytest.mark.slow
async def test_a_port_that_is_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        process = await start_demo(tmp_path, "--no-browser", "--port", str(port))
        printed, _ = await process.communicate()
    assert process.returncode == 1
    assert printed.decode() == f"Port {port} is in use. Choose another, or leave --port out.\n"


@pytest.mark.parametrize("port", ["80", "65536", "-1", "web"])
def test_a_port_that_cannot_be_used(terminal, port):
    status, _, errors = terminal("demo", "--port", port)
    assert status == 2
    assert errors.startswith("--port")


def test_without_the_extra_it_names_the_install(terminal, monkeypatch):
    monkeypatch.setattr("bot.terminal.main.find_spec", lambda _: None)
    status, _, errors = terminal("demo")
    assert status == 1
    assert 'pip install ".[demo]"' in errors
