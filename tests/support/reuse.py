"""What one test leaves for the next, because making it anew takes longer than most tests do."""

import os
import pickle
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from hashlib import sha256
from types import SimpleNamespace
from weakref import WeakSet

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import Engine
from sqlalchemy.util import immutabledict

from bot.chat.services import Services
from bot.workers.child import Done
from bot.workers.pool import Pool
from bot.workers.sandbox import Sandbox
from tests.support.shared import ROOT
from tests.support.stored import KEY

_SEARCHES = ("games.backgammon.engine.", "games.checkers.engine.")
_idle_workers = defaultdict(list)  # by the pool's place in `Services.pools`
_sharing_pools = WeakSet()


@asynccontextmanager
async def open_services(database_address, clock):
    """Open services that take over the workers and searches of earlier tests, and pass theirs on.

    A test that needs a new worker, for example with another environment, makes its own `Pool`.
    """
    async with Services(database_address, KEY, clock) as services:
        await services.database.open()
        _sharing_pools.update(services.pools)
        for place, pool in enumerate(services.pools):
            pool._idle = _idle_workers.pop(place, [])
        try:
            yield services
        finally:
            for place, pool in enumerate(services.pools):
                _idle_workers[place] += pool._idle
                pool._idle = []


@asynccontextmanager
async def reusing(folder):
    """Keep migrations, compiled SQL, searches and workers from test to test, until the end.

    The searches are kept in `folder`, where pytest's other processes find them too.
    """
    scripts = ScriptDirectory(str(ROOT / "bot/storage/migrations"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ScriptDirectory, "from_config", lambda _: scripts)
        patch.setattr(Engine, "_execution_options", immutabledict(compiled_cache=_CompiledSql()))
        patch.setattr(Pool, "_ask", _searching_once(Pool._ask, folder))
        # Or each test of a class would begin a build, and kill its worker at the end.
        patch.setattr(Sandbox, "start", lambda _: None)
        # simcord gives handlers a clock that starts at 0, by which each worker seems long idle.
        patch.setattr("bot.workers.pool.time", SimpleNamespace(monotonic=time.monotonic))
        yield
    last = Pool("jobs", size=0, queue=0)
    while _idle_workers:
        _, last._idle = _idle_workers.popitem()
        await last.retire()


class _CompiledSql(dict):
    """A cache for all engines. SQLAlchemy starts each key with the engine's own dialect object."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


def _searching_once(ask, folder):
    """Give a search its earlier answer. Whatever is random in it comes from a seed argument."""
    folder.mkdir(exist_ok=True)

    async def ask_once(pool, call, on_step):
        if not (pool in _sharing_pools and call.function.__module__.startswith(_SEARCHES)):
            return await ask(pool, call, on_step)
        if (file := folder / sha256(pickle.dumps(call)).hexdigest()).exists():
            return pickle.loads(file.read_bytes())
        if isinstance(ending := await ask(pool, call, on_step), Done):
            (whole := folder / str(os.getpid())).write_bytes(pickle.dumps(ending))
            whole.replace(file)
        return ending

    return ask_once
