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


def measure(platform, *, players, watching, watch, in_browsers=False):
    accounts, path = enter(platform, players, {"format": "single_elimination"})
    cup = (CupInBrowsers if in_browsers else Cup)(platform, path)
    with audience(platform.url, path, watching, watch) as seen:
        cup.start()
        uvloop.run(cup.play(accounts))
    behind_ms = [1000 * seconds for seconds in seen["delays"]]
    report_on(cup, players - 1, watching, behind_ms, seen["refused"])


def enter(platform, players, form, *, bot=False):
    """New accounts, and the path of a new tournament that has them as its entrants."""
    accounts = uvloop.run(_sign_up(platform.url, players, bot))
    form = {"name": "Event night", "mode": "marathon"} | form
    path = f"/tournaments/{platform.admin.post('/admin/tournaments', json=form).json()['id']}"
    names = [account["username"] for account in accounts]
    platform.admin.post(f"/admin{path}/entrants", json={"usernames": names}).raise_for_status()
    return accounts, path


def report_on(cup, match_count, watching, behind_ms, refused):
    """The players' targets, which no audience may cost them."""
    platform = cup.platform
    matches = [one for one in platform.anonymous.entries(f"{cup.path}/matches") if one["winner"]]
    assert len(matches) == match_count, f"only {len(matches)} matches were decided"
    wrong = [one for one in matches if one["winner"]["id"] != cup.better[one["id"]]]
    gaps = [ms for (ms,) in platform.select("scoring", 'SELECT "end" - start FROM gaps')]
    lags = [record["lag_ms"] for record in cup.records]
    print(
        f"  {watching} spectators: {len(matches)} matches and {len(lags)} runs "
        f"in {cup.seconds:.0f} s\n"
        f"  lag_ms {spread(lags)}\n"
        f"  ms from sending a run to its verdict {spread(cup.verdict_ms)}\n"
        f"  ms that spectators were behind {spread(behind_ms)}\n"
        f"  asked to come back: players {cup.refused}, spectators {refused.total()}\n"
        f"  ms of each gap that the platform noted: {gaps}"
    )
    report("Matches not won by the better game", len(wrong), at_most=0, unit="matches")
    late = 100 * sum(lag > 500 for lag in lags) / len(lags)
    report("Runs with lag_ms over 500", late, at_most=1, unit="%")
    report("Memory at its highest (PSS)", cup.most_bytes / 1e6, at_most=700, unit="MB")


class Cup:
    TICKET_REQUEST = None

    def __init__(self, platform, path):
        self.platform, self.path = platform, path
        self._dice = random.Random(11)
        self._first_to_play = {}
        self.better = {}  # A match's id, and the id of the player with its better game.
        self.records, self.verdict_ms = [], []
        self.background = []  # Tasks that must end before the client closes.
        self.seconds = self.most_bytes = self.refused = 0

    def start(self):
        self.platform.admin.post(f"/admin{self.path}/start").raise_for_status()

    async def play(self, accounts):
        began = time.monotonic()
        async with Client(self.platform.url) as client, asyncio.timeout(LONGEST_CUP_SECONDS):
            weighing = asyncio.create_task(self._watch_memory())
            await asyncio.gather(*(self._compete(client, account) for account in accounts))
            await asyncio.gather(*self.background)
            weighing.cancel()
        self.seconds, self.refused = time.monotonic() - began, client.refused.total()

    async def _compete(self, client, account):
        token = account["token"]
        while True:
            status, ticket = await client.call(
                "POST", f"{self.path}/tickets?wait=25", token, json=self.TICKET_REQUEST
            )
            if status != 201:
                if ticket["code"] in WAITING:
                    continue
                assert status == 409, ticket
                return
            if any(record["ticket"] == ticket["ticket"] for record in account.get("sent", ())):
                await asyncio.sleep(0.25)  # Our run has no verdict yet.
                continue
            run = {name: ticket[name] for name in ("mode", "rules", "seed", "ticket")}
            run["inputs"] = await self.play_game(client, account, ticket)
            account["sent"], sent = [run], time.monotonic()
            status, record = await client.call("POST", "/runs?wait=25", token, json=run)
            assert status == 202, record
            while record["status"] == "pending":
                _, record = await client.call("GET", f"/runs/{record['id']}?wait=25", token)
            self.verdict_ms.append(1000 * (time.monotonic() - sent))
            self.records.append(record)

    async def play_game(self, _client, account, ticket):
        """Its inputs, once it has ended."""
        await asyncio.sleep(GAME_MS / 1000)
        drops = BETTER if self.is_better(ticket, account["id"]) else WORSE
        stamps = sorted(self._dice.sample(range(100, 900), drops))
        return [*([stamp, "hard"] for stamp in stamps), [GAME_MS, "quit"]]

    def is_better(self, ticket, player_id):
        match = ticket["match"]
        first, is_first_better = self._first_to_play.setdefault(
            match, (player_id, self._dice.random() < 0.5)
        )
        if is_better := (player_id == first) == is_first_better:
            self.better[match] = player_id
        return is_better

    async def _watch_memory(self):
        while True:
            await asyncio.sleep(3)
            self.most_bytes = max(self.most_bytes, await asyncio.to_thread(_pss, self.platform))


class CupInBrowsers(Cup):
    """Each player also waits for news of their own tournaments, as every page of ours does."""

    async def _compete(self, client, account):
        await asyncio.gather(super()._compete(client, account), self._follow(client, account))

    async def _follow(self, client, account):
        query = ""
        while True:
            status, news = await client.call("GET", f"/tournaments/mine{query}", account["token"])
            assert status == 200, news
            if news["entries"][0]["tournament"]["status"] == "finished":
                return
            query = f"?cursor={news['cursor']}&wait=25"


async def _sign_up(url, count, bot):
    async with Client(url) as client:
        return await asyncio.gather(*(client.sign_up(bot=bot) for _ in range(count)))


def _pss(platform):
    total = 0
    for process in platform.processes():
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total


def percentile(values, percent):
    return quantiles(values, n=100, method="inclusive")[percent - 1]


def spread(values):
    median, high, higher = (percentile(values, percent) for percent in (50, 95, 99))
    return f"median {median:.0f}, 95% {high:.0f}, 99% {higher:.0f}, most {max(values):.0f}"
