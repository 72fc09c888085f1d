from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from stackproof_scoring.tournaments.api import player_routes, publishing
from stackproof_service.clock import now_ms
from stackproof_service.http import long_poll
from tests.support.scoring_app import ok, refusal, run_on


def seconds_between(earlier, later):
    return (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds()


def test_a_qualifier_ticket_is_given_again_until_a_run_closes_it(scoring):
    cup = scoring.start("qualifier", 2, attempts=2)
    first = ok(cup.ask(1, scope="play"))
    assert ok(cup.ask(1)) == first
    scoring.rank(run_on(first))
    second = ok(cup.ask(1))
    assert len({first["seed"], second["seed"], ok(cup.ask(2))["seed"]}) == 3
    scoring.rank(run_on(second))
    assert refusal(cup.ask(1)) == (409, "no_attempts_left")


def test_a_shared_seed_stays_secret_until_both_players_are_ready(scoring):
    cup = scoring.start(entrants=2)
    assert refusal(cup.ask(1)) == (409, "opponent_not_ready")
    assert [side["ready"] for side in cup.match(1)["sides"]] == [True, False]
    second, first = ok(cup.ask(2)), ok(cup.ask(1))
    assert first["seed"] == second["seed"]
    assert first["ticket"] != second["ticket"]
    for path in ("", "/matches", "/events", "/matches.csv"):
        assert first["seed"] not in scoring.call("GET", cup.path + path).text


def test_readiness_lapses_after_thirty_seconds(scoring):
    cup = scoring.start(entrants=2)
    cup.ask(1)
    scoring.skip(seconds=31)
    assert refusal(cup.ask(2)) == (409, "opponent_not_ready")


def test_a_ticket_collected_late_was_issued_five_seconds_after_the_game_began(scoring):
    cup = scoring.start(entrants=2)
    cup.ask(1)
    prompt = ok(cup.ask(2))
    scoring.skip(seconds=60)
    late = ok(cup.ask(1))
    began_at = cup.match(1)["games"][0]["began_at"]
    assert seconds_between(began_at, prompt["issued_at"]) < 5
    assert seconds_between(began_at, late["issued_at"]) == pytest.approx(5, abs=2)
    assert ok(cup.ask(2)) == prompt


def test_with_a_seed_each_nobody_waits_for_the_opponent_to_begin(scoring):
    cup = scoring.start(entrants=2, seeds="per_player")
    first = ok(cup.ask(1))
    scoring.skip(minutes=10)
    second = ok(cup.ask(2))
    assert first["seed"] != second["seed"]
    assert seconds_between(first["issued_at"], second["issued_at"]) >= 600


def test_the_next_game_waits_for_the_slower_player_and_for_fresh_readiness(scoring):
    cup = scoring.start(entrants=2, best_of=3)
    first, second = cup.begin(1, 2)
    scoring.rank(run_on(first, 1000))
    assert "has not finished" in cup.ask(1).json["detail"]
    scoring.rank(run_on(second, 2000))
    assert refusal(cup.ask(1)) == (409, "opponent_not_ready")
    assert ok(cup.ask(2))["game"] == 2


def test_a_waiting_request_gets_its_ticket_when_the_opponent_is_ready(scoring, wait_until):
    cup = scoring.start(entrants=2)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(cup.ask, 1, "?wait=30")
        wait_until(lambda: "player_ready" in cup.events())
        assert ok(cup.ask(2))["seed"] == ok(waiting.result())["seed"]


def test_a_wait_that_runs_out_says_what_it_was_waiting_for(scoring):
    assert refusal(scoring.start(entrants=2).ask(1, "?wait=0.05")) == (409, "opponent_not_ready")


def test_whoever_cannot_play_is_told_why(scoring):
    cup = scoring.create(entrants=5, match_minutes=10)
    assert refusal(cup.ask(1)) == (409, "not_running")
    ok(cup.manage("POST", "/start"))
    assert refusal(scoring.call("POST", f"{cup.path}/tickets")) == (401, "unauthorized")
    assert refusal(scoring.call("POST", f"{cup.path}/tickets", scoring.admin)) == (
        403,
        "not_entered",
    )
    assert refusal(cup.ask(1)) == (409, "no_open_match")
    ok(cup.decide(1, 4))
    assert refusal(cup.ask(5)) == (409, "no_games_left")
    ok(cup.disqualify(4))
    assert refusal(cup.ask(4)) == (409, "player_out")
    scoring.skip(minutes=11)
    assert refusal(cup.ask(2)) == (409, "deadline_passed")


def test_a_swiss_player_waits_between_rounds_but_not_after_the_last(scoring):
    cup = scoring.start("swiss", 3, rounds=2)
    assert refusal(cup.ask(1)) == (409, "no_open_match")
    ok(cup.decide(1, 2))
    assert refusal(cup.ask(3)) == (409, "no_games_left")


def test_each_stopwatch_starts_a_countdown_after_its_own_ticket_leaves(scoring):
    cup = scoring.start(entrants=2)
    countdown = {"json": {"countdown_ms": 5000}}
    cup.ask(1, **countdown)
    second = ok(cup.ask(2, **countdown))
    scoring.skip(seconds=3)
    first = ok(cup.ask(1, "?countdown_ms=5000"))
    assert all(3000 < ticket["starts_in_ms"] <= 5000 for ticket in (first, second))
    assert seconds_between(second["issued_at"], first["issued_at"]) >= 3
    assert refusal(cup.ask(1, json={"countdown_ms": 5001})) == (422, "invalid")


def test_a_request_that_the_server_is_slow_to_answer_costs_its_player_nothing(scoring, monkeypatch):
    cup = scoring.start(entrants=2)
    cup.ask(1)
    ok(cup.ask(2))
    asked_at = now_ms()
    scoring.skip(seconds=20)
    monkeypatch.setattr(player_routes, "received_at", lambda: asked_at)
    assert ok(cup.ask(1, json={"countdown_ms": 3000}))["starts_in_ms"] > 1000


def test_after_a_reload_the_last_attempt_comes_back_with_its_stopwatch_running(scoring):
    cup = scoring.start("qualifier", 2, attempts=1)
    first = ok(cup.ask(1, json={"countdown_ms": 0}))
    scoring.skip(seconds=40)
    state = cup.state(1)
    assert (state["phase"], state["can_play"], state["attempts_left"]) == ("playing", True, 0)
    for again in (state["ticket"], ok(cup.ask(1, json={"countdown_ms": 5000}))):
        assert again["ticket"] == first["ticket"]
        assert again["starts_in_ms"] <= -40_000


def test_leaving_the_lobby_takes_back_ready_and_ends_the_waiting_request(scoring, wait_until):
    cup = scoring.start(entrants=2)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(cup.ask, 1, "?wait=30")
        wait_until(lambda: "player_ready" in cup.events())
        cup.leave(1)
        assert refusal(waiting.result()) == (409, "left_lobby")
    assert [side["show_up_by"] for side in cup.match(1)["sides"]] == [None, None]
    assert refusal(cup.ask(2)) == (409, "opponent_not_ready")
    assert ok(cup.ask(1))["game"] == 1


def test_a_result_wakes_only_the_players_whom_it_concerns(scoring, monkeypatch):
    cup = scoring.start(entrants=16)
    cup.play(8, 9)
    runs = [run_on(ticket, 1000 + index) for index, ticket in enumerate(cup.begin(1, 16))]
    woken = []
    monkeypatch.setattr(long_poll, "notify", lambda *topics: woken.extend(topics))
    scoring.rank(*runs)
    seeds = {seed for seed, player in enumerate(cup.players, 1) if player.id in " ".join(woken)}
    assert seeds == {1, 16, 8}


def test_a_whole_round_that_asks_at_once_gets_one_game_for_each_match(scoring):
    cup = scoring.start(entrants=16)
    with ThreadPoolExecutor(16) as pool:
        tickets = list(pool.map(lambda seed: ok(cup.ask(seed, "?wait=30")), range(1, 17)))
        states = list(pool.map(cup.state, range(1, 17)))
    assert [state["ticket"]["ticket"] for state in states] == [one["ticket"] for one in tickets]
    assert [one["seed"] for one in tickets] == [one["seed"] for one in reversed(tickets)]
    assert len({one["seed"] for one in tickets}) == cup.events().count("game_began") == 8


def test_the_time_that_the_server_takes_over_a_ticket_is_not_on_its_stopwatch(scoring, monkeypatch):
    cup = scoring.start("qualifier", 2)
    publish = publishing.publish
    monkeypatch.setattr(publishing, "publish", lambda *to: (publish(*to), scoring.skip(seconds=20)))
    assert ok(cup.ask(1, json={"countdown_ms": 0}))["starts_in_ms"] > -10_000
