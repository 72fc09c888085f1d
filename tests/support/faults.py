"""Kills every process of the production topology, in a seeded order, while people play.

The seed fixes the games, the faults and their order. Where each lands is up to the scheduler.
"""

import random
import shutil
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle

import redis
import requests

from stackproof_ops.services import APPS, SERVICES
from tests.support.platform import wait_until
from tests.support.workload import Sprinter

FAULTS = (
    *APPS,
    *(f"{service}-worker" for service in SERVICES),
    "redis, empty",
    "redis, from an old snapshot",
    "postgres",
    "nginx",
)
SPRINTERS = 12
ENTRANTS = 4
ASK_AGAIN = ("opponent_not_ready", "no_open_match")


@dataclass
class Sent:
    """A run that the platform acknowledged, and what its sender was told."""

    caller: object
    run: dict
    record: dict
    game: tuple | None = None  # In a tournament: the match's id and the game's number.


@dataclass
class Ledger:
    """Everything that the players know, from which the outcome is worked out again."""

    runs: list[Sent] = field(default_factory=list)
    tournaments: dict[str, list] = field(default_factory=dict)  # Entrants in seed order, by id.
    countries: dict[str, str] = field(default_factory=dict)  # The last one acknowledged, by id.
    faults: Counter = field(default_factory=Counter)
    retries: Counter = field(default_factory=Counter)


class Storm:
    def __init__(self, platform, *, seed):
        self.ledger = Ledger()
        self._platform = platform
        self._seed = seed
        self._snapshots = []
        self._over = threading.Event()
        self._failed = threading.Event()

    def blow(self, *, runs, faults):
        """Play until both counts are reached, and finish the tournament under way."""
        sprinters = [
            Sprinter(self._platform.sign_up(bot=True), f"{self._seed} {number}")
            for number in range(SPRINTERS)
        ]
        entrants = [self._platform.sign_up(bot=True) for _ in range(ENTRANTS)]
        with ThreadPoolExecutor(SPRINTERS + 2) as pool:
            jobs = [pool.submit(self._guarded, self._hold_tournaments, entrants)]
            jobs.append(pool.submit(self._guarded, self._wander, sprinters[0].caller))
            jobs += [
                pool.submit(self._guarded, self._sprint, number, sprinter, runs / faults)
                for number, sprinter in enumerate(sprinters)
            ]
            try:
                self._guarded(self._cause_faults, runs, faults)
            finally:
                self._over.set()
            for job in jobs:
                job.result()
        for container in self._platform.containers:
            self._platform.wait_for(container)
        return self.ledger

    def _guarded(self, job, *arguments):
        """One failure ends everything, and is the only one reported."""
        try:
            with suppress(_Abandoned):
                job(*arguments)
        except BaseException:
            self._failed.set()
            raise

    def _cause_faults(self, runs, faults):
        dice = random.Random(self._seed)
        with self._platform.paused("game-logic-worker"):
            wait_until(lambda: self._take_snapshot("game-logic"))
        order = []
        while len(order) < faults:
            order += dice.sample(FAULTS, len(FAULTS))
        for number, fault in enumerate(order[:faults]):
            # Runs and faults keep in step, so that every fault meets runs on their way.
            self._wait_for_runs((number + 0.5) * runs / faults)
            self._take_snapshot(*SERVICES)
            self._strike(fault, dice)
            self.ledger.faults[fault] += 1
        self._wait_for_runs(runs)

    def _wait_for_runs(self, count):
        wait_until(lambda: len(self.ledger.runs) >= count or self._failed.is_set(), interval=0.005)
        if self._failed.is_set():
            raise _Abandoned

    def _strike(self, fault, dice):
        victims = self._platform.replicas(fault.partition(",")[0])
        victims = dice.sample(victims, dice.randint(1, len(victims)))
        downtime, age = dice.uniform(0, 0.5), dice.random()
        for victim in victims:
            self._platform.crash(victim)
        time.sleep(downtime)
        dump = self._platform.volumes / "dump.rdb"
        if fault.endswith("snapshot"):
            shutil.copy(self._snapshots[int(age * len(self._snapshots))], dump)
        for victim in victims:
            self._platform.launch(victim)
        if fault.startswith("redis"):  # The others recover while the next faults land.
            self._platform.wait_for(victims[0])
            dump.unlink(missing_ok=True)

    def _take_snapshot(self, *queues):
        """Kept only if it holds messages, which its return will deliver late and twice."""
        with redis.Redis.from_url(self._platform.redis_url) as server:
            _, queued = server.pipeline(transaction=False).save().exists(*queues).execute()
        dump = self._platform.volumes / "dump.rdb"
        if queued:
            self._snapshots.append(dump.rename(dump.with_stem(f"old-{len(self._snapshots)}")))
        dump.unlink(missing_ok=True)
        return queued

    def _wander(self, caller):
        """Keeps account, its worker and game-logic's gunicorn at work when they are killed."""
        for country in cycle(("JP", "GB", "BR", "KE", "NZ")):
            moved = self._insist(caller, "PATCH", "/accounts/me", json={"country": country})
            ticket = self._insist(caller, "POST", "/tickets", json={"mode": "sprint"})
            document = self._insist(caller, "HEAD", "/openapi.json")
            assert [each.status_code for each in (moved, ticket, document)] == [200, 201, 200]
            self.ledger.countries[caller.id] = country
            if self._over.wait(0.2):
                return

    def _sprint(self, number, sprinter, runs_a_fault):
        dice = random.Random(f"{self._seed} {number}")
        while not self._over.is_set():
            if len(self.ledger.runs) > (self.ledger.faults.total() + 2) * runs_a_fault:
                self._over.wait(0.01)
                continue
            run, luck = sprinter.next_run(), dice.random()
            if luck < 0.05:
                run["inputs"] = [*run["inputs"][:-40], [run["inputs"][-40][0], "quit"]]
            elif luck < 0.1:
                run["claim"] = {"lines": 39}
            record = self._submit(sprinter.caller, run, wait=dice.choice([0, 0, 0.2]))
            self.ledger.runs.append(Sent(sprinter.caller, run, record))

    def _hold_tournaments(self, entrants):
        admin = self._platform.admin
        while not self._over.is_set():
            form = {"name": "Storm", "mode": "challenge", "format": "single_elimination"}
            created = self._insist(admin, "POST", "/admin/tournaments", json=form)
            assert created.status_code == 201, created.text
            tournament = created.json()["id"]
            entrants = random.Random(len(self.ledger.tournaments)).sample(entrants, ENTRANTS)
            names = {"usernames": [caller.username for caller in entrants]}
            # Either may be refused as a repeat, if the first answer was lost.
            self._insist(admin, "POST", f"/admin/tournaments/{tournament}/entrants", json=names)
            self._insist(admin, "POST", f"/admin/tournaments/{tournament}/start")
            self.ledger.tournaments[tournament] = entrants
            with ThreadPoolExecutor(ENTRANTS) as pool:
                jobs = [pool.submit(self._guarded, self._compete, tournament, e) for e in entrants]
            for job in jobs:
                job.result()

    def _compete(self, tournament, caller):
        path = f"/tournaments/{tournament}"
        while not self._failed.is_set():
            answer = self._insist(caller, "POST", f"{path}/tickets", params={"wait": 2})
            if answer.status_code == 201:
                ticket = answer.json()
                run = _short_game(ticket, random.Random(ticket["seed"] + caller.id))
                record = self._submit(caller, run, wait=0)
                self.ledger.runs.append(
                    Sent(caller, run, record, (ticket["match"], ticket["game"]))
                )
                self._await_verdict(caller, record)
            elif answer.json()["code"] not in ASK_AGAIN:
                assert answer.json()["code"] in ("no_games_left", "not_running"), answer.text
                return

    def _await_verdict(self, caller, record):
        path = f"/runs/{record['id']}?wait=2"
        wait_until(
            lambda: self._insist(caller, "GET", path).json()["status"] != "pending", timeout=300
        )

    def _submit(self, caller, run, *, wait):
        answer = self._insist(caller, "POST", "/runs", json=run, params={"wait": wait})
        assert answer.status_code in (200, 202), answer.text
        return answer.json()

    def _insist(self, caller, method, path, **options):
        """Ask until there is an answer, as a client does. A 500 is an answer, and a wrong one."""

        def answered():
            if self._failed.is_set():
                raise _Abandoned
            try:
                answer = caller.request(method, path, **options)
            except requests.RequestException:
                self.ledger.retries["no answer"] += 1
                return None
            if answer.status_code == 503:
                self.ledger.retries["503"] += 1
                return None
            assert answer.status_code < 500, answer.text
            return [answer]

        return wait_until(answered, timeout=180, interval=0.2)[0]


class _Abandoned(Exception):
    """Another thread has failed."""


def _short_game(ticket, dice):
    """Over in moments, so it is live unless a fault holds it up. Its score varies, and can tie."""
    drops = dice.randint(1, 6)
    inputs = [[10 * number, "hard"] for number in range(drops)] + [[10 * drops, "quit"]]
    return {name: ticket[name] for name in ("mode", "rules", "seed", "ticket")} | {"inputs": inputs}
