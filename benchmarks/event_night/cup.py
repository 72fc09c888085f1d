"""A knock-out cup, played to its end, in which every match has one clearly better game."""

import asyncio
import random
import time
from contextlib import suppress
from statistics import quantiles

import psutil
import uvloop

from benchmarks.event_night.client import Client
from benchmarks.event_night.spectators import audience
from benchmarks.harness import report

GAME_MS = 5000
BETTER, WORSE = 5, 2  # Hard drops in a Marathon. Up to six, more pieces score more.
LONGEST_CUP_SECONDS = 600
WAITING = ("opponent_not_ready", "no_open_match")


def measure(platform, *, players, watching, watch):
    accounts = uvloop.run(_sign_up(platform.url, players))
    form = {"name": "Event night", "mode": "marathon", "format": "single_elimination"}
    path = f"/tournaments/{platform.admin.post('/admin/tournaments', json=form).json()['id']}"
    names = [account["username"] for account in accounts]
    platform.admin.post(f"/admin{path}/entrants", json={"usernames": names}).raise_for_status()

    cup = Cup(platform, path)
    with audience(platform.url, path, watching, watch) as seen:
        uvloop.run(cup.play(accounts))

    matches = [one for one in platform.anonymous.entries(f"{path}/matches") if one["winner"]]
    assert len(matches) == players - 1, f"only {len(matches)} matches were decided"
    wrong = [one for one in matches if one["winner"]["id"] != cup.better[one["id"]]]
    gaps = [ms for (ms,) in platform.select("scoring", 'SELECT "end" - start FROM gaps')]
    lags = [record["lag_ms"] for record in cup.records]
    print(
        f"  {players} players, {watching} spectators: {len(matches)} matches and {len(lags)} runs "
        f"in {cup.seconds:.0f} s\n"
        f"  lag_ms {_spread(lags)}\n"
        f"  ms from sending a run to its verdict {_spread(cup.verdict_ms)}\n"
        f"  ms that spectators were behind {_spread([1000 * s for s in seen['delays']])}\n"
        f"  asked to come back: players {cup.refused}, spectators {seen['refused'].total()}\n"
        f"  ms of each gap that the platform noted: {gaps}"
    )
    report("Matches not won by the better game", len(wrong), at_most=0, unit="matches")
    late = 100 * sum(lag > 500 for lag in lags) / len(lags)
    report("Runs with lag_ms over 500", late, at_most=1, unit="%")
    report("Memory at its highest (PSS)", cup.most_bytes / 1e6, at_most=700, unit="MB")


class Cup:
    def __init__(self, platform, path):
        self._platform, self._path = platform, path
        self._dice = random.Random(11)
        self._first_to_play = {}
        self.better = {}  # A match's id, and the id of the player with its better game.
        self.records, self.verdict_ms = [], []
        self.seconds = self.most_bytes = self.refused = 0

    async def play(self, accounts):
        began = time.monotonic()
        async with Client(self._platform.url) as client, asyncio.timeout(LONGEST_CUP_SECONDS):
            status, answer = await client.call(
                "POST", f"/admin{self._path}/start", self._platform.admin.token
            )
            assert status == 200, answer
            weighing = asyncio.create_task(self._watch_memory())
            await asyncio.gather(*(self._compete(client, account) for account in accounts))
            weighing.cancel()
        self.seconds, self.refused = time.monotonic() - began, client.refused.total()

    async def _compete(self, client, account):
        token = account["token"]
        while True:
            status, ticket = await client.call("POST", f"{self._path}/tickets?wait=25", token)
            if status != 201:
                if ticket["code"] in WAITING:
                    continue
                assert status == 409, ticket
                return
            if any(record["ticket"] == ticket["ticket"] for record in account.get("sent", ())):
                await asyncio.sleep(0.25)  # Our run has no verdict yet.
                continue
            await asyncio.sleep(GAME_MS / 1000)
            run = self._run(ticket, account["id"])
            account["sent"], sent = [run], time.monotonic()
            status, record = await client.call("POST", "/runs?wait=25", token, json=run)
            assert status == 202, record
            while record["status"] == "pending":
                _, record = await client.call("GET", f"/runs/{record['id']}?wait=25", token)
            self.verdict_ms.append(1000 * (time.monotonic() - sent))
            self.records.append(record)

    def _run(self, ticket, player_id):
        match = ticket["match"]
        first, is_first_better = self._first_to_play.setdefault(
            match, (player_id, self._dice.random() < 0.5)
        )
        if is_better := (player_id == first) == is_first_better:
            self.better[match] = player_id
        stamps = sorted(self._dice.sample(range(100, 900), BETTER if is_better else WORSE))
        inputs = [*([stamp, "hard"] for stamp in stamps), [GAME_MS, "quit"]]
        return {name: ticket[name] for name in ("mode", "rules", "seed", "ticket")} | {
            "inputs": inputs
        }

    async def _watch_memory(self):

        while True:
            await asyncio.sleep(3)
            self.most_bytes = max(self.most_bytes, await asyncio.to_thread(_pss, self._platform))


async def _sign_up(url, count):
    async with Client(url) as client:
        return await asyncio.gather(*(client.sign_up() for _ in range(count)))


def _pss(platform):
    total = 0
    for process in platform.processes():
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total


def _spread(values):
    cuts = quantiles(values, n=100, method="inclusive")
    return f"median {cuts[49]:.0f}, 95% {cuts[94]:.0f}, 99% {cuts[98]:.0f}, most {max(values):.0f}"
