"""The public feed, and the changes that its events carry."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from stackproof_scoring.models import db
from stackproof_scoring.tournaments import feed
from stackproof_scoring.tournaments.api import publishing
from stackproof_scoring.tournaments.models import Event
from tests.support.scoring_app import WHY, ok, run_on


class OpenPage:
    """Loads a tournament once, and from then on reads only its events."""

    def __init__(self, cup):
        self.cup = cup
        self.tournament = cup.show()
        self.matches = {match["id"]: match for match in cup.matches()}

    def check(self):
        self.cup.scoring.settle()
        for event in self.cup.scoring.entries(
            f"{self.cup.path}/events", cursor=self.tournament["cursor"]
        ):
            self.apply(event["changes"] or {})
            self.tournament["cursor"] = event["id"]
        assert self.tournament == self.cup.show()
        assert self.matches == {match["id"]: match for match in self.cup.matches()}

    def apply(self, changes):
        self.tournament |= changes.get("tournament", {})
        self.matches |= {match["id"]: match for match in changes.get("matches", ())}
        for match_id in changes.get("removed_matches", ()):
            self.matches.pop(match_id, None)
        if changes.get("refetch_matches"):
            self.matches = {match["id"]: match for match in self.cup.matches()}
        rows = {row["player"]["id"]: row for row in self.tournament["standings"]}
        for player_id, fields in changes.get("standings", {}).items():
            rows[player_id] = fields and rows.get(player_id, {}) | fields
        by_seed = {row["seed"]: row for row in rows.values() if row}
        self.tournament["standings"] = [by_seed[seed] for seed in changes.get("order", by_seed)]


@pytest.fixture(params=[64, 2], ids=["small", "large"])
def either_size(request, monkeypatch):
    monkeypatch.setattr(publishing, "PUBLISHED_AT_ONCE", request.param)


@pytest.mark.parametrize("format_", ["double_elimination", "round_robin", "swiss"])
def test_a_page_that_applies_the_events_never_needs_to_fetch_again(scoring, either_size, format_):
    cup = scoring.create(format_, 6)
    page = OpenPage(cup)
    ok(cup.manage("DELETE", f"/entrants/{cup.name(6)}"))
    ok(cup.manage("PUT", "/seeding", json={"by": "hand", "usernames": [cup.name(3)]}))
    page.check()
    ok(cup.manage("POST", "/start"))
    page.check()
    ok(cup.manage("PUT", "/deadline", json={"closes_at": scoring.in_minutes(600)}))
    page.check()
    first = cup.matches(status="open")[0]
    one, other = cup.pair(first)
    cup.ask(one)
    page.check()
    cup.play(one, other)
    page.check()
    cup.decide_all(max)
    page.check()
    ok(cup.rule("DELETE", first, "/result?cascade=true", json=WHY))
    page.check()
    ok(cup.disqualify(one))
    page.check()


def test_a_large_draw_is_left_for_the_page_to_fetch(scoring, monkeypatch):
    monkeypatch.setattr(publishing, "MOST_WAITING_MATCHES", 3)
    cup = scoring.create("round_robin", 4)
    page = OpenPage(cup)
    ok(cup.manage("POST", "/start"))
    page.check()
    told = [event["changes"] or {} for event in scoring.entries(f"{cup.path}/events")]
    assert [match["status"] for one in told for match in one.get("matches", ())] == ["open"] * 2


def test_events_carry_the_standings_of_a_qualifier(scoring, either_size):
    cup = scoring.start("qualifier", 3, attempts=1)
    page = OpenPage(cup)
    for seed, held in [(3, False), (2, True), (1, False)]:
        ticket = ok(cup.ask(seed))
        page.check()
        scoring.rank(run_on(ticket, 1000 * seed, held=held))
        page.check()


def test_old_events_keep_no_name(scoring):
    cup = scoring.start(entrants=2)
    cup.play(1, 2)
    scoring.change(cup.players[0], username="renamed_since")
    told = scoring.call("GET", f"{cup.path}/events").text
    assert ("renamed_since" in told, cup.name(1) in told) == (True, False)
    with db.read() as session:
        stored = session.scalars(sa.select(Event.changes).filter_by(tournament_id=cup.id)).all()
    assert cup.players[1].id in str(stored)
    assert cup.name(2) not in str(stored)


def test_a_request_that_finds_no_event_waits_for_the_next(scoring, monkeypatch):
    cup = scoring.start(entrants=2)
    events = f"{cup.path}/events?cursor={cup.show()['cursor']}"
    quiet = ok(scoring.call("GET", events))
    assert quiet == {"entries": [], "next": None, "cursor": cup.show()["cursor"]}
    has_looked, since = threading.Event(), feed.since

    def look(*arguments):
        found = since(*arguments)
        has_looked.set()
        return found

    monkeypatch.setattr(feed, "since", look)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(scoring.call, "GET", f"{events}&wait=30")
        assert has_looked.wait(30)
        cup.ask(2)
        assert [event["type"] for event in ok(waiting.result())["entries"]] == ["player_ready"]


def test_the_feed_tells_a_match_in_order(scoring):
    cup = scoring.start(entrants=2)
    cursor = cup.show()["cursor"]
    cup.play(2, 1)
    told = ok(scoring.call("GET", f"{cup.path}/events?cursor={cursor}"))
    assert [(event["type"], cup.seed(event["player"])) for event in told["entries"]] == [
        ("player_ready", 2),
        ("player_ready", 1),
        ("game_began", None),
        ("run_judged", 2),
        ("run_judged", 1),
        ("game_finished", 2),
        ("match_finished", 2),
        ("finished", None),
    ]
    assert told["cursor"] == cup.show()["cursor"]
