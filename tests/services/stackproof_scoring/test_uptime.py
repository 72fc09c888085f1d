import pytest

from stackproof_scoring import uptime
from stackproof_scoring.models import db, players
from stackproof_service.clock import now_ms
from stackproof_service.messaging.messages import Gap, Served
from tests.support.messages import migrated


@pytest.fixture(autouse=True)
def _database(tmp_path):
    with migrated(db, tmp_path):
        yield


def report(service, started, through, *gaps):
    spans = [Gap(start=start, end=end) for start, end in gaps]
    with db.write() as session:
        uptime.record(
            session, Served(services=[service], started=started, through=through, gaps=spans)
        )


def gaps(start=0, end=10_000):
    with db.read() as session:
        return [(gap.start, gap.end) for gap in uptime.gaps(session, start, end)]


def test_the_time_between_one_process_and_the_next_is_a_gap():
    report("replay", 100, 97)
    report("replay", 100, 300)
    assert gaps() == []
    report("replay", 900, 897)
    report("replay", 900, 950)
    assert gaps() == [(300, 900)]


def test_a_replica_that_starts_beside_another_makes_no_gap():
    report("replay", 100, 500)
    report("replay", 400, 450)
    assert gaps() == []


def test_gaps_that_overlap_or_are_repeated_become_one():
    report("replay", 0, 999, (100, 200), (500, 600))
    report("scoring", 0, 999, (150, 300))
    report("replay", 0, 999, (100, 200), (500, 650))
    assert gaps() == [(100, 300), (500, 650)]
    assert gaps(250, 400) == [(100, 300)]


def test_a_step_of_the_clock_is_remembered_within_a_longer_gap():
    with db.write() as session:
        uptime.add_gap(session, Gap(start=100, end=500))
        uptime.add_gap(session, Gap(start=200, end=300, clock_stepped=True))
        uptime.add_gap(session, Gap(start=400, end=600))
        assert uptime.gaps(session, 0, 999) == [Gap(start=100, end=600, clock_stepped=True)]


def test_time_is_known_only_as_far_as_every_service_has_reported():
    report("replay", 0, 700)
    report("game-logic", 0, 400)
    with db.read() as session:
        assert [uptime.known_through(session, time) for time in (300, 800)] == [300, 400]


def test_a_time_that_may_have_been_said_before_a_restore_lets_no_deadline_fall():
    before = now_ms()
    with db.write() as session:
        players.note_restore(session)
        assert uptime.known_through(session, before) == 0
        assert uptime.known_through(session, before + 60_000) == before + 60_000
