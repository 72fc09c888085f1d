"""Kills every process of the production topology, in a seeded order, while people play.

The seed fixes the games, the faults and their order. Where each lands is up to the scheduler.
"""

import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import redis
import requests
from standardwebhooks import WebhookVerificationError

from stackproof_ops.services import APPS, SERVICES
from tests.support.fault_users import ENTRANTS, Abandoned, Users
from tests.support.ledger import Ledger
from tests.support.platform import wait_until
from tests.support.receiver import Receiver
from tests.support.site import answer_of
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
REFUSES_EVERY = 7  # The receiver refuses one event in so many, the first time that it comes.


class FaultRun:
    """The platform needs `webhooks_allow_private="on"`. Check the ledger before leaving."""

    def __init__(self, platform, *, seed):
        self.ledger = Ledger()
        self._platform = platform
        self._seed = seed
        self._snapshots = []
        self._users = Users(platform, self.ledger, seed)
        self._receiver = Receiver()
        self._receiver.answer = self._answer_webhook
        self._event_ids = set()

    def __enter__(self):
        self._receiver.__enter__()
        admin, season = self._platform.admin, {"name": "Faults", "points": [10, 6, 3]}
        self.ledger.season = answer_of(admin.post("/admin/seasons", json=season))
        self.ledger.webhook = answer_of(
            admin.post("/admin/webhooks", json={"url": self._receiver.url})
        )
        return self

    def __exit__(self, *_):
        with suppress(requests.RequestException):  # After a failure, nginx may be down.
            self._platform.admin.delete(f"/admin/webhooks/{self.ledger.webhook['id']}")
        self._receiver.__exit__()

    def run(self, *, runs, faults):
        """Play until both counts are reached, and finish the tournament under way."""
        users = self._users
        sprinters = [
            Sprinter(self._platform.sign_up(bot=True), f"{self._seed} {number}")
            for number in range(SPRINTERS)
        ]
        entrants = [self._platform.sign_up(bot=True) for _ in range(ENTRANTS)]
        work = [
            (users.hold_tournaments, entrants),
            (users.change_country, sprinters[0].caller),
            (users.import_files, sprinters[1].caller),
            (users.broadcast_games, sprinters[2].caller),
            *((users.sprint, number, one, runs / faults) for number, one in enumerate(sprinters)),
        ]
        with ThreadPoolExecutor(len(work)) as pool:
            jobs = [pool.submit(users.guarded, *each) for each in work]
            try:
                users.guarded(self._cause_faults, runs, faults)
            finally:
                users.over.set()
            for job in jobs:
                job.result()
        for container in self._platform.containers:
            self._platform.wait_for(container)
        return self.ledger

    def _answer_webhook(self, received):
        """The signature is checked now, since it is good for only five minutes."""
        is_new = received.id not in self._event_ids
        self._event_ids.add(received.id)
        status = 500 if is_new and len(self._event_ids) % REFUSES_EVERY == 1 else 204
        try:
            received.verified(self.ledger.webhook["secret"])
        except WebhookVerificationError:
            status = 401
        self.ledger.deliveries.append((received, status))
        return status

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
            self._cause(fault, dice)
            self.ledger.faults[fault] += 1
        self._wait_for_runs(runs)

    def _wait_for_runs(self, count):
        wait_until(
            lambda: len(self.ledger.runs) >= count or self._users.failed.is_set(), interval=0.02
        )
        if self._users.failed.is_set():
            raise Abandoned

    def _cause(self, fault, dice):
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
