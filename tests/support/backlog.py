"""Builds a backlog while game-logic stands still, and watches it drain."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

import redis

from stackproof_ops.services import SERVICES
from tests.support.platform import wait_until
from tests.support.workload import sign_up_sprinters, submit_together


@dataclass
class Drained:
    seconds: float = 0
    tournament_seconds: float = 0
    overtaken: int = 0  # Earlier runs that were settled after the tournament's.
    most_messages: int = 0
    idle_redis_bytes: int = 0
    most_redis_bytes: int = 0


def drain_a_backlog(platform, *, runs, clients):
    """The last run to arrive is a tournament's. Fails unless every run ends up verified."""
    sprinters = sign_up_sprinters(platform, clients)
    entrant, ticket = _enter_a_qualifier(platform, sprinters[0].caller)
    run = {name: ticket[name] for name in ("mode", "rules", "seed", "ticket")}
    drained, over = Drained(), Event()
    with ThreadPoolExecutor(1) as pool:
        watching = pool.submit(_watch_redis, platform.redis_url, drained, over)
        try:
            with platform.paused("game-logic-worker"):
                records = submit_together(platform.url, sprinters, runs // clients)
                last = entrant.post("/runs", json=run | {"inputs": [[0, "quit"]]}).json()["id"]
            began = time.monotonic()
            wait_until(lambda: entrant.get(f"/runs/{last}?wait=30").json()["status"] != "pending")
            drained.tournament_seconds = time.monotonic() - began
            wait_until(
                lambda: platform.anonymous.get("/health").json()["backlog"] == 0,
                timeout=90 + runs / 20,
                interval=0.25,
            )
            drained.seconds = time.monotonic() - began
        finally:
            over.set()
        watching.result()

    rows = platform.select("replay", "SELECT id, status, settled_at FROM runs")
    stored = {row.id: row for row in rows}
    ours = [stored[record["id"]] for record in records]
    assert {row.status for row in ours} == {"verified"}
    drained.overtaken = sum(row.settled_at >= stored[last].settled_at for row in ours)
    return drained


def _enter_a_qualifier(platform, rival):
    entrant = platform.sign_up(bot=True)
    form = {"name": "Busy day", "mode": "challenge", "format": "qualifier"}
    path = f"/tournaments/{platform.admin.post('/admin/tournaments', json=form).json()['id']}"
    platform.admin.post(
        f"/admin{path}/entrants", json={"usernames": [entrant.username, rival.username]}
    )
    platform.admin.post(f"/admin{path}/start")
    ticket = entrant.post(f"{path}/tickets")
    assert ticket.status_code == 201, ticket.text
    return entrant, ticket.json()


def _watch_redis(url, drained, over):
    with redis.Redis.from_url(url) as server:
        drained.idle_redis_bytes = server.info("memory")["used_memory"]
        while not over.wait(0.1):
            drained.most_messages = max(drained.most_messages, sum(map(server.llen, SERVICES)))
        drained.most_redis_bytes = server.info("memory")["used_memory_peak"]
