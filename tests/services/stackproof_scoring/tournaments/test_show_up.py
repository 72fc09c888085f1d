"""Whoever does not come to a game forfeits it."""

from datetime import datetime

import pytest

from tests.support.scoring_app import WHY, ok, refusal, run_on


def clocks(cup):
    return [side["show_up_by"] for side in cup.match(1)["sides"]]


def is_rated(scoring, cup):
    rated = {row["player"]["id"] for row in scoring.entries("/ratings/sprint")}
    return any(player.id in rated for player in cup.players)


def test_by_default_an_absent_player_has_ten_minutes_and_both_see_the_clock(scoring):
    cup = scoring.start(entrants=2, best_of=3)
    cup.ask(2)
    own = cup.own(1)
    due, other = (side["show_up_by"] for side in own["entries"][0]["match"]["sides"])
    left = datetime.fromisoformat(due) - datetime.fromisoformat(own["now"])
    assert (round(left.total_seconds() / 60), other) == (10, None)
    assert cup.state(2)["match"]["sides"][0]["show_up_by"] == due
    assert refusal(cup.stay_ready(2, minutes=9)) == (409, "opponent_not_ready")
    assert refusal(cup.stay_ready(2, minutes=1.5)) == (409, "not_running")
    assert (cup.outcome(1), is_rated(scoring, cup)) == ((2, "no_show"), False)
    assert "You won the match, because your opponent did not come." in cup.told(2)


def test_the_clock_stops_when_the_player_comes_or_the_opponent_gives_up_waiting(scoring):
    cup = scoring.start(entrants=2, show_up_minutes=1)
    cup.ask(1)
    scoring.skip(minutes=2)
    scoring.settle()
    assert (cup.outcome(1), clocks(cup)) == ((None, None), [None, None])
    assert cup.events()[-1] == "player_unready"
    cup.begin(1, 2)
    scoring.skip(minutes=2)
    scoring.settle()
    assert (cup.outcome(1), clocks(cup)) == ((None, None), [None, None])


@pytest.mark.parametrize("options", [{"show_up_minutes": 0}, {"seeds": "per_player"}])
def test_there_is_no_clock_if_it_is_off_or_the_players_need_not_meet(scoring, options):
    cup = scoring.start(entrants=2, **options)
    cup.ask(1)
    assert clocks(cup) == [None, None]


@pytest.mark.parametrize("limit", [{"match_minutes": 2}, {"show_up_minutes": 2}])
def test_a_leader_who_leaves_loses_the_match_and_its_rating(scoring, limit):
    cup = scoring.start(entrants=2, best_of=3, **limit)
    cup.play(1, 2)
    cup.stay_ready(2, minutes=2.5)
    assert (cup.outcome(1), is_rated(scoring, cup)) == ((2, "abandoned"), True)
    assert [side["wins"] for side in cup.match(1)["sides"]] == [1, 2]
    undone = ok(cup.rule("DELETE", 1, "/result", json=WHY))
    assert (undone["status"], [side["wins"] for side in undone["sides"]]) == ("open", [1, 0])


def test_pressing_ready_just_before_the_deadline_does_not_beat_the_leader(scoring):
    cup = scoring.start(entrants=2, best_of=3, match_minutes=10)
    cup.play(1, 2)
    scoring.skip(minutes=8)
    cup.stay_ready(2, minutes=2.5)
    assert cup.outcome(1) == (1, "deadline")


@pytest.mark.parametrize("limit", [{"match_minutes": 5}, {"show_up_minutes": 5}])
def test_with_a_seed_each_a_no_show_rates_nobody(scoring, limit):
    cup = scoring.start(entrants=2, seeds="per_player", **limit)
    scoring.rank(run_on(ok(cup.ask(2)), 1000))
    scoring.skip(minutes=6)
    scoring.settle()
    assert (cup.outcome(1), is_rated(scoring, cup)) == ((2, "no_show"), False)


def test_a_player_who_never_collects_a_begun_game_is_a_no_show(scoring):
    cup = scoring.start(entrants=2)
    cup.ask(1)
    scoring.rank(run_on(ok(cup.ask(2))))
    scoring.skip(minutes=11)
    scoring.settle()
    assert cup.outcome(1) == (2, "no_show")


def test_a_run_that_never_comes_holds_up_a_lost_race_only_until_the_clock_runs_out(scoring):
    cup = scoring.start(entrants=2)
    scoring.rank(run_on(cup.begin(1, 2)[1], 1000))
    scoring.skip(minutes=11)
    scoring.settle()
    assert cup.outcome(1) == (2, "games")


def wait(scoring, minutes):
    scoring.skip(minutes=minutes)
    scoring.settle()


def needs(scoring, cup):
    listed = scoring.entries("/admin/needs-you", scoring.admin, tournament=cup.id)
    return [(need["kind"], [cup.seed(one) for one in need["players"]]) for need in listed]


@pytest.mark.parametrize(("mode", "first_ms"), [("marathon", 1000), ("sprint", None)])
def test_a_game_that_can_still_be_won_has_no_clock_but_the_organiser_sees_it(
    scoring, mode, first_ms
):
    cup = scoring.start(entrants=2, mode=mode)
    long, short = cup.begin(1, 2)
    scoring.rank(run_on(short, first_ms, score=10))
    wait(scoring, 9)
    assert needs(scoring, cup) == []
    wait(scoring, 81)
    assert (clocks(cup), needs(scoring, cup)) == ([None, None], [("long_game", [1])])
    scoring.rank(run_on(long, 90 * 60_000, score=500))
    assert (cup.outcome(1), needs(scoring, cup)) == ((1, "games"), [])


def test_the_clock_of_a_race_starts_only_when_the_players_own_stopwatch_has_lost_it(scoring):
    cup = scoring.start(entrants=2, seeds="per_player", show_up_minutes=1)
    first = ok(cup.ask(2))
    scoring.skip(minutes=5)
    scoring.rank(run_on(first, 5 * 60_000))
    ok(cup.ask(1))
    wait(scoring, 5.5)
    assert cup.outcome(1) == (None, None)
    assert "they lose the game" in cup.state(2)["message"]
    wait(scoring, 1)
    assert cup.outcome(1) == (2, "games")


def test_no_clock_runs_while_both_runs_are_still_to_come(scoring):
    cup = scoring.start(entrants=2, mode="marathon")
    cup.begin(1, 2)
    wait(scoring, 30)
    assert (clocks(cup), cup.outcome(1)) == ([None, None], (None, None))


def test_a_player_whose_run_was_awaited_has_a_whole_clock_for_the_next_game(scoring):
    cup = scoring.start(entrants=2, best_of=3)
    slow, quick = cup.begin(1, 2)
    scoring.rank(run_on(quick, 50_000))
    cup.stay_ready(2, minutes=9)
    scoring.rank(run_on(slow, 540_000))
    assert refusal(cup.stay_ready(2, minutes=2)) == (409, "opponent_not_ready")
    assert cup.outcome(1) == (None, None)


def test_turning_the_clock_off_stops_one_that_is_running(scoring):
    cup = scoring.start(entrants=2)
    cup.ask(1)
    assert any(clocks(cup))
    ok(cup.manage("PATCH", "", json={"show_up_minutes": 0}))
    assert clocks(cup) == [None, None]
