"""The audience. It has a process of its own, so that its work never delays a player's sending."""

import asyncio
import gzip
import json
import multiprocessing
import time
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache

import uvloop

from benchmarks.event_night.client import Client

OLD_PAGE_PAUSE = 0.75


async def on_events(client, path, seen):
    """Asks again the moment it has an answer, which no page does."""
    _, body = await client.fetch("GET", f"{path}/events?limit=200", auto_decompress=False)
    cursor, _, has_ended = _read_feed(body)
    yield
    while not has_ended:
        query = f"wait=25&limit=200&cursor={cursor}"
        _, body = await client.fetch("GET", f"{path}/events?{query}", auto_decompress=False)
        cursor, oldest_at, has_ended = _read_feed(body)
        if oldest_at:
            seen["delays"].append(time.time() - oldest_at)


async def as_old_pages(client, path, seen):
    """After any event, fetches the tournament with its standings, and then every match."""
    _, tournament = await client.call("GET", path)
    yield
    while tournament["status"] != "finished":
        query = f"wait=25&limit=200&cursor={tournament['cursor']}"
        _, body = await client.fetch("GET", f"{path}/events?{query}")
        _, tournament = await client.call("GET", path)
        _, page = await client.call("GET", f"{path}/matches?limit=200")
        while page["next"]:
            _, page = await client.call("GET", f"{path}/matches?limit=200&cursor={page['next']}")
        if oldest_at := _read_feed(body)[1]:
            seen["delays"].append(time.time() - oldest_at)
        await asyncio.sleep(OLD_PAGE_PAUSE)


@contextmanager
def audience(url, path, size, watch):
    """Yields once all are watching. On leaving, the dict has their delays and their refusals."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(
        target=_run, args=(url, path, size, watch, theirs), daemon=True
    )
    process.start()
    theirs.close()
    try:
        seen = ours.recv()
        yield seen
        assert ours.poll(60), "the spectators never saw the tournament end"
        seen.update(ours.recv())
    finally:
        process.kill()


def _run(*arguments):
    uvloop.run(_watch(*arguments))


async def _watch(url, path, size, watch, pipe):
    seen = {"delays": [], "games": 0}
    async with Client(url) as client:
        crowd = [watch(client, path, seen) for _ in range(size)]
        await asyncio.gather(*map(anext, crowd))
        pipe.send({})
        await asyncio.gather(*(anext(one, None) for one in crowd))
        pipe.send(seen | {"refused": client.refused})


@lru_cache(512)  # Most get the same bytes, and each real spectator has a processor of their own.
def read_json(body):
    return json.loads(body if body.startswith(b"{") else gzip.decompress(body))


@lru_cache(64)
def _read_feed(body):
    feed = read_json(body)
    events = feed["entries"]
    oldest_at = events and datetime.fromisoformat(events[0]["at"]).timestamp()
    return feed["cursor"], oldest_at, any(event["type"] == "finished" for event in events)
