from random import Random

import pytest

from tests.support.scoring_app import ok


def test_a_bye_is_not_a_match_and_sides_say_where_their_players_come_from(scoring):
    cup = scoring.start("single_elimination", 3)
    first, final = cup.matches()
    assert (cup.pair(first), first["status"], first["position"]) == ([2, 3], "open", 1)
    assert (cup.pair(final), final["status"]) == ([1], "waiting")
    assert [side["source"] for side in final["sides"]] == [
        None,
        {"match": first["id"], "number": 1, "takes": "winner"},
    ]


@pytest.mark.parametrize(
    ("format_", "options", "places"),
    [
        ("single_elimination", {}, [1, 2, 3, 3, 5, 5]),
        ("single_elimination", {"third_place": True}, [1, 2, 3, 4, 5, 5]),
        ("double_elimination", {}, [1, 2, 3, 4, 5, 5]),
        ("round_robin", {}, [1, 2, 3, 4, 5, 6]),
    ],
)
def test_when_the_better_seed_always_wins_places_follow_seeds(scoring, format_, options, places):
    cup = scoring.start(format_, 6, **options)
    cup.decide_all()
    assert cup.status == "finished"
    assert cup.places() == dict(enumerate(places, start=1))


@pytest.mark.parametrize(
    ("reset", "winner", "finals", "status"),
    [(True, 1, 1, "finished"), (True, 2, 2, "running"), (False, 2, 1, "finished")],
)
def test_the_grand_final_is_reset_only_by_a_first_defeat(scoring, reset, winner, finals, status):
    cup = scoring.start("double_elimination", 2, grand_final_reset=reset)
    ok(cup.decide(1, 1))
    ok(cup.decide(2, winner))
    assert (len(cup.matches(bracket="grand_final")), cup.status) == (finals, status)
    assert cup.places()[winner] == (1 if status == "finished" else None)


def test_a_double_forfeit_in_the_losers_bracket_gives_a_walkover(scoring):
    cup = scoring.start("double_elimination", 4)
    ok(cup.decide(1, 1))
    ok(cup.decide(2, 2))
    ok(cup.decide(cup.matches(bracket="losers")[0], None))
    cup.decide_all()
    assert cup.matches(bracket="losers")[1]["decided_by"] == "walkover"
    assert cup.places() == {1: 1, 2: 2, 3: 3, 4: 3}


def test_a_disqualified_player_forfeits_in_both_brackets(scoring):
    cup = scoring.start("double_elimination", 4)
    ok(cup.disqualify(1))
    cup.decide_all()
    assert [m["decided_by"] for m in cup.matches(player=cup.name(1))] == ["forfeit"] * 2
    assert cup.places()[1] == 4


def test_a_round_robin_match_opens_when_both_players_are_free(scoring):
    cup = scoring.start("round_robin", 4)
    assert [cup.pair(match) for match in cup.matches(status="open")] == [[1, 4], [2, 3]]
    ok(cup.decide(1, 1))
    assert [match["number"] for match in cup.matches(status="open")] == [2]
    ok(cup.decide(2, 2))
    assert [match["round"] for match in cup.matches(status="open")] == [2, 2]


def test_round_robin_ties_are_broken_head_to_head_and_shown(scoring):
    cup = scoring.start("round_robin", 4)
    winners = {(1, 2): 2, (1, 3): 1, (1, 4): 1, (2, 3): 2, (2, 4): 4, (3, 4): 3}
    cup.decide_all(lambda pair: winners[tuple(pair)])
    shown = cup.show()
    assert cup.order() == [2, 1, 3, 4]
    assert shown["tie_breaks"] == ["head_to_head", "game_difference", "games_won"]
    assert [row["tie_breaks"]["head_to_head"] for row in shown["standings"]] == [1, 0, 1, 0]


def test_swiss_pairs_a_round_when_the_last_is_over_and_spreads_the_byes(scoring):
    cup = scoring.start("swiss", 5)
    assert (cup.show()["rounds"], len(cup.matches())) == (3, 2)
    cup.decide_all()
    assert len({frozenset(cup.pair(match)) for match in cup.matches()}) == 6
    assert [match["number"] for match in cup.matches()] == [1, 2, 3, 4, 5, 6]
    standings = cup.show()["standings"]
    assert sorted(row["byes"] for row in standings) == [0, 0, 1, 1, 1]
    assert (cup.order()[0], standings[0]["points"], cup.status) == (1, 3, "finished")


def test_swiss_does_not_pair_itself_into_a_rematch(scoring):
    cup = scoring.start("swiss", 5, rounds=4)
    cup.decide_all(Random(1).choice)  # Results that trap a pairing made round by round.
    assert len({frozenset(cup.pair(match)) for match in cup.matches()}) == 8
    assert max(row["byes"] for row in cup.show()["standings"]) == 1


def test_a_disqualified_player_is_paired_no_more_and_placed_last(scoring):
    cup = scoring.start("swiss", 4, rounds=3)
    ok(cup.decide(1, 1))
    ok(cup.disqualify(1))
    cup.decide_all()
    assert len(cup.matches(player=cup.name(1))) == 1
    assert cup.places()[1] == 4
