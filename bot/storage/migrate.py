"""The upgrade of a database to this release's schema."""

import logging
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from bot.core.errors import SettingsError

log = logging.getLogger(__name__)

_LOCK = 0x626F617264  # any number that all boardbot processes agree on


def migrate(connection: Connection) -> None:
    """Run the missing migrations. Call it in a transaction, which keeps other processes out.

    Raises `SettingsError` for a database from a newer release.
    """
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    config = Config(attributes={"connection": connection})
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current not in (None, *known):
        raise SettingsError(
            f"The database is from a newer release of boardbot (schema {current}), and was left "
            "untouched. Upgrade boardbot, or point DATABASE_URL at another database."
        )
    if current != known[0]:
        command.upgrade(config, "head")
        log.info("Migrated the database from schema %s.", current or "none")
