import pytest

from tests.support.scoring_app import WHY, ok, refusal, run_on


def test_undoing_a_result_puts_the_bracket_back(scoring):
    cup = scoring.start("double_elimination", 4)
    ok(cup.decide(1, 1))
    before = [(match["status"], match["players"]) for match in cup.matches()]
    ok(cup.decide(2, 3))
    ok(cup.rule("DELETE", 2, "/result"))
    assert [(match["status"], match["players"]) for match in cup.matches()] == before


@pytest.mark.parametrize("format_", ["single_elimination", "double_elimination", "swiss"])
def test_a_result_that_later_play_rests_on_is_undone_only_with_cascade(scoring, format_):
    cup = scoring.start(format_, 4)
    cup.decide_all()
    finished = cup.matches()
    assert refusal(cup.rule("DELETE", 1, "/result")) == (409, "downstream_played")
    assert refusal(cup.decide(1, max(cup.pair(finished[0])))) == (409, "downstream_played")
    assert cup.matches() == finished
    ok(cup.rule("DELETE", 1, "/result?cascade=true"))
    assert [match["number"] for match in cup.matches(status="finished")] == [2]
    assert cup.status == "running"
    cup.decide_all(max)
    assert cup.status == "finished"


def test_a_game_in_progress_counts_as_later_play_and_its_runs_are_then_ignored(scoring):
    cup = scoring.start(entrants=3)
    ok(cup.decide(1, 2))
    stale = cup.begin(1, 2)
    assert refusal(cup.decide(1, 3)) == (409, "downstream_played")
    ok(cup.decide(1, 3, "?cascade=true"))
    scoring.rank(run_on(stale[0], 1000), run_on(stale[1], 2000))
    final = cup.match(2)
    assert (cup.pair(final), final["status"], final["games"]) == ([1, 3], "open", [])


def test_undoing_a_mistaken_ruling_keeps_the_games_played_before_it(scoring):
    cup = scoring.start(entrants=2, best_of=3)
    cup.play(1, 2)
    ok(cup.decide(1, 2))
    ok(cup.rule("DELETE", 1, "/result"))
    cup.play(1, 2)
    assert cup.outcome(1) == (1, "games")


def test_undoing_a_result_that_games_decided_voids_them(scoring):
    cup = scoring.start(entrants=2)
    cup.play(1, 2)
    reopened = ok(cup.rule("DELETE", 1, "/result"))
    assert (reopened["status"], reopened["games"][0]["status"]) == ("open", "void")
    assert [side["wins"] for side in reopened["sides"]] == [0, 0]


def test_a_void_game_is_played_again_on_a_new_seed(scoring):
    cup = scoring.start(entrants=2)
    old = cup.begin(1, 2)
    ok(cup.rule("POST", 1, "/games/1/void", json=WHY))
    new = cup.begin(1, 2)
    scoring.rank(run_on(old[0], 1000), run_on(old[1], 2000))
    assert (new[0]["seed"] != old[0]["seed"], cup.status) == (True, "running")
    scoring.rank(run_on(new[0], 2000), run_on(new[1], 1000))
    assert cup.outcome(1) == (2, "games")


def test_voiding_a_deciding_game_opens_the_match_again(scoring):
    cup = scoring.start(entrants=2, best_of=3)
    cup.play(1, 2)
    cup.play(1, 2)
    reopened = ok(cup.rule("POST", 1, "/games/2/void", json=WHY))
    assert (reopened["status"], [side["wins"] for side in reopened["sides"]]) == ("open", [1, 0])
    assert cup.status == "running"


def test_voiding_a_game_that_the_loser_won_leaves_the_result_and_later_play_alone(scoring):
    cup = scoring.start(entrants=3, best_of=3)
    for winner, loser in [(3, 2), (2, 3), (2, 3)]:
        cup.play(winner, loser)
    ok(cup.decide(2, 1))
    match = ok(cup.rule("POST", 1, "/games/1/void", json=WHY))
    assert (match["games"][0]["status"], [side["wins"] for side in match["sides"]]) == (
        "void",
        [2, 0],
    )
    assert (cup.outcome(1), cup.status) == ((2, "games"), "finished")


def test_a_game_that_is_voided_after_the_deadline_gets_time_to_be_played_again(scoring):
    cup = scoring.start(entrants=2, match_minutes=10)
    one, other = cup.begin(1, 2)
    scoring.rank(run_on(one, 1000, held=True), run_on(other, 2000))
    scoring.skip(minutes=11)
    ok(cup.rule("POST", 1, "/games/1/void", json=WHY))
    scoring.settle()
    cup.play(2, 1)
    assert cup.outcome(1) == (2, "games")


def test_a_result_undone_after_the_closing_time_is_not_given_again_by_the_deadline(scoring):
    cup = scoring.start(entrants=2, best_of=3, closes_at=scoring.in_minutes(10))
    cup.play(1, 2)
    scoring.skip(minutes=11)
    scoring.settle()
    assert cup.outcome(1) == (1, "deadline")
    ok(cup.rule("DELETE", 1, "/result"))
    scoring.settle()
    assert (cup.status, cup.match(1)["flag"]) == ("running", "overdue")
    ok(cup.manage("PUT", "/deadline", json={"closes_at": scoring.in_minutes(10)}))
    cup.play(1, 2)
    assert cup.outcome(1) == (1, "games")


def test_an_overdue_match_is_played_once_it_is_extended(scoring):
    cup = scoring.start(entrants=2, match_minutes=10)
    scoring.skip(minutes=11)
    scoring.settle()
    extended = ok(cup.rule("PUT", 1, "/deadline", json={"deadline": scoring.in_minutes(5)}))
    assert extended["flag"] is None
    cup.play(2, 1)
    assert cup.outcome(1) == (2, "games")


def test_extending_a_tournament_moves_the_deadlines_that_its_closing_time_set(scoring):
    cup = scoring.start(entrants=2, closes_at=scoring.in_minutes(5))
    later = scoring.in_minutes(50)
    ok(cup.manage("PUT", "/deadline", json={"closes_at": later}))
    assert cup.match(1)["deadline"] == later


def test_a_forfeit_is_undone_only_after_the_player_is_reinstated(scoring):
    cup = scoring.start(entrants=2)
    ok(cup.disqualify(1))
    assert refusal(cup.rule("DELETE", 1, "/result")) == (409, "player_out")
    assert refusal(cup.decide(1, 1)) == (409, "player_out")
    ok(cup.manage("POST", f"/entrants/{cup.name(1)}/reinstate"))
    assert ok(cup.rule("DELETE", 1, "/result"))["status"] == "open"


@pytest.mark.parametrize("change", ["banned", "deleted"])
def test_a_player_who_is_banned_or_deleted_forfeits(scoring, change):
    cup = scoring.start(entrants=2)
    scoring.change(cup.players[0], **{change: True})
    assert cup.outcome(1) == (2, "forfeit")
    assert cup.show()["standings"][1]["status"] == change


@pytest.mark.parametrize("change", ["banned", "deleted"])
def test_a_player_who_left_after_the_end_forfeits_a_match_that_is_opened_again(scoring, change):
    cup = scoring.start(entrants=2)
    ok(cup.decide(1, 1))
    scoring.change(cup.players[0], **{change: True})
    assert cup.places() == {1: 1, 2: 2}
    ok(cup.rule("DELETE", 1, "/result"))
    assert cup.outcome(1) == (2, "forfeit")


def test_a_deleted_players_name_leaves_the_reasons_for_other_rulings(scoring):
    cup = scoring.start(entrants=2)
    result = {"winner": cup.name(1), "reason": f"{cup.name(2)} left early"}
    ok(cup.rule("PUT", 1, "/result", json=result))
    scoring.change(cup.players[1], deleted=True, username="deleted~0123456789")
    reasons = [entry["reason"] for entry in ok(cup.manage("GET", "/log"))["entries"]]
    assert "(a deleted player) left early" in reasons


def test_lifting_a_ban_restores_a_place_in_a_qualifier(scoring):
    cup = scoring.start("qualifier", 2)
    scoring.rank(run_on(ok(cup.ask(1)), 1000))
    banned = scoring.change(cup.players[0], banned=True)
    assert cup.order() == [2, 1]
    scoring.change(banned, banned=False)
    assert cup.order() == [1, 2]


def test_a_wrong_ruling_says_why_and_changes_nothing(scoring):
    cup = scoring.start(entrants=4)
    before = cup.show(), cup.matches()
    past = scoring.in_minutes(-1)
    for answer, expected, cause in [
        (cup.decide(1, 2), (422, "invalid"), "is not in match 1"),
        (cup.decide(3, 1), (409, "match_not_open"), "does not have two players"),
        (cup.rule("PUT", 1, "/result", json=WHY), (422, "invalid"), "winner"),
        (cup.rule("DELETE", 1, "/result"), (409, "no_result"), "not finished"),
        (cup.rule("POST", 1, "/games/1/void", json=WHY), (404, "not_found"), "no game 1"),
        (cup.rule("PUT", 1, "/deadline", json={"deadline": past}), (422, "invalid"), "the past"),
        (cup.manage("PUT", "/deadline", json={"closes_at": past}), (422, "invalid"), "the past"),
        (cup.manage("POST", "/start"), (409, "already_started"), "has started"),
        (cup.manage("POST", "/close"), (409, "not_a_qualifier"), "last match"),
        (cup.manage("DELETE", f"/entrants/{scoring.admin.username}"), (404, "not_found"), "not in"),
    ]:
        assert refusal(answer) == expected
        assert cause in answer.json["detail"]
    assert (cup.show(), cup.matches()) == before


def test_every_repair_is_logged_with_who_and_why(scoring):
    cup = scoring.start(entrants=4)
    cup.begin(1, 4)
    deadline = scoring.in_minutes(5)
    ok(cup.rule("POST", 1, "/games/1/void", json={"reason": "lag"}))
    ok(cup.rule("PUT", 1, "/deadline", json={"deadline": deadline, "reason": "stream"}))
    ok(cup.decide(1, 4))
    ok(cup.rule("DELETE", 1, "/result?reason=typo"))
    ok(cup.manage("DELETE", f"/entrants/{cup.name(2)}", json={"reason": "rude"}))
    ok(cup.manage("POST", "/cancel", json={"reason": "storm"}))
    log = scoring.entries(f"/admin{cup.path}/log", scoring.admin, limit=5)
    assert [(entry["action"], entry["subject"], entry["reason"]) for entry in log[:7]] == [
        ("cancelled", "the tournament", "storm"),
        ("disqualified", cup.name(2), "rude"),
        ("result_undone", f"match 1, winner {cup.name(4)}", "typo"),
        ("result_set", f"match 1, winner {cup.name(4)}", "A test"),
        ("deadline_changed", f"match 1, until {deadline}", "stream"),
        ("game_voided", "match 1, game 1", "lag"),
        ("started", "the tournament", None),
    ]
    assert {entry["by"]["username"] for entry in log} == {scoring.admin.username}
    assert "rude" not in scoring.call("GET", f"{cup.path}/events").text
