"""Connections to PostgreSQL that outlast a frozen host at either end."""

import select
import time
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.abc import PQGen

from stackproof_service.settings import SettingError

# The server ends a transaction whose process has been silent this long, and so frees its lock.
SILENT_CLIENT_SECONDS = 10
# Longer than that, so that a writer who waits for such a lock gets it.
SILENT_SERVER_SECONDS = 15
CONNECT_SECONDS = 3
# After a time-out, callers are refused at once for this long, so that they do not each wait.
PAUSE_SECONDS = 1.0

CLIENT_OPTIONS = {
    "autocommit": True,  # Each kind of transaction has its own BEGIN.
    "client_encoding": "utf8",
    "connect_timeout": CONNECT_SECONDS,
    # A host that vanishes closes nothing, and by default TCP would wait a quarter of an hour.
    "keepalives_idle": 30,
    "tcp_user_timeout": 10_000,
}
# A plan kept from when a table was small goes on reading all of it as it grows.
SERVER_OPTIONS = "SET plan_cache_mode = force_custom_plan; SET tcp_keepalives_idle = 30"
SERVER_TIMEOUTS = (
    f"SET idle_in_transaction_session_timeout = '{SILENT_CLIENT_SECONDS}s';"
    f"SET tcp_user_timeout = '{SILENT_CLIENT_SECONDS}s'"
)


class _ImpatientConnection(psycopg.Connection[Any]):
    """A frozen server's kernel still answers TCP, so only a deadline of our own can notice it."""

    def wait(self, gen: PQGen[Any], *args: Any, **kwargs: Any) -> Any:
        return super().wait(self._with_deadline(gen), *args, **kwargs)

    def _with_deadline(self, steps: PQGen[Any]) -> PQGen[Any]:
        deadline = time.monotonic() + SILENT_SERVER_SECONDS
        try:
            awaited = next(steps)
            while (ready := (yield awaited)) or time.monotonic() < deadline:
                awaited = steps.send(ready)
        except StopIteration as end:
            return end.value
        self.close()
        raise psycopg.OperationalError(f"PostgreSQL was silent for {SILENT_SERVER_SECONDS} s")


class _Connector:
    def __init__(self, *, is_patient: bool) -> None:
        self._is_patient = is_patient
        self._paused_until = 0.0

    def __call__(self, _dialect: object, _record: object, args: Any, options: Any) -> Any:
        if time.monotonic() < self._paused_until:
            raise psycopg.OperationalError("PostgreSQL is not answering")
        kind = psycopg.Connection if self._is_patient else _ImpatientConnection
        try:
            connection = kind.connect(*args, **options)
        except psycopg.errors.ConnectionTimeout:
            self._paused_until = time.monotonic() + PAUSE_SECONDS
            raise
        _require_utf8(connection)
        connection.execute(SERVER_OPTIONS)
        if not self._is_patient:
            connection.execute(SERVER_TIMEOUTS)
        return connection


def create_engine(url: sa.URL, *, is_patient: bool, **options: Any) -> sa.Engine:
    engine = sa.create_engine(url, connect_args=CLIENT_OPTIONS, **options)
    sa.event.listen(engine, "do_connect", _Connector(is_patient=is_patient).__call__)
    sa.event.listen(engine, "checkout", _replace_if_hung_up)
    return engine


def _require_utf8(connection: psycopg.Connection[Any]) -> None:
    encoding, name = connection.info.parameter_status("server_encoding"), connection.info.dbname
    if encoding != "UTF8":
        connection.close()
        raise SettingError(
            f"the PostgreSQL database {name} has the encoding {encoding}, which cannot hold every "
            f"player's name; make it with CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0"
        )


def _replace_if_hung_up(connection: Any, *_: object) -> None:
    """An idle connection is readable only if the server has closed it. A ping costs far more."""
    line = select.poll()
    line.register(connection, select.POLLIN)
    if line.poll(0):
        raise sa.exc.DisconnectionError("PostgreSQL has closed the connection")
