"""The scoring service in this process, on a real database, with a clock that a test can wind on.

The test plays the other services' parts, by handing their messages to scoring's tasks.
"""

import os
import time
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from stackproof_scoring import tasks
from stackproof_scoring.service import SERVICE
from stackproof_service import clock
from stackproof_service.http.app import create_app
from stackproof_service.identity.tickets import Ticket
from stackproof_service.identity.tokens import Token
from stackproof_service.messaging import broker, queues
from stackproof_service.messaging.messages import (
    Gap,
    Outcome,
    PlayerChanged,
    PlayerState,
    Rank,
    Served,
    SettledThrough,
    Simulation,
    Submission,
)
from stackproof_service.settings import settings

WHY = {"reason": "A test"}


@contextmanager
def open_scoring(folder):
    """On SQLite, unless TEST_POSTGRES_URL names a database. Redis is down throughout."""
    with pytest.MonkeyPatch.context() as patch:
        database = os.environ.get("TEST_POSTGRES_URL", f"sqlite:///{folder}/scoring.db")
        patch.setenv("STACKPROOF_SCORING_DATABASE_URL", database)
        patch.setenv("STACKPROOF_REDIS_URL", f"unix://{folder}/none")
        patch.setenv("STACKPROOF_SECRETS", "a secret for the tournament tests")
        patch.setenv("STACKPROOF_RATE_LIMITS", "off")
        patch.setenv("STACKPROOF_LOG_LEVEL", "error")
        patch.setattr(queues, "send", lambda *_: False)
        _forget_settings()
        try:
            SERVICE.database.migrate()
            scoring = ScoringApp()
            patch.setattr(clock, "time", SimpleNamespace(time_ns=scoring.time_ns))
            yield scoring
        finally:
            _forget_settings()


def _forget_settings():
    SERVICE.database.close()
    settings.cache_clear()
    broker.connection.cache_clear()


def refusal(answer):
    return answer.status_code, answer.json.get("code")


def ok(answer):
    assert answer.status_code in (200, 201), answer.text
    return answer.json


class ScoringApp:
    def __init__(self):
        self.app = create_app(SERVICE)
        self._skipped_ns = 0
        self.admin = self.player(roles=["admin"])

    def time_ns(self):
        return time.time_ns() + self._skipped_ns

    def skip(self, *, seconds=0, minutes=0):
        self._skipped_ns += int((seconds + minutes * 60) * 1e9)

    def in_minutes(self, minutes):
        return clock.rfc3339(clock.now_ms() + minutes * 60_000)

    def settle(self, through=None):
        tasks.enforce_deadlines(SettledThrough(time=through or clock.now_ms() + 1))

    def outage(self, seconds):
        """Be down for this long from now, and report it."""
        start = clock.now_ms()
        self.skip(seconds=seconds)
        gap = Gap(start=start, end=clock.now_ms())
        tasks.record_uptime(Served(services=[], started=0, through=gap.end, gaps=[gap]))

    def step_clock(self, seconds):
        """Set the clock forward or back, and report it."""
        before = clock.now_ms()
        self.skip(seconds=seconds)
        start, end = sorted((before, clock.now_ms()))
        gap = Gap(start=start, end=end, clock_stepped=True)
        tasks.record_uptime(Served(services=[], started=0, through=end, gaps=[gap]))

    def players(self, count, **state):
        ids = [clock.new_id() for _ in range(count)]
        made = [
            PlayerState(**{"id": id_, "username": f"p{id_[-12:]}", "division": "human"} | state)
            for id_ in ids
        ]
        tasks.copy_players(PlayerChanged(players=made))
        return made

    def player(self, **state):
        return self.players(1, **state)[0]

    def change(self, player, **state):
        changed = replace(player, version=player.version + 1, **state)
        tasks.copy_players(PlayerChanged(players=[changed]))
        return changed

    def call(self, method, path, player=None, *, scope="all", **options):
        if player:
            token = Token(player.id, player.username, player.division, 1, scope)
            options["headers"] = {"Authorization": f"Bearer {token.sealed}"}
        return self.app.test_client().open(f"/api/v1{path}", method=method, **options)

    def entries(self, path, caller=None, **query):
        query = {"limit": 200} | query
        page = ok(self.call("GET", path, caller, query_string=query))
        rest = page["next"] and self.entries(path, caller, **query | {"cursor": page["next"]})
        return page["entries"] + (rest or [])

    def create(self, format_="single_elimination", entrants=0, *, by=None, **options):
        """A tournament in registration. `entrants` is a number, or the players."""
        form = {"name": "Cup", "mode": "sprint", "format": format_} | options
        created = ok(self.call("POST", "/admin/tournaments", by or self.admin, json=form))
        players = self.players(entrants) if isinstance(entrants, int) else entrants
        cup = Cup(self, created["id"], players)
        if players:
            ok(cup.manage("POST", "/entrants", json={"usernames": [p.username for p in players]}))
        return cup

    def start(self, *arguments, **options):
        cup = self.create(*arguments, **options)
        ok(cup.manage("POST", "/start"))
        return cup

    def rank(self, *runs):
        tasks.rank(Rank(simulations=list(runs)))

    def revise(self, run, **decision):
        submission = replace(run.submission, revision=run.submission.revision + 1, **decision)
        revised = replace(run, submission=submission)
        self.rank(revised)
        return revised


class Cup:
    """One tournament. Players are given by their seeds at entry, and matches by their numbers."""

    def __init__(self, scoring, id_, players):
        self.scoring, self.id, self.players = scoring, id_, players
        self.path = f"/tournaments/{id_}"

    def name(self, seed):
        return self.players[seed - 1].username

    def seed(self, player):
        return player and [one.id for one in self.players].index(player["id"]) + 1

    def show(self):
        return ok(self.scoring.call("GET", self.path))

    @property
    def status(self):
        return self.show()["status"]

    def order(self):
        return [self.seed(row["player"]) for row in self.show()["standings"]]

    def places(self):
        return {self.seed(row["player"]): row["place"] for row in self.show()["standings"]}

    def matches(self, **query):
        return self.scoring.entries(f"{self.path}/matches", **query)

    def match(self, number):
        (match,) = self.matches(number=number)
        return match

    def pair(self, match):
        return [self.seed(player) for player in match["players"]]

    def outcome(self, number):
        match = self.match(number)
        return self.seed(match["winner"]), match["decided_by"]

    def events(self):
        return [event["type"] for event in self.scoring.entries(f"{self.path}/events")]

    def manage(self, method, path, **options):
        return self.scoring.call(method, f"/admin{self.path}{path}", self.scoring.admin, **options)

    def rule(self, method, match, path, **options):
        match = self.match(match) if isinstance(match, int) else match
        path = f"/admin/matches/{match['id']}{path}"
        return self.scoring.call(method, path, self.scoring.admin, **options)

    def decide(self, match, winner, query=""):
        body = {"winner": winner and self.name(winner)} | WHY
        return self.rule("PUT", match, f"/result{query}", json=body)

    def disqualify(self, seed):
        return self.manage("DELETE", f"/entrants/{self.name(seed)}")

    def decide_all(self, choose=min):
        while opened := self.matches(status="open"):
            for match in opened:
                ok(self.decide(match, choose(self.pair(match))))

    def ask(self, seed, query="", **options):
        player = self.players[seed - 1]
        return self.scoring.call("POST", f"{self.path}/tickets{query}", player, **options)

    def leave(self, seed):
        left = self.scoring.call("DELETE", f"{self.path}/ready", self.players[seed - 1])
        assert left.status_code == 204, left.text

    def stay_ready(self, seed, *, minutes):
        """Keep asking, as a player in the lobby does, while time passes. Gives the last answer."""
        for _ in range(round(minutes * 60 / 25)):
            self.ask(seed)
            self.scoring.skip(seconds=25)
            self.scoring.settle()
        return self.ask(seed)

    def own(self, seed, **query):
        player = self.players[seed - 1]
        return ok(self.scoring.call("GET", f"{self.path}/me", player, query_string=query))

    def state(self, seed):
        (entry,) = self.own(seed)["entries"]
        return entry

    def told(self, seed):
        """Every notice that this player has had."""
        return [notice["message"] for notice in self.own(seed, cursor="0-" + "0" * 12)["notices"]]

    def begin(self, one, other):
        """The two players' tickets for their next game."""
        self.ask(one)
        second = ok(self.ask(other))
        return ok(self.ask(one)), second

    def play(self, winner, loser):
        """A whole game. Returns the two runs."""
        first, second = self.begin(winner, loser)
        runs = run_on(first, 50_000), run_on(second, 60_000)
        self.scoring.rank(*runs)
        return runs


def run_on(
    issued, time_ms=None, *, held=False, timing="live", paced=False, reason=None, lag_ms=0, **result
):
    """What game-logic makes of a run received just now; with no time it is a `quit`."""
    ticket = Ticket.unseal(issued["ticket"])
    if time_ms is None and ticket.mode == "sprint":
        reason = reason or "not_completed"
    ranked_ms = time_ms + max(0, lag_ms - 500) if time_ms and timing == "live" else None
    is_mistimed = timing == "offline" and lag_ms
    end = "quit" if time_ms is None else "completed"
    return Simulation(
        submission=Submission(
            run_id=clock.new_id(),
            revision=0,
            player_id=ticket.player_id,
            username="",
            division="human",
            mode=ticket.mode,
            rules=ticket.rules,
            stage=None,
            received_at=clock.now_ms(),
            ticketed=True,
            game=ticket.game,
            approved=False,
            removed=False,
        ),
        outcome=Outcome(
            result={"end": end, "time_ms": time_ms or 0, "lines": 0, "score": 0} | result,
            timing=timing,
            timing_reason=("too_late" if lag_ms > 0 else "too_early") if is_mistimed else None,
            lag_ms=lag_ms,
            ranked_ms=ranked_ms,
            paced=paced,
            reason=reason and {"code": reason, "detail": ""},
        ),
        key=time_ms or 0,
        live_key=time_ms if timing == "live" else None,
        implausible="too fast" if held else None,
    )
