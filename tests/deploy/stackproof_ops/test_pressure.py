"""`stackproof up` with a disk that is full, and with workers that fall behind."""

import sys

import psutil
import pytest

from tests.support.backlog import drain_a_backlog
from tests.support.platform import wait_until
from tests.support.workload import sign_up_sprinters


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_a_full_disk_gives_503_and_never_a_false_202(up):
    (sprinter,) = sign_up_sprinters(up, 1)
    writers = [*up.processes("replay"), *up.processes("replay-worker")]

    def limit_files_to(size):
        for process in writers:
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    limit_files_to((up.data / "replay.db-wal").stat().st_size + 300_000)
    acknowledged = []
    for _ in range(500):
        run = sprinter.next_run()
        answer = sprinter.caller.post("/runs", json=run)
        if answer.status_code != 202:
            break
        acknowledged.append(answer.json()["id"])
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert answer.headers["Retry-After"]
    health = up.anonymous.get("/health").json()
    assert (health["status"], health["databases"]["replay"]) == ("degraded", False)
    assert up.anonymous.get(f"/runs/{acknowledged[0]}").status_code == 200

    limit_files_to(psutil.RLIM_INFINITY)
    acknowledged.append(sprinter.caller.post("/runs", json=run).json()["id"])
    up.kill("gunicorn")  # What was only in its memory is gone.
    wait_until(lambda: up.anonymous.get("/health").json()["backlog"] == 0)
    records = up.anonymous.entries(f"/players/{sprinter.caller.username}/runs")
    assert {r["id"]: r["status"] for r in records} == dict.fromkeys(acknowledged, "verified")


def test_a_backlog_stays_out_of_redis_and_lets_a_tournament_run_go_first(up):
    drained = drain_a_backlog(up, runs=800, clients=4)
    assert drained.most_messages <= 40
    # Ahead of it are at most the three batches in flight, and a run in each other message.
    assert drained.overtaken >= 800 - 300 - drained.most_messages
