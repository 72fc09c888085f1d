"""A service's own database: SQLite or PostgreSQL, with the same behaviour on both."""

import fcntl
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import Insert as PostgresqlInsert
from sqlalchemy.dialects.sqlite import Insert as SqliteInsert
from sqlalchemy.orm import Session

from stackproof_service.logs import log
from stackproof_service.settings import settings
from stackproof_service.storage import sqlite

POOL_SIZE = 14
LONGEST_QUEUE_SECONDS = 20  # For a writer's turn, or for a connection.
SLOW_TURN_SECONDS = 5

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


class Database:
    """Connects on first use. Never open a transaction inside another."""

    # An operator's command may take as long as it needs; a request or a task may not.
    is_patient = False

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
            "pool_timeout": LONGEST_QUEUE_SECONDS,
        }
        if self.is_sqlite:
            return sqlite.create_engine(self.url, **options)
        from stackproof_service.storage import postgresql  # Its driver takes 15 MB a process.

        return postgresql.create_engine(self.url, is_patient=self.is_patient, **options)

    def read(self) -> AbstractContextManager[Session]:
        """A transaction that sees one snapshot."""
        if self.is_sqlite:
            return self._transaction("BEGIN", nullcontext())
        return self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ", nullcontext())

    def peek(self, query: sa.Executable, **parameters: Any) -> Sequence[sa.Row[Any]]:
        """The rows of one query, which needs no transaction, at a third of the cost of `read`."""
        with self.engine.connect() as connection:
            return connection.execute(query, parameters).all()

    def write(self, *, durable: bool = True) -> AbstractContextManager[Session]:
        """A transaction that is the only writer, across all processes, until it commits.

        Unless `durable`, the commit does not wait for the disk, and a power cut may undo it whole.
        """
        if self.is_sqlite:
            return self._transaction("BEGIN IMMEDIATE", self._sqlite_turn(), durable=durable)
        begin = "BEGIN" if durable else "BEGIN; SET LOCAL synchronous_commit = off"
        return self._transaction(f"{begin}; SELECT pg_advisory_xact_lock(1)", self._own_turn())

    def append(self) -> AbstractContextManager[Session]:
        """A transaction for inserts that constraints alone keep right: these may run together."""
        return self.write() if self.is_sqlite else self._transaction("BEGIN", nullcontext())

    def insert(self, table: Any) -> SqliteInsert | PostgresqlInsert:
        """An insert that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
        return SqliteInsert(table) if self.is_sqlite else PostgresqlInsert(table)

    def migrate(self, revision: str = "head") -> None:
        """Bring the tables up to date, wholly or not at all."""
        from alembic import command, config

        versions = files(f"stackproof_{self.service}") / "migrations"
        alembic = config.Config()
        alembic.set_main_option("script_location", "stackproof_service:migrations")
        alembic.set_main_option("path_separator", "newline")
        alembic.set_main_option("version_locations", str(versions).replace("%", "%%"))
        with closing(self._patient_twin()) as twin, twin.write() as session:
            alembic.attributes.update(connection=session.connection(), metadata=self.metadata)
            command.upgrade(alembic, revision)

    def close(self) -> None:
        """Let go of the database. The next use connects anew, by the settings of that moment."""
        self._forget(close=True)

    def _patient_twin(self) -> "Database":
        twin = Database(self.service)
        twin.url, twin.is_patient = self.url, True
        return twin

    @contextmanager
    def _transaction(
        self, begin: str, turn: AbstractContextManager[object], *, durable: bool | None = None
    ) -> Iterator[Session]:
        asked_at = time.monotonic()
        with turn, Session(self.engine, expire_on_commit=False) as session:
            connection = session.connection()
            if durable is not None:
                sqlite.set_durability(connection, durable=durable)
            connection.exec_driver_sql(begin)
            if (waited := time.monotonic() - asked_at) > SLOW_TURN_SECONDS:
                log.warning("waited for the database", service=self.service, seconds=round(waited))
            yield session
            session.commit()
        for action in session.info.get("after_commit", ()):
            action()

    @contextmanager
    def _own_turn(self) -> Iterator[None]:
        """Only one of a process's threads waits for the other processes."""
        if not self._writers_turn.acquire(timeout=-1 if self.is_patient else LONGEST_QUEUE_SECONDS):
            raise sa.exc.TimeoutError(f"another writer took over {LONGEST_QUEUE_SECONDS} s")
        try:
            yield
        finally:
            self._writers_turn.release()

    @contextmanager
    def _sqlite_turn(self) -> Iterator[None]:
        # SQLite's own waiting is sleep and retry, in which a busy process starves the other.
        with self._own_turn():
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
