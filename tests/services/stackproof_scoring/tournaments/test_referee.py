from concurrent.futures import ThreadPoolExecutor

import pytest

from stackproof_service.clock import now_ms
from tests.support.scoring_app import ok, refusal, run_on

OFFLINE = {"time_ms": 1000, "timing": "offline"}


def games(cup):
    return [(game["status"], cup.seed(game["winner"])) for game in cup.match(1)["games"]]


@pytest.mark.parametrize(
    ("options", "first", "second", "winner"),
    [
        ({}, {"time_ms": 2000}, {"time_ms": 1999}, 2),
        ({}, {"lines": 39}, {"time_ms": 900_000}, 2),
        ({}, {"lines": 3}, {"lines": 2}, 1),
        ({}, OFFLINE, {"lines": 0}, 2),
        ({}, {"time_ms": 1000, "reason": "claim_mismatch"}, {"lines": 0}, 2),
        ({}, OFFLINE, OFFLINE | {"time_ms": 5}, None),
        ({}, {"time_ms": 1000}, {"time_ms": 1000}, None),
        ({"mode": "marathon"}, {"time_ms": 5, "score": 1}, {"score": 2}, 2),
        ({"require_paced": True}, {"time_ms": 1000}, {"time_ms": 2000, "paced": True}, 2),
    ],
)
def test_the_better_run_that_counts_wins_the_game(scoring, options, first, second, winner):
    cup = scoring.start(entrants=2, **options)
    one, other = cup.begin(1, 2)
    scoring.rank(run_on(one, **first), run_on(other, **second))
    scoring.settle()
    assert games(cup) == [("finished" if winner else "tied", winner)]
    assert cup.outcome(1) == (winner, winner and "games")


def test_a_tie_is_played_again_and_most_games_win_the_match(scoring):
    cup = scoring.start(entrants=2, best_of=3)
    scoring.rank(*(run_on(ticket, 1000) for ticket in cup.begin(1, 2)))
    for winner, loser in [(2, 1), (1, 2), (2, 1)]:
        assert cup.status == "running"
        cup.play(winner, loser)
    assert [side["wins"] for side in cup.match(1)["sides"]] == [1, 2]
    assert (cup.outcome(1), cup.status) == ((2, "games"), "finished")


def test_verdicts_that_arrive_at_once_and_twice_advance_the_bracket_once(scoring):
    cup = scoring.start(entrants=4)
    tickets = [*cup.begin(1, 4), *cup.begin(2, 3)]
    runs = [run_on(ticket, 1000 + index) for index, ticket in enumerate(tickets)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(scoring.rank, runs * 2))
    assert cup.pair(cup.match(3)) == [1, 2]
    events = cup.events()
    assert [events.count(kind) for kind in ("run_judged", "match_finished", "match_opened")] == [
        4,
        2,
        3,
    ]


def test_a_run_received_in_time_counts_however_late_it_is_verified(scoring):
    cup = scoring.start(entrants=2, match_minutes=10)
    one, other = cup.begin(1, 2)
    scoring.rank(run_on(one, 2000))
    in_the_queue, still_pending_from = run_on(other, 1000), now_ms()
    scoring.skip(minutes=60)
    scoring.settle(through=still_pending_from)
    assert cup.match(1)["status"] == "open"
    scoring.rank(in_the_queue)
    assert cup.outcome(1) == (2, "games")


def test_a_run_received_after_the_deadline_does_not_count(scoring):
    cup = scoring.start(entrants=2, match_minutes=10)
    one, other = cup.begin(1, 2)
    scoring.rank(run_on(one))
    scoring.skip(minutes=11)
    scoring.rank(run_on(other, 1000))
    scoring.settle()
    assert cup.outcome(1) == (1, "games")


def test_a_deadline_goes_to_the_leader_or_to_the_only_one_there_or_else_to_the_organiser(scoring):
    cup = scoring.start(entrants=8, best_of=3, match_minutes=10)
    _, survivor = cup.begin(1, 8)
    scoring.rank(run_on(survivor))
    cup.ask(5)
    cup.play(2, 7)
    cup.play(7, 2)
    scoring.skip(minutes=11)
    scoring.settle()
    scoring.settle()
    assert [cup.outcome(number) for number in (1, 2)] == [(8, "deadline"), (5, "no_show")]
    flagged = cup.matches(flagged="true")
    assert [(m["number"], m["status"], m["flag"]) for m in flagged] == [
        (3, "open", "overdue"),
        (4, "open", "overdue"),
    ]
    assert cup.events().count("match_flagged") == 2


def test_without_a_deadline_a_missing_run_loses_when_its_ticket_expires(scoring):
    cup = scoring.start(entrants=2)
    scoring.rank(run_on(cup.begin(1, 2)[1]))
    scoring.skip(minutes=179)
    scoring.settle()
    assert games(cup) == [("playing", None)]
    scoring.skip(minutes=2)
    scoring.settle()
    assert cup.outcome(1) == (2, "games")


@pytest.mark.parametrize(("decision", "winner"), [("approved", 1), ("removed", 2)])
def test_a_held_run_keeps_its_game_waiting_past_the_deadline(scoring, decision, winner):
    cup = scoring.start(entrants=2, match_minutes=10)
    one, other = cup.begin(1, 2)
    held = run_on(one, 1000, held=True)
    scoring.rank(held, run_on(other, 2000))
    assert refusal(cup.ask(2)) == (409, "run_held")
    scoring.skip(minutes=11)
    scoring.settle()
    assert (games(cup), cup.match(1)["flag"]) == ([("held", None)], "held")
    scoring.revise(held, **{decision: True})
    assert (cup.outcome(1), cup.match(1)["flag"]) == ((winner, "games"), None)


def test_a_revision_changes_a_game_of_an_open_match(scoring):
    cup = scoring.start(entrants=2, best_of=3)
    best, _ = cup.play(1, 2)
    scoring.revise(best, removed=True)
    assert games(cup) == [("finished", 2)]


def test_a_revision_flags_a_finished_match_and_does_not_rewrite_it(scoring):
    cup = scoring.start(entrants=2)
    best, _ = cup.play(1, 2)
    unchanged = scoring.revise(best)
    assert cup.match(1)["flag"] is None
    scoring.revise(unchanged, removed=True)
    assert (cup.outcome(1), cup.match(1)["flag"]) == ((1, "games"), "revised")
    confirmed = ok(cup.decide(1, 1))
    assert (confirmed["flag"], confirmed["decided_by"]) == (None, "games")


def test_a_qualifier_ranks_best_attempts_and_ends_when_all_are_in(scoring):
    cup = scoring.start("qualifier", 5, attempts=2)
    attempts = {2: [3000, 1000], 1: [1000, 4000], 3: [None, None]}
    for seed, times in attempts.items():
        for time_ms in times:
            scoring.skip(seconds=1)
            scoring.rank(run_on(ok(cup.ask(seed)), time_ms))
    for seed in (4, 4, 5, 5):
        assert cup.status == "running"
        scoring.rank(run_on(ok(cup.ask(seed)), **OFFLINE))
    assert (cup.places(), cup.status) == ({2: 1, 1: 2, 3: 3, 4: None, 5: None}, "finished")
    first, second = (row["best"] for row in cup.show()["standings"][:2])
    assert first["ranked_ms"] == second["ranked_ms"] == 1000
    assert first["received_at"] < second["received_at"]


def test_a_closed_qualifier_waits_for_runs_in_the_queue_and_for_the_moderator(scoring):
    cup = scoring.start("qualifier", 3)
    held = run_on(ok(cup.ask(2)), 1000, held=True)
    unsent = ok(cup.ask(3))
    ok(cup.manage("POST", "/close"))
    scoring.skip(seconds=1)
    assert refusal(cup.ask(1)) == (409, "deadline_passed")
    scoring.rank(held, run_on(unsent, 500))
    scoring.settle()
    assert cup.status == "running"
    scoring.revise(held, approved=True)
    scoring.settle()
    assert (cup.places(), cup.status) == ({2: 1, 1: None, 3: None}, "finished")


def test_a_revision_only_flags_a_finished_qualifier_until_it_is_reopened(scoring):
    cup = scoring.start("qualifier", 2, attempts=1)
    best = run_on(ok(cup.ask(1)), 1000)
    scoring.rank(best, run_on(ok(cup.ask(2)), 2000))
    scoring.revise(best, removed=True)
    assert (cup.order(), cup.show()["standings"][0]["flag"]) == ([1, 2], "revised")
    ok(cup.manage("PUT", "/deadline", json={"closes_at": scoring.in_minutes(1)}))
    assert (cup.order(), cup.status) == ([2, 1], "finished")


def test_a_cancelled_tournament_is_moved_by_neither_runs_nor_deadlines(scoring):
    cup = scoring.start(entrants=2, match_minutes=10)
    one, other = cup.begin(1, 2)
    ok(cup.manage("POST", "/cancel"))
    scoring.rank(run_on(one, 1000), run_on(other, 2000))
    scoring.skip(minutes=11)
    scoring.settle()
    assert (cup.status, cup.outcome(1)) == ("cancelled", (None, None))
    assert refusal(cup.decide(1, 1)) == refusal(cup.ask(1)) == (409, "not_running")


@pytest.mark.parametrize(("askers", "winner"), [([2], 2), ([2, 1], None)])
def test_with_a_seed_each_whoever_collects_a_ticket_was_ready(scoring, askers, winner):
    cup = scoring.start(entrants=2, seeds="per_player", match_minutes=10)
    for seed in askers:
        ok(cup.ask(seed))
    scoring.skip(minutes=11)
    scoring.settle()
    assert cup.outcome(1) == (winner, winner and "no_show")
