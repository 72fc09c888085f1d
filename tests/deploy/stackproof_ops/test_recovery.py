"""Under `stackproof up`, every run answered 202 gets one verdict, whatever dies."""

import pytest
import redis

from tests.support.platform import wait_until
from tests.support.workload import sign_up_sprinters, submit_from


@pytest.fixture
def sprinter(up):
    return sign_up_sprinters(up, 1)[0]


def submit(up, sprinter):
    records = [record for record, _ in submit_from(up.url, sprinter, 5)]
    assert {record["status"] for record in records} == {"pending"}
    return [record["id"] for record in records]


def assert_judged_once(up, sprinter, ids):
    def judged():
        records = sprinter.caller.entries(f"/players/{sprinter.caller.username}/runs")
        return all(record["status"] != "pending" for record in records) and records

    records = wait_until(judged)
    assert [(r["id"], r["status"]) for r in records] == [(id, "verified") for id in reversed(ids)]
    best = min(records, key=lambda record: (record["result"]["time_ms"], record["id"]))
    board = up.anonymous.entries("/leaderboards/sprint", timing="any")
    assert [e["run_id"] for e in board if e["player"]["id"] == sprinter.caller.id] == [best["id"]]


def queued(up, service):
    with redis.Redis.from_url(up.redis_url) as server:
        return server.llen(service)


def test_runs_outlive_a_redis_that_comes_back_empty(up, sprinter):
    with up.paused("game-logic-worker"):
        ids = submit(up, sprinter)
        wait_until(lambda: queued(up, "game-logic"))
        up.kill("redis")
    assert_judged_once(up, sprinter, ids)
    assert "redis was killed by signal 9; restarting it" in up.log()


def test_runs_are_accepted_while_redis_hangs(up, sprinter):
    with up.paused("redis"):
        ids = [record["id"] for record, _ in submit_from(up.url, sprinter, 2)]
        up.kill("redis")
    assert_judged_once(up, sprinter, ids)


@pytest.mark.parametrize("service", ["game-logic", "scoring", "replay"])
def test_runs_outlive_the_worker_that_was_handed_them(up, sprinter, service):
    with up.paused(f"{service}-worker"):
        ids = submit(up, sprinter)
        wait_until(lambda: queued(up, service))  # So it has been handed the message before.
        up.kill(f"{service}-worker")
    assert_judged_once(up, sprinter, ids)


def test_a_ban_outlives_the_workers_that_carry_it(up, sprinter):
    assert_judged_once(up, sprinter, [r["id"] for r, _ in submit_from(up.url, sprinter, 1)])
    with up.paused("scoring-worker"):
        up.admin.post(f"/admin/players/{sprinter.caller.username}/ban", json={"reason": "test"})
        up.kill("account-worker")
        up.kill("scoring-worker")

    def is_off_the_board():
        board = up.anonymous.entries("/leaderboards/sprint", timing="any")
        return sprinter.caller.id not in [entry["player"]["id"] for entry in board]

    wait_until(is_off_the_board)


def test_runs_outlive_gunicorn(up, sprinter):
    with up.paused("game-logic-worker"):
        ids = submit(up, sprinter)
        up.kill("gunicorn")
    assert_judged_once(up, sprinter, ids)


def test_runs_and_tokens_outlive_a_killed_platform(up, sprinter):
    admin_token = up.admin.token
    with up.paused("game-logic-worker"):
        ids = submit(up, sprinter)
        up.process.kill()
        up.start()
    assert_judged_once(up, sprinter, ids)
    assert sprinter.caller.get("/accounts/me").status_code == 200
    assert up.admin.token == admin_token
