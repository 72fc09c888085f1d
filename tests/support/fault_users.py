"""The users of a fault run, who repeat each request until it is answered."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count, cycle, takewhile

import requests

from tests.support.ledger import Sent
from tests.support.platform import wait_until
from tests.support.replay_files import as_bytes, jstris_file, tetrio_file

ENTRANTS = 4
ASK_AGAIN = ("opponent_not_ready", "no_open_match")


class Abandoned(Exception):
    """Another thread has failed."""


class Users:
    """Each public method is one user, who goes on until `over` is set."""

    def __init__(self, platform, ledger, seed):
        self.ledger = ledger
        self.over = threading.Event()
        self.failed = threading.Event()
        self._platform = platform
        self._seed = seed
        self._broadcasters = set()  # A match, a game's number and a player's id.

    def guarded(self, job, *arguments):
        """One failure ends everything, and is the only one reported."""
        try:
            with suppress(Abandoned):
                job(*arguments)
        except BaseException:
            self.failed.set()
            raise

    def change_country(self, caller):
        """Keeps account, its worker and game-logic's gunicorn at work when they are killed."""
        for country in cycle(("JP", "GB", "BR", "KE", "NZ")):
            moved = self._insist(caller, "PATCH", "/accounts/me", json={"country": country})
            ticket = self._insist(caller, "POST", "/tickets", json={"mode": "sprint"})
            document = self._insist(caller, "HEAD", "/openapi.json")
            assert [each.status_code for each in (moved, ticket, document)] == [200, 201, 200]
            self.ledger.countries[caller.id] = country
            if self.over.wait(0.2):
                return

    def sprint(self, number, sprinter, runs_a_fault):
        dice = random.Random(f"{self._seed} {number}")
        while not self.over.is_set():
            if len(self.ledger.runs) > (self.ledger.faults.total() + 2) * runs_a_fault:
                self.over.wait(0.05)
                continue
            run, luck = sprinter.next_run(), dice.random()
            if luck < 0.05:
                run["inputs"] = [*run["inputs"][:-40], [run["inputs"][-40][0], "quit"]]
            elif luck < 0.1:
                run["claim"] = {"lines": 39}
            record = self._submit(sprinter.caller, run, wait=dice.choice([0, 0, 0.2]))
            self.ledger.runs.append(Sent(sprinter.caller, run, record))

    def import_files(self, caller):
        for number in takewhile(self._await_faults, count()):
            seed = self._seed * 100_000 + number + 1
            file = tetrio_file(seed) if number % 2 else jstris_file(f"{seed:x}")
            answer = self._insist(caller, "POST", "/imports", data=as_bytes(file))
            assert answer.status_code in (200, 202), answer.text
            self.ledger.imports.append(Sent(caller, file, answer.json()))

    def broadcast_games(self, caller):
        """Each begins before a fault, goes on after it until it is seen whole, and is submitted."""
        while not self.over.is_set():
            ticket = self._insist(caller, "POST", "/tickets", json={"mode": "challenge"}).json()
            run = _short_game(ticket, random.Random(ticket["seed"]))
            start, seen = self._broadcast_part(caller, run, 0)
            self._await_faults(self.ledger.faults.total() + 1)
            while seen != run["inputs"]:
                start, seen = self._broadcast_part(caller, run, start)
            self.ledger.broadcasts["watched to the end"] += 1
            self.ledger.runs.append(Sent(caller, run, self._submit(caller, run, wait=0)))

    def hold_tournaments(self, entrants):
        admin = self._platform.admin
        while not self.over.is_set():
            form = {"name": "Faults", "mode": "challenge", "format": "single_elimination"}
            form["season"] = self.ledger.season["id"]
            once = {"Idempotency-Key": f"{form['season']} {len(self.ledger.tournaments)}"}
            created = self._insist(admin, "POST", "/admin/tournaments", json=form, headers=once)
            assert created.status_code == 201, created.text
            tournament = created.json()["id"]
            entrants = random.Random(len(self.ledger.tournaments)).sample(entrants, ENTRANTS)
            names = {"usernames": [caller.username for caller in entrants]}
            # Either may be refused as a repeat, if the first answer was lost.
            self._insist(admin, "POST", f"/admin/tournaments/{tournament}/entrants", json=names)
            self._insist(admin, "POST", f"/admin/tournaments/{tournament}/start")
            self.ledger.tournaments[tournament] = entrants
            with ThreadPoolExecutor(ENTRANTS) as pool:
                jobs = [pool.submit(self.guarded, self._compete, tournament, e) for e in entrants]
            for job in jobs:
                job.result()

    def _compete(self, tournament, caller):
        path = f"/tournaments/{tournament}"
        while not self.failed.is_set():
            answer = self._insist(caller, "POST", f"{path}/tickets", params={"wait": 2})
            if answer.status_code == 201:
                ticket = answer.json()
                run = _short_game(ticket, random.Random(ticket["seed"] + caller.id))
                self._broadcast_once(caller, ticket, run, tournament)
                record = self._submit(caller, run, wait=0)
                self.ledger.runs.append(
                    Sent(caller, run, record, (ticket["match"], ticket["game"]))
                )
                self._await_verdict(caller, record)
            elif answer.json()["code"] not in ASK_AGAIN:
                assert answer.json()["code"] in ("no_games_left", "not_running"), answer.text
                return

    def _broadcast_part(self, caller, run, start):
        """Gives the index to go on from, and the inputs that a spectator then saw."""
        part = {"ticket": run["ticket"], "from": start, "inputs": run["inputs"][start : start + 1]}
        answer = self._insist(caller, "POST", "/broadcasts", json=part)
        if answer.status_code != 200:
            assert answer.json()["code"] == "gap", answer.text
            self.ledger.broadcasts["lost by Redis and sent again"] += 1
            return answer.json()["expected"], None
        return answer.json()["next"], self._watch(answer.json()["id"], run).get("inputs")

    def _broadcast_once(self, caller, ticket, run, tournament):
        """A tournament's player does not wait for it. The opponent must learn nothing from it."""
        game = ticket["match"], ticket["game"]
        self._broadcasters.add((*game, caller.id))
        part = {"ticket": run["ticket"], "from": 0, "inputs": run["inputs"]}
        with suppress(requests.RequestException):
            answer = caller.post("/broadcasts", json=part)
            assert answer.status_code in (200, 503), answer.text
            if answer.ok:
                seen = self._watch(answer.json()["id"], run)
                others = [one for one in self.ledger.tournaments[tournament] if one is not caller]
                if not any((*game, one.id) in self._broadcasters for one in others):
                    assert not any(map(seen.get, ("seed", "inputs"))), f"a leak: {seen}"
                self.ledger.broadcasts["in tournaments"] += 1

    def _watch(self, broadcast_id, run):
        """It may be lost or behind, but never wrong."""
        answer = self._insist(self._platform.anonymous, "GET", f"/broadcasts/{broadcast_id}")
        if answer.status_code == 404:
            return {}
        seen = answer.json()
        assert seen["inputs"] == run["inputs"][: seen["next"]], seen
        assert seen["seed"] in (None, run["seed"]), seen
        return seen

    def _await_faults(self, total):
        """Gives whether the fault run is still going on."""
        while self.ledger.faults.total() < total and not self.over.wait(0.05):
            pass
        return not self.over.is_set()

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
            if self.failed.is_set():
                raise Abandoned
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


def _short_game(ticket, dice):
    """Over in moments, so it is live unless a fault holds it up. Its score varies, and can tie."""
    drops = dice.randint(1, 6)
    inputs = [[10 * number, "hard"] for number in range(drops)] + [[10 * drops, "quit"]]
    return {name: ticket[name] for name in ("mode", "rules", "seed", "ticket")} | {"inputs": inputs}
