from itertools import product

import pytest

from stackproof_scoring.tournaments import seeding
from stackproof_scoring.tournaments.formats import FORMATS, brackets
from tests.support.scoring_app import ok, refusal, run_on


def stage_of(scoring, source, top, format_="single_elimination", **options):
    stage = scoring.create(format_, **{"from": {"tournament": source.id, "top": top}}, **options)
    stage.players = list(source.players)
    return stage


def finished_table(scoring, entrants=4, **options):
    table = scoring.start("round_robin", entrants, **options)
    table.decide_all()
    return table


def add(stage, player):
    stage.players.append(player)
    return stage.manage("POST", "/entrants", json={"usernames": [player.username]})


@pytest.mark.parametrize("format_", FORMATS)
def test_a_stage_created_before_its_source_finishes_is_played_by_those_who_qualify(
    scoring, format_
):
    source = scoring.start("round_robin", 3)
    stage = stage_of(scoring, source, 2, format_, check_in=True)
    assert refusal(stage.manage("POST", "/start")) == (409, "source_not_finished")
    source.decide_all(max)
    assert stage.order() == [3, 2]
    assert ok(stage.manage("POST", "/start"))["status"] == "running"
    opened = [stage.pair(match) for match in stage.matches(status="open")]
    assert opened == [[3, 2]] * FORMATS[format_].has_matches


def test_a_stage_follows_corrections_until_it_starts(scoring):
    source = finished_table(scoring)
    stage = stage_of(scoring, source, 2)
    assert stage.order() == [1, 2]
    ok(source.disqualify(1))
    assert stage.order() == [2, 3]
    (match,) = [one for one in source.matches() if source.pair(one) == [2, 3]]
    ok(source.decide(match, 3))
    assert stage.order() == [3, 2]
    scoring.change(source.players[1], banned=True)
    assert stage.order() == [3, 4]

    ok(stage.manage("POST", "/start"))
    ok(source.manage("POST", f"/entrants/{source.name(1)}/reinstate"))
    assert stage.order() == [3, 4]


def test_those_who_played_no_run_have_no_place_and_do_not_go_through(scoring):
    heats = scoring.start("qualifier", 4)
    assert set(heats.places().values()) == {None}
    scoring.rank(run_on(ok(heats.ask(4)), 1000), run_on(ok(heats.ask(3)), 2000))
    ok(heats.manage("POST", "/close"))
    scoring.settle()
    assert list(heats.places().items()) == [(4, 1), (3, 2), (1, None), (2, None)]
    assert stage_of(scoring, heats, 4).order() == [4, 3]


def test_entrants_added_by_hand_leave_room_for_those_who_qualify(scoring):
    source = scoring.start("round_robin", 3)
    stage = stage_of(scoring, source, 2, max_entrants=3)
    ok(add(stage, scoring.player()))
    full = add(stage, scoring.player())
    assert refusal(full) == (409, "tournament_full")
    assert "2 places are for those who qualify" in full.json["detail"]
    source.decide_all()
    ok(stage.manage("POST", "/start"))
    assert stage.order() == [1, 2, 4]


def test_a_player_who_leaves_a_stage_is_not_brought_back_and_chosen_seeds_stay(scoring):
    stage = stage_of(scoring, finished_table(scoring), 3)
    ok(scoring.call("DELETE", f"{stage.path}/registration", stage.players[0]))
    ok(stage.manage("PUT", f"/entrants/{stage.name(3)}/seed", json={"seed": 1}))
    ok(stage.manage("POST", "/start"))
    assert stage.order() == [3, 2]


def test_a_source_can_be_changed_but_not_into_a_circle_nor_deleted_while_it_is_needed(scoring):
    first = scoring.create()
    second = stage_of(scoring, first, 2)
    circle = first.manage("PATCH", "", json={"from": {"tournament": second.id, "top": 2}})
    assert list(circle.json["fields"]) == ["from.tournament"]
    assert refusal(first.manage("DELETE", "")) == (409, "source_in_use")

    table = finished_table(scoring, 3)
    second.players = table.players
    ok(second.manage("PATCH", "", json={"from": {"tournament": table.id, "top": 2}}))
    assert second.order() == [1, 2]
    ok(second.manage("PATCH", "", json={"from": None}))
    assert second.order() == []


def test_groups_are_snake_seeded_and_each_has_its_own_table(scoring):
    cup = scoring.start("round_robin", 7, groups=3)
    cup.decide_all()
    rows = [(row["group"], row["seed"], row["place"]) for row in cup.show()["standings"]]
    assert rows == [(1, 1, 1), (1, 6, 2), (1, 7, 3), (2, 2, 1), (2, 5, 2), (3, 3, 1), (3, 4, 2)]
    assert (len(cup.matches()), [cup.pair(one) for one in cup.matches(group=2)]) == (5, [[2, 5]])


def test_every_group_needs_two_players(scoring):
    answer = scoring.create("round_robin", 5, groups=3).manage("POST", "/start")
    assert "it takes 6 entrants" in answer.json["detail"]


@pytest.mark.parametrize("format_", ["single_elimination", "swiss"])
def test_the_top_of_each_group_go_through_and_first_meet_another_group(scoring, format_):
    source = finished_table(scoring, 7, groups=3)
    group = {source.seed(row["player"]): row["group"] for row in source.show()["standings"]}
    stage = stage_of(scoring, source, 2, format_)
    ok(stage.manage("POST", "/start"))
    assert [set(stage.order()[:3]), set(stage.order()[3:])] == [{1, 2, 3}, {4, 5, 6}]
    pairs = [stage.pair(match) for match in stage.matches(round=1)]
    assert pairs
    assert all(group[one] != group[other] for one, other in pairs)


def test_any_number_of_groups_is_kept_apart_in_a_bracket():
    for groups, top in product(range(2, 10), range(1, 7)):
        players = [(rank, group) for rank in range(top) for group in range(groups)]
        sources = (fixture.sources for fixture in brackets.single_elimination(len(players)))
        pairs = [(a.number, b.number) for a, b in sources if a.takes == b.takes == "seed"]
        order = seeding.groups_apart(
            players, pairs, {one: one[1] for one in players}, {one: one[0] for one in players}
        )
        assert sorted(order) == players
        assert all(order[a - 1][1] != order[b - 1][1] for a, b in pairs), (groups, top)
        assert [rank for rank, _ in order[:groups]] == [0] * groups
