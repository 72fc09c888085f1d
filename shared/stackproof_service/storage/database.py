"""A service's own database: SQLite or PostgreSQL, with the same behaviour on both."""

import fcntl
import os
import select
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from stackproof_service.settings import settings

OUTAGES = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError)

POOL_SIZE = 14

# SQLite counts up only in an INTEGER key, which has 64 bits there.
Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
# Sorts by code point on both, whatever locale the PostgreSQL cluster has.
Key = sa.String().with_variant(sa.String(collation="C"), "postgresql")
Json = sa.JSON(none_as_null=True)

CONSTRAINT_NAMES = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}

# Neither driver begins a transaction by itself: each kind of transaction has its own BEGIN.
SQLITE_OPTIONS = {"isolation_level": None, "timeout": 30}
POSTGRESQL_OPTIONS = {
    "autocommit": True,
    "connect_timeout": 3,
    # A host that vanishes closes nothing, and by default TCP would wait a quarter of an hour.
    "keepalives_idle": 30,
    "tcp_user_timeout": 10_000,
}


class Database:
    """Connects on first use. Never open a transaction inside another."""

    def __init__(self, service: str) -> None:
        self.service = service
        self.metadata = sa.MetaData(naming_convention=CONSTRAINT_NAMES)
        self._writers_turn = threading.Lock()
        os.register_at_fork(after_in_child=lambda: self._forget(close=False))

    @cached_property
    def url(self) -> sa.URL:
        url = sa.make_url(settings().database_url(self.service))
        if url.drivername in ("postgres", "postgresql"):
            return url.set(drivername="postgresql+psycopg")
        return url

    @property
    def is_sqlite(self) -> bool:
        return self.url.drivername == "sqlite"

    @cached_property
    def engine(self) -> sa.Engine:
        # Parameters stay out of errors, and so out of logs.
        options: dict[str, Any] = {
            "hide_parameters": True,
            "pool_size": POOL_SIZE,
            "max_overflow": 0,
        }
        if self.is_sqlite:
            engine = sa.create_engine(self.url, connect_args=SQLITE_OPTIONS, **options)
            sa.event.listen(engine, "connect", _prepare_sqlite)
        else:
            engine = sa.create_engine(self.url, connect_args=POSTGRESQL_OPTIONS, **options)
            sa.event.listen(engine, "connect", _prepare_postgresql)
            sa.event.listen(engine, "checkout", _replace_if_hung_up)
        return engine

    def read(self) -> AbstractContextManager[Session]:
        """A transaction that sees one snapshot."""
        if self.is_sqlite:
            return self._transaction("BEGIN", nullcontext())
        return self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ", nullcontext())

    def peek(self, query: sa.Executable, **parameters: Any) -> Sequence[sa.Row[Any]]:
        """The rows of one query, which needs no transaction, at a third of the cost of `read`."""
        with self.engine.connect() as connection:
            return connection.execute(query, parameters).all()

    def write(self) -> AbstractContextManager[Session]:
        """A transaction that is the only writer, across all processes, until it commits."""
        if self.is_sqlite:
            return self._transaction("BEGIN IMMEDIATE", self._sqlite_turn())
        return self._transaction("BEGIN; SELECT pg_advisory_xact_lock(1)", self._writers_turn)

    def append(self) -> AbstractContextManager[Session]:
        """A transaction for inserts that constraints alone keep right: these may run together."""
        return self.write() if self.is_sqlite else self._transaction("BEGIN", nullcontext())

    def insert(self, table: Any) -> sqlite.Insert | postgresql.Insert:
        """An insert that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def migrate(self) -> None:
        """Bring the tables up to date, wholly or not at all."""
        from alembic import command, config

        versions = files(f"stackproof_{self.service}") / "migrations"
        alembic = config.Config()
        alembic.set_main_option("script_location", "stackproof_service:migrations")
        alembic.set_main_option("path_separator", "newline")
        alembic.set_main_option("version_locations", str(versions).replace("%", "%%"))
        with self.write() as session:
            alembic.attributes.update(connection=session.connection(), metadata=self.metadata)
            command.upgrade(alembic, "head")

    def close(self) -> None:
        """Let go of the database. The next use connects anew, by the settings of that moment."""
        self._forget(close=True)

    @contextmanager
    def _transaction(self, begin: str, turn: AbstractContextManager[object]) -> Iterator[Session]:
        with turn, Session(self.engine, expire_on_commit=False) as session:
            session.connection().exec_driver_sql(begin)
            yield session
            session.commit()
        for action in session.info.get("after_commit", ()):
            action()

    @contextmanager
    def _sqlite_turn(self) -> Iterator[None]:
        # SQLite's own waiting is sleep and retry, in which a busy process starves the other.
        with self._writers_turn:
            fcntl.flock(self._lock_file, fcntl.LOCK_EX)
            try:
                yield
            finally:
                fcntl.flock(self._lock_file, fcntl.LOCK_UN)

    @cached_property
    def _lock_file(self) -> int:
        return os.open(Path(f"{self.url.database}-lock"), os.O_RDWR | os.O_CREAT, 0o600)

    def _forget(self, *, close: bool) -> None:
        self.__dict__.pop("url", None)
        if engine := self.__dict__.pop("engine", None):
            engine.dispose(close=close)
        if lock_file := self.__dict__.pop("_lock_file", None):
            os.close(lock_file)


def partial(condition: str) -> dict[str, Any]:
    """The options of an index that holds only the rows meeting an SQL condition."""
    return {"sqlite_where": sa.text(condition), "postgresql_where": sa.text(condition)}


def after_commit(session: Session, action: Callable[[], object]) -> None:
    """Do something, such as sending a message, once this transaction is safely on disk."""
    session.info.setdefault("after_commit", []).append(action)


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _prepare_postgresql(connection: Any, _record: object) -> None:
    # A plan kept from when a table was small goes on reading all of it as it grows.
    connection.execute("SET plan_cache_mode = force_custom_plan")


def _replace_if_hung_up(connection: Any, *_: object) -> None:
    """An idle connection has nothing to read but the server's goodbye. A ping costs far more."""
    line = select.poll()
    line.register(connection, select.POLLIN)
    if line.poll(0):
        raise sa.exc.DisconnectionError("PostgreSQL has closed the connection")
