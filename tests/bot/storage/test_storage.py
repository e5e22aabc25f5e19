from urllib.parse import parse_qsl, urlsplit

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import Engine, event, text

from bot.core.errors import SettingsError
from bot.storage.address import database_url
from bot.storage.database import Database
from bot.storage.schema import metadata
from tests.support.clubs import analysis
from tests.support.due_work import run_due_work
from tests.support.seats import short_game
from tests.support.solutions import TILE_LAYOUT
from tests.support.stored import KEY, opened


async def test_the_migrations_build_the_schema_that_the_code_uses(services):
    async with services.database.begin() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []


async def test_a_database_from_a_newer_release_is_refused_untouched(services, database_address):
    async with services.database.begin() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '999'"))
    await services.database.close()
    later = Database(database_address, KEY)
    before = later.file and later.file.read_bytes()
    with pytest.raises(SettingsError, match="newer release"):
        await later.open()
    await later.close()
    assert (later.file and later.file.read_bytes()) == before


def test_addresses_as_people_write_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for written in ("sqlite:///file.db", "sqlite://file.db", "file.db"):
        assert database_url(written).database == str(tmp_path / "file.db")
    assert database_url("").database.endswith("boardbot.db")
    with pytest.raises(SettingsError, match="must look like") as raised:
        database_url("mysql://me:secret@host/name")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("rest", "options"),
    [
        ("host/name?sslmode=require&channel_binding=require", {"sslmode": "require"}),
        ("host/name?ssl=true", {"sslmode": "require"}),
        ("host/name?ssl=verify-full", {"sslmode": "verify-full"}),
        ("host/name?sslrootcert=/a%20b/c+d.pem", {"sslrootcert": "/a b/c+d.pem"}),
        ("host/name?options=-csearch_path=club", {"options": "-csearch_path=club"}),
        ("host:6543/other?dbname=name", {"port": "6543"}),
        ("[::1]/name", {"host": "[::1]"}),
        ("one:1,two:2/name", {"host": "one:1,two:2"}),
        ("%2Frun%2Fpostgresql/name", {"host": "/run/postgresql"}),
        ("%2Frun:6543/name", {"host": "/run", "port": "6543"}),
        ("/name?host=/run/postgresql", {"host": "/run/postgresql"}),
    ],
)
def test_a_postgresql_address_is_read_as_psql_reads_it(rest, options, caplog):
    pytest.importorskip("asyncpg")
    url = database_url(f"postgres://me:p%40w?@{rest}")
    assert (url.username, url.password, url.database) == ("me", "p@w?", "name")
    assert dict(parse_qsl(urlsplit(url.query["dsn"]).query)) == {"host": "host"} | options
    assert ("cannot apply channel_binding" in caplog.text) == ("channel_binding" in rest)


def test_an_at_sign_in_an_option_names_no_host():
    pytest.importorskip("asyncpg")
    url = database_url("postgres://host:5432/name?user=me@server")
    assert (url.username, url.query["dsn"]) == ("me@server", "postgresql://?host=host&port=5432")


@pytest.mark.usefixtures("sandbox")
async def test_no_request_reads_a_whole_table(chat, services, teacher, clock):
    """So a press costs the same however much is stored."""
    if not services.database.file:
        pytest.skip("reads SQLite's query plans")
    statements = {}

    def note(connection, cursor, statement, parameters, context, many):
        statements[statement] = parameters[0] if many else parameters

    event.listen(Engine, "before_cursor_execute", note)
    game = await chat.slash("play", game="checkers", level="easy")
    await chat.click(game, "11-15")
    await chat.click(game, "Confirm")
    await chat.slash("challenge submit", name="tile-layout", file=("a.py", TILE_LAYOUT.encode()))
    await short_game(chat)
    for command in ("games", "challenge status", "privacy", "standings"):
        await chat.slash(command)
    await chat.slash("class export", teacher)
    await chat.slash("club queue", teacher, position=analysis())
    await chat.slash("club daily", teacher, time="9")
    clock.seconds += 3600
    await run_due_work(services)
    event.remove(Engine, "before_cursor_execute", note)

    with opened(services.database.file) as database:
        plans = [
            row[-1]
            for statement, parameters in statements.items()
            for row in database.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
        ]
    assert len(plans) > 15
    scanned = {plan.split()[1] for plan in plans if plan.startswith("SCAN")}
    assert scanned & set(metadata.tables) == set(), "a query on these lacks an index"
