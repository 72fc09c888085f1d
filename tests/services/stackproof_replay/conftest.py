"""The replay service by itself: a real Redis, and the tests in the place of the workers."""

import pytest

from stackproof_replay.backlog import sending
from stackproof_replay.models import db, players
from stackproof_service.identity import signing
from stackproof_service.messaging import broker
from tests.support.messages import migrated, own_redis
from tests.support.replay_service import ANN, BOB, BOSS


@pytest.fixture(scope="module")
def _redis():
    with own_redis():
        yield


@pytest.fixture(autouse=True)
def _service(_redis, tmp_path, monkeypatch):
    monkeypatch.setenv("STACKPROOF_SECRETS", "a secret for these tests")
    monkeypatch.setattr(sending, "send_soon", sending.send_more)  # No timer outlives a test.
    with migrated(db, tmp_path):
        broker.connection().flushall()
        with db.write() as session:
            players.seed(session, [ANN, BOB, BOSS])
        yield
    signing._serializer.cache_clear()
