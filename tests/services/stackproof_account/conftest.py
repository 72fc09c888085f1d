"""The account service by itself, in this process: a real Redis, and no worker to confirm."""

import base64
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from argon2 import PasswordHasher

from stackproof_account import outbox, passwords
from stackproof_account.service import SERVICE
from stackproof_service.http.app import create_app
from stackproof_service.identity import signing
from stackproof_service.messaging import broker, queues
from stackproof_service.messaging.messages import PlayerChanged
from stackproof_service.settings import settings
from tests.support.platform import wait_until
from tests.support.programs import need

PASSWORD = "correct horse"


@dataclass
class Api:
    client: object
    password = PASSWORD

    def __call__(self, method, path, token=None, *, address="127.0.0.1", **body):
        return self.client.open(
            f"/api/v1{path}",
            method=method,
            data=json.dumps(body) if body else None,  # `json=` would drop direction controls.
            content_type="application/json",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            environ_base={"REMOTE_ADDR": address},
        )

    def with_cookies(self):
        """A device of its own, at the same address."""
        return Api(self.client.application.test_client())

    def sign_up(self, username):
        answer = self("POST", "/accounts", username=username, password=PASSWORD)
        assert answer.status_code == 201, answer.text
        return answer.json["token"]

    def log_in(self, username, password=PASSWORD, **options):
        return self("POST", "/sessions", username=username, password=password, **options)

    def sent_to(self, service):
        """Take the player states that are waiting on a service's queue, oldest first."""
        states = []
        while raw := broker.connection().rpop(service):
            (body,), *_ = json.loads(base64.b64decode(json.loads(raw)["body"]))
            states += queues.decode(PlayerChanged, body).players
        return states


@pytest.fixture(scope="module")
def redis_url():
    with tempfile.TemporaryDirectory() as folder:  # pytest's own is too long for a socket's path.
        socket = Path(folder) / "redis.sock"
        command = [need("redis-server"), "--port", "0", "--unixsocket", socket, "--save", ""]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
            try:
                wait_until(socket.exists, interval=0.01)
                yield f"unix://{socket}"
            finally:
                server.kill()


@pytest.fixture
def api(redis_url, tmp_path, monkeypatch):
    monkeypatch.setenv("STACKPROOF_DATA", str(tmp_path))
    monkeypatch.setenv("STACKPROOF_REDIS_URL", redis_url)
    monkeypatch.setenv("STACKPROOF_SECRETS", "a secret for these tests")
    monkeypatch.setenv("STACKPROOF_RATE_LIMITS", "on")
    monkeypatch.delenv("STACKPROOF_ACCOUNT_DATABASE_URL", raising=False)
    monkeypatch.setattr(outbox, "PATIENCE_SECONDS", 0)
    # It would tie every later test's logging to this test's captured stderr.
    monkeypatch.setattr("stackproof_service.http.app.start_logging", lambda: None)
    _forget_settings()
    wait_until(broker.is_reachable, interval=0.01)
    broker.connection().flushall()
    SERVICE.database.migrate()
    yield Api(create_app(SERVICE).test_client(use_cookies=False))
    _forget_settings()


@pytest.fixture
def quick_hashes(monkeypatch):
    cheapest = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
    monkeypatch.setattr(passwords, "_hasher", cheapest)
    passwords._decoy.cache_clear()
    yield
    passwords._decoy.cache_clear()


def _forget_settings():
    SERVICE.database.close()
    for cached in (settings, broker.connection, queues._sender, signing._serializer):
        cached.cache_clear()
