"""Redis and SQLite as operators really have them."""

import socket
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest
import redis
import sqlalchemy as sa

from stackproof_service.messaging import broker, queues
from stackproof_service.messaging.messages import SettledThrough
from stackproof_service.settings import SettingError, settings
from stackproof_service.storage.database import Database
from tests.support.certificates import self_sign
from tests.support.platform import free_port, wait_until
from tests.support.programs import need


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One Redis with a plain port, a TLS port under a self-signed certificate, and a socket."""
    folder = tmp_path_factory.mktemp("r")
    where = {"port": free_port(), "tls": free_port(), "socket": folder / "s", "ca": folder / "crt"}
    self_sign(folder)
    options = (
        "--bind 127.0.0.1 --port {port} --tls-port {tls} --unixsocket {socket} --loglevel nothing"
        " --tls-cert-file crt --tls-key-file key --tls-auth-clients no"
    )
    command = [need("redis-server"), *options.format(**where).split(), "--save", ""]
    with subprocess.Popen(command, cwd=folder) as process:
        wait_until(lambda: socket.socket().connect_ex(("127.0.0.1", where["port"])) == 0)
        yield where
        process.terminate()


@contextmanager
def using(url):
    caches = settings, broker.connection, queues._sender
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STACKPROOF_REDIS_URL", url)
        for cached in caches:
            cached.cache_clear()
        try:
            yield
        finally:
            for cached in caches:
                cached.cache_clear()


@pytest.mark.parametrize(
    ("url", "database"),
    [
        ("redis://127.0.0.1:{port}/3", 3),
        ("redis://127.0.0.1:{port}?db=2", 2),
        ("redis://127.0.0.1:{port}?socket_keepalive=true", 0),
        ("unix://{socket}?db=2", 2),
        ("rediss://127.0.0.1:{tls}/1?ssl_ca_certs={ca}", 1),
    ],
)
def test_messages_go_where_their_number_is_read(server, url, database):
    plain = redis.Redis(port=server["port"], host="127.0.0.1", db=database)
    plain.flushall()
    with using(url.format(**server)):
        assert queues.send("scoring", SettledThrough(time=1))
        assert (queues.depth("scoring"), plain.llen("scoring")) == (1, 1)


def test_no_client_accepts_a_certificate_that_nobody_vouches_for(server):
    with using("rediss://127.0.0.1:{tls}".format(**server)):
        assert not broker.is_reachable()
        assert not queues.send("scoring", SettledThrough(time=1))


@pytest.mark.parametrize("query", ["databse=2", "db=two", "decode_responses=true"])
def test_an_option_that_cannot_work_is_refused_at_the_start(query):
    with using(f"redis://127.0.0.1?{query}"), pytest.raises(SettingError, match=query[:2]):
        broker.options()


def test_a_workers_connection_has_a_timeout():
    with using("redis://127.0.0.1:1"):
        options = queues.make_celery().connection_for_read().transport_options
    assert options["socket_timeout"] > 0


def test_an_old_sqlite_is_refused_with_the_reason(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setenv("STACKPROOF_DATA", str(tmp_path))
    with using("redis://127.0.0.1:1"), pytest.raises(SettingError, match=r"needs 3\.35"):
        Database("replay").migrate()


def test_a_durable_write_waits_for_the_disk_even_after_one_that_did_not(monkeypatch, tmp_path):
    monkeypatch.setenv("STACKPROOF_DATA", str(tmp_path))
    levels = []
    with using("redis://127.0.0.1:1"), closing(Database("replay")) as db:
        for durable in (True, False, True):
            with db.write(durable=durable) as session:
                levels.append(session.scalar(sa.text("PRAGMA synchronous")))
    assert levels == [2, 1, 2]
