"""Connections to a SQLite file."""

import sqlite3
from typing import Any

import sqlalchemy as sa

from stackproof_service.settings import SettingError

OLDEST = (3, 35)  # For RETURNING.
# With no isolation level the driver begins no transaction: each kind has its own BEGIN.
OPTIONS = {"isolation_level": None, "timeout": 30}


def create_engine(url: sa.URL, **options: Any) -> sa.Engine:
    if sqlite3.sqlite_version_info < OLDEST:
        raise SettingError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and stackproof needs 3.35 or later; "
            "use a newer Python, or set the STACKPROOF_*_DATABASE_URL of PostgreSQL databases"
        )
    engine = sa.create_engine(url, connect_args=OPTIONS, **options)
    sa.event.listen(engine, "connect", _prepare)
    return engine


def set_durability(connection: sa.Connection, *, durable: bool) -> None:
    """SQLite has this for a connection, and not for a transaction."""
    if connection.info.get("durable", True) != durable:
        connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        connection.info["durable"] = durable


def _prepare(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
