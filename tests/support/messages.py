"""Messages and databases, for testing one service's functions by themselves."""

import base64
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from tempfile import TemporaryDirectory

import pytest

from stackproof.runs import parse_run
from stackproof_service.clock import new_id
from stackproof_service.messaging import broker, queues
from stackproof_service.messaging.messages import Log, Outcome, Simulation, Submission
from stackproof_service.settings import settings
from tests.support.platform import wait_until
from tests.support.programs import need

NOON = 1_893_499_200_000  # Tuesday, 1 January 2030.
DAY = 86_400_000


def submission(player="ann", **fields):
    usual = {
        "run_id": new_id(),
        "revision": 1,
        "player_id": player,
        "username": player,
        "division": "human",
        "mode": "sprint",
        "rules": 1,
        "stage": None,
        "received_at": NOON,
        "ticketed": False,
        "game": None,
        "approved": False,
        "removed": False,
    }
    return Submission(**usual | fields)


def log_of(run, *, issued_at=None, receipts=(), **fields):
    return Log(
        submission=submission(mode=run["mode"], ticketed=issued_at is not None, **fields),
        seed=run["seed"],
        inputs=base64.b64encode(parse_run(run).inputs.pack()).decode(),
        claim=run.get("claim"),
        ticket_issued_at=issued_at,
        ticket_expires_at=issued_at and issued_at + 3 * 3_600_000,
        receipts=list(receipts),
    )


def simulation(player, key, *, live=True, seed=None, placed=(), implausible=None, **fields):
    """`placed` has three bytes for each piece."""
    placements = b"".join(placed)
    return Simulation(
        submission=submission(player, **fields),
        outcome=Outcome(result={"time_ms": key}, timing="live" if live else "offline"),
        key=key,
        live_key=key if live else None,
        seed=seed,
        fingerprint=f"{seed}/{placements.hex()}" if seed and len(placed) >= 20 else None,
        placements=base64.b64encode(placements).decode(),
        implausible=implausible,
    )


def revised(one, **decision):
    run = one.submission
    return replace(one, submission=replace(run, revision=run.revision + 1, **decision))


@contextmanager
def migrated(db, folder):
    """A service's database as an empty SQLite file in a folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STACKPROOF_DATA", str(folder))
        settings.cache_clear()
        db.close()
        try:
            db.migrate()
            yield db
        finally:
            db.close()
            settings.cache_clear()


@contextmanager
def own_redis():
    """A private Redis, which the kit in this process then uses."""

    def forget():
        for cached in (settings, broker.connection, queues._sender):
            cached.cache_clear()

    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        socket = f"{folder}/redis.sock"
        patch.setenv("STACKPROOF_REDIS_URL", f"unix://{socket}")
        forget()
        command = [need("redis-server"), "--port", "0", "--unixsocket", socket, "--save", ""]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
            try:
                wait_until(broker.is_reachable)
                yield
            finally:
                server.terminate()
                forget()
