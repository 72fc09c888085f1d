"""Three things that others do in a hall, none of which may keep a player waiting."""

import asyncio
import gzip
import json
import socket
import time
from collections import Counter
from contextlib import ExitStack
from statistics import median
from urllib.parse import urlsplit

import uvloop

from benchmarks.event_night.client import PASSWORD, Client
from benchmarks.harness import report
from stackproof.catalog import stage_ids
from tests.support.runs import judged, played

SIGN_UPS = 150
GUESSES = 300
COSTLY_LOGS, STEPS = 200, 5000
STALLED = 600


def measure_sign_ups(platform):
    uvloop.run(_sign_up_beside_a_guesser(platform.url))


async def _sign_up_beside_a_guesser(url):
    async with Client(url) as client:
        began = time.monotonic()
        accounts = await asyncio.gather(*(client.sign_up() for _ in range(SIGN_UPS)))
        print(f"  {SIGN_UPS} sign-ups took {time.monotonic() - began:.1f} s")
        report("Sign-ups refused", client.refused.total(), at_most=0, unit="times")

        async def log_in(account, password):
            form = {"username": account["username"], "password": password}
            return (await client.send("POST", "/sessions", json=form))[0]

        target, *others = accounts
        guesses = Counter([await log_in(target, f"guess {n}") for n in range(GUESSES)])
        log_ins = await asyncio.gather(*(log_in(account, PASSWORD) for account in others))
        report(f"Of {GUESSES} guesses, checked", guesses[401], at_most=30, unit="guesses")
        kept_out = sum(status != 201 for status in log_ins)
        report("Other players kept from logging in", kept_out, at_most=0, unit="players")


def measure_costly_logs(platform):
    sender, player = platform.sign_up(), platform.sign_up()
    sprints = [played() for _ in range(20)]
    idle = median(_seconds(judged, player, run) for run in sprints[:10])
    uvloop.run(_send_costly_logs(platform.url, sender.token))
    busy = [_seconds(judged, player, run) for run in sprints[10:]]
    backlog = platform.anonymous.get("/health").json()["backlog"]
    print(f"  idle verdict {idle:.3f} s; {backlog} costly logs were still waiting afterwards")
    report("Another player's slowest verdict of ten", max(busy), at_most=2, unit="s")


async def _send_costly_logs(url, token):
    async def send(number):
        inputs = [[number + step, f"walk {'RL'[step % 2]}"] for step in range(STEPS)]
        run = {"mode": "tetradrop", "rules": 1, "stage": stage_ids("tetradrop")[0]}
        body = gzip.compress(json.dumps(run | {"inputs": inputs}).encode())
        headers = {"Content-Encoding": "gzip"}
        status, answer = await client.call("POST", "/runs", token, data=body, headers=headers)
        assert status == 202, answer

    async with Client(url) as client:
        await asyncio.gather(*map(send, range(COSTLY_LOGS)))


def measure_stalled_uploads(platform):
    staller, player = platform.sign_up(), platform.sign_up()
    sprints = [played() for _ in range(40)]
    idle = median(_seconds(judged, player, run) for run in sprints[:20])
    address = urlsplit(platform.url)
    request = (
        f"POST /api/v1/runs HTTP/1.1\r\nHost: {address.netloc}\r\n"
        f"Authorization: Bearer {staller.token}\r\nContent-Length: 5000\r\n\r\n{{"
    )
    with ExitStack() as sockets:
        stalled = [
            sockets.enter_context(socket.create_connection((address.hostname, address.port), 60))
            for _ in range(STALLED)
        ]
        for one in stalled:
            one.sendall(request.encode())
        began = time.monotonic()
        busy = median(_seconds(judged, player, run) for run in sprints[20:])
        # nginx closes such a connection without a word.
        endings = Counter(one.recv(12)[9:].decode() or "closed" for one in stalled)
        seconds = time.monotonic() - began
    print(f"  verdict {idle:.3f} s idle, {busy:.3f} s beside them; they ended as {dict(endings)}")
    report("A verdict beside stalled uploads, against idle", busy / idle, at_most=2)
    report("Until the stalled uploads had all ended", seconds, at_most=30, unit="s")


def _seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began
