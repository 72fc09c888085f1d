"""The floor: the least this stack can do for a run, which the platform is measured against.

One gunicorn route inserts the body into SQLite and sends one empty Celery task. It neither
parses the run nor checks a token. gunicorn, Celery, Redis and SQLite are set up as the platform's.
"""

import json
import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

from flask import Flask, request

from stackproof_ops.private_redis import PrivateRedis
from stackproof_ops.server import run_server
from stackproof_ops.supervisor import Supervisor
from stackproof_service.messaging import broker
from stackproof_service.messaging.queues import make_celery
from tests.support.platform import ROOT, environment_with, family_of, free_port, wait_until
from tests.support.programs import locate


class Floor:
    def __init__(self, url, pids):
        self.url = url
        self._pids = pids

    def names(self):
        return list(self._pids)

    def processes(self, name):
        return family_of(self._pids[name])


@contextmanager
def running_floor(folder):
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.floor", folder, str(port)]
    env = environment_with() | {"PYTHONWARNINGS": "ignore"}
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until((folder / "working").exists)
            yield Floor(f"http://127.0.0.1:{port}", json.loads((folder / "pids").read_text()))
        finally:
            process.terminate()


def make_app(folder):
    app = Flask("floor")
    celery = make_celery(max_retries=0, **broker.TIMEOUTS)
    turn = threading.Lock()
    connections = []

    def connection():
        if not connections:  # Not before gunicorn has forked.
            database = sqlite3.connect(folder / "floor.db", check_same_thread=False)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            database.execute("CREATE TABLE runs (id INTEGER PRIMARY KEY, body BLOB)")
            connections.append(database)
        return connections[0]

    @app.post("/api/v1/runs")
    def submit():
        body = request.get_data()
        with turn, connection() as database:
            run_id = database.execute("INSERT INTO runs (body) VALUES (?)", (body,)).lastrowid
        celery.send_task("nothing", queue="floor", ignore_result=True)
        return {"id": run_id}, 202

    @app.get("/api/v1/health")
    def health():
        return {"backlog": broker.connection().llen("floor")}

    return app


def work(folder):
    celery = make_celery()

    @celery.task(name="nothing")
    def nothing():
        pass

    celery.Worker(
        queues=["floor"],
        pool_cls="solo",
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        ready_callback=lambda _: (folder / "working").touch(),
    ).start()


def main(folder, port):
    redis = PrivateRedis(locate("redis-server"))
    os.environ["STACKPROOF_REDIS_URL"] = redis.url
    supervisor = Supervisor(
        scratch=redis.folder,
        say=print,
        on_change=lambda pids: (folder / "pids").write_text(json.dumps(pids)),
    )
    supervisor.start("redis", redis.run)
    wait_until(redis.is_listening)
    bind = f"127.0.0.1:{port}"
    supervisor.start(
        "gunicorn", lambda: run_server(make_app(folder), name="floor", bind=bind, grace_seconds=1)
    )
    supervisor.start("worker", lambda: work(folder))
    while not supervisor.stop_requests:
        supervisor.watch(60)
    supervisor.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
