import pytest

from tests.support.scoring_app import WHY, ok, refusal, run_on


def rated(scoring, cup):
    ids = {player.id for player in cup.players}
    rows = scoring.entries("/ratings/sprint")
    return {cup.seed(row["player"]): row["matches"] for row in rows if row["player"]["id"] in ids}


def leave(cup, seed):
    return cup.scoring.call("DELETE", f"{cup.path}/registration", cup.players[seed - 1])


def join(cup):
    cup.players.append(cup.scoring.player())
    return cup.scoring.call("PUT", f"{cup.path}/registration", cup.players[-1])


@pytest.mark.parametrize(
    ("entrants", "options", "places"),
    [
        (2, {}, {1: None, 2: None}),
        (4, {}, {3: 1, 4: 1, 1: 3, 2: 3}),
        (5, {"third_place": True}, {3: 1, 1: 2, 2: 2, 4: 4, 5: 5}),
    ],
)
def test_two_who_forfeit_a_final_go_behind_the_next_best(scoring, entrants, options, places):
    cup = scoring.start(entrants=entrants, **options)
    cup.decide_all()
    ok(cup.decide(cup.matches(bracket="winners")[-1], None))
    assert list(cup.places().items()) == list(places.items())


@pytest.mark.parametrize(
    "format_", ["single_elimination", "double_elimination", "round_robin", "swiss"]
)
def test_a_champion_who_is_disqualified_afterwards_goes_last(scoring, format_):
    cup = scoring.start(format_, 4)
    cup.decide_all()
    before = cup.places()
    ok(cup.disqualify(1))
    assert cup.places() == {seed: place - 1 or 4 for seed, place in before.items()}
    ok(cup.manage("POST", f"/entrants/{cup.name(1)}/reinstate"))
    assert cup.places() == before


def test_a_finalist_who_is_disqualified_wins_no_medal(scoring):
    cup = scoring.start(entrants=4)
    ok(cup.decide(1, 1))
    ok(cup.decide(2, 2))
    ok(cup.disqualify(2))
    assert cup.places() == {1: 1, 3: 2, 4: 2, 2: 4}


def test_a_bye_is_a_win_over_a_stand_in_on_the_players_own_points(scoring):
    cup = scoring.start("swiss", 5)
    cup.decide_all()
    rows = {row["seed"]: row for row in cup.show()["standings"]}
    met = [
        seed for match in cup.matches(player=cup.name(1)) for seed in cup.pair(match) if seed > 1
    ]
    assert (rows[1]["byes"], rows[1]["points"]) == (1, 3)
    assert rows[1]["tie_breaks"]["buchholz"] == 3 + sum(rows[seed]["points"] for seed in met)


@pytest.mark.parametrize(("played", "left_out"), [(1, True), (2, True), (3, False)])
def test_the_results_of_one_who_played_under_half_are_left_out(scoring, played, left_out):
    cup = scoring.start("round_robin", 6)
    for round_ in range(1, played + 1):
        for match in cup.matches(round=round_):
            ok(cup.decide(match, 6 if 6 in cup.pair(match) else min(cup.pair(match))))
    ok(cup.disqualify(6))
    cup.decide_all()
    *others, last = cup.show()["standings"]
    assert (last["seed"], last["left_out"], last["place"]) == (6, left_out, 6)
    assert [row["points"] for row in others] == ([4, 3, 2, 1, 0] if left_out else [4, 3, 2, 2, 1])


def test_a_cancelled_tournament_has_no_places_no_open_match_and_no_ratings(scoring):
    cup = scoring.start(entrants=4)
    cup.play(1, 4)
    cup.begin(2, 3)
    assert rated(scoring, cup) == {1: 1, 4: 1}
    ok(cup.manage("POST", "/cancel"))
    assert [match["status"] for match in cup.matches()] == ["finished", "cancelled", "cancelled"]
    assert cup.match(2)["games"][0]["status"] == "void"
    assert (rated(scoring, cup), set(cup.places().values())) == ({}, {None})


def test_an_unrated_tournament_rates_nobody(scoring):
    cup = scoring.start(entrants=2, rated=False)
    cup.play(1, 2)
    assert (cup.status, rated(scoring, cup)) == ("finished", {})


def test_a_forfeit_is_not_rated_and_counts_as_later_play(scoring):
    cup = scoring.start(entrants=3)
    ok(cup.decide(1, 2))
    for forfeit, ratings in [
        (True, {2: 1, 3: 1}),
        (False, {1: 1, 2: 2, 3: 1}),
        (True, {2: 1, 3: 1}),
    ]:
        result = {"winner": cup.name(1), "forfeit": forfeit} | WHY
        ok(cup.rule("PUT", 2, "/result", json=result))
        assert rated(scoring, cup) == ratings
    assert cup.outcome(2) == (1, "forfeit")
    assert refusal(cup.rule("DELETE", 1, "/result")) == (409, "downstream_played")


@pytest.mark.parametrize(
    ("format_", "options", "lengths"),
    [
        ("single_elimination", {"third_place": True}, [7, 7, 7, 7, 3, 3, 3, 5]),
        ("double_elimination", {}, [7, 7, 7, 7, 1, 1, 1, 1, 1, 1, 3, 1, 3, 5]),
        ("swiss", {}, [7] * 4 + [3] * 4 + [5] * 4),
    ],
)
def test_each_round_has_its_own_length(scoring, format_, options, lengths):
    by_round = {"1": 7, "semi_final": 3, "final": 5}
    cup = scoring.start(format_, 8, best_of_by_round=by_round, **options)
    if format_ == "swiss":
        cup.decide_all()
    assert [match["best_of"] for match in cup.matches()] == lengths


def test_best_of_itself_can_be_given_by_round(scoring):
    cup = scoring.start(entrants=4, best_of={"default": 3, "final": 5})
    assert [match["best_of"] for match in cup.matches()] == [3, 3, 5]
    assert (cup.show()["best_of"], cup.show()["best_of_by_round"]) == (3, {"final": 5})


@pytest.mark.parametrize("best_of", [[1, 3], {"finale": 3}, {"final": 2}, {"default": None}, 2])
def test_lengths_that_cannot_be_played_are_refused(scoring, best_of):
    answer = scoring.create().manage("PATCH", "", json={"best_of": best_of})
    assert (*refusal(answer), answer.json["detail"][:7]) == (422, "invalid", "best_of")


def test_a_longer_final_takes_more_games(scoring):
    cup = scoring.start(entrants=3, best_of_by_round={"final": 3})
    cup.play(2, 3)
    cup.play(1, 2)
    assert cup.status == "running"
    cup.play(1, 2)
    assert cup.status == "finished"


def test_a_player_who_withdraws_forfeits_what_is_open_and_is_not_paired_again(scoring):
    cup = scoring.start("swiss", 4, rounds=3)
    for _ in range(2):
        ok(leave(cup, 1))
    assert (cup.outcome(1), cup.events().count("withdrew")) == ((3, "forfeit"), 1)
    assert refusal(cup.ask(1)) == (409, "player_out")
    cup.decide_all()
    assert len(cup.matches(player=cup.name(1))) == 1
    assert cup.show()["standings"][-1]["status"] == "withdrawn"
    assert refusal(leave(cup, 2)) == (409, "not_running")


def test_whoever_leaves_a_swiss_has_a_place_only_if_they_played(scoring):
    cup = scoring.start("swiss", 4, rounds=3)
    ok(cup.decide(2, 2))
    for seed in (1, 4):
        ok(leave(cup, seed))
    places = {row["seed"]: row["place"] for row in cup.show()["standings"]}
    assert [seed for seed, place in places.items() if place is None] == [1]


def test_a_late_entrant_is_paired_in_the_next_round_if_there_is_one(scoring):
    cup = scoring.start("swiss", 3, rounds=2, late_entry=True)
    ok(join(cup))
    assert cup.places()[4] is None
    ok(cup.decide(1, 2))
    assert len(cup.matches(player=cup.name(4), status="open")) == 1
    assert not cup.show()["accepts_entries"]
    assert refusal(join(cup)) == (409, "already_started")


def test_late_entry_opens_registration_unless_the_organiser_keeps_it_closed(scoring):
    cup = scoring.start("qualifier", 2)
    ok(cup.manage("PATCH", "", json={"late_entry": True}))
    ok(join(cup))
    invited = scoring.start("qualifier", 2, late_entry=True, open_registration=False)
    ok(invited.manage("PATCH", "", json={"late_entry": True, "name": "Renamed"}))
    assert join(invited).json["code"] == "registration_closed"
    ok(invited.manage("POST", "/entrants", json={"usernames": [scoring.player().username]}))


def test_a_qualifier_with_late_entry_stays_open_until_it_closes(scoring):
    options = {"late_entry": True, "open_registration": True, "closes_at": scoring.in_minutes(5)}
    cup = scoring.start("qualifier", 2, attempts=1, **options)
    scoring.rank(run_on(ok(cup.ask(1)), 2000), run_on(ok(cup.ask(2)), 3000))
    ok(join(cup))
    scoring.rank(run_on(ok(cup.ask(3)), 1000))
    scoring.skip(minutes=6)
    scoring.settle()
    assert (cup.status, cup.order()) == ("finished", [3, 1, 2])


def test_a_deleted_account_frees_its_place_before_the_start(scoring):
    cup = scoring.create(entrants=2, max_entrants=2, open_registration=True)
    scoring.change(cup.players[0], deleted=True)
    ok(join(cup))
    assert [(cup.seed(row["player"]), row["seed"]) for row in cup.show()["standings"]] == [
        (2, 1),
        (3, 2),
    ]


def test_deleting_an_account_erases_the_reasons_given_about_it(scoring):
    cup = scoring.start(entrants=2)
    ok(cup.manage("DELETE", f"/entrants/{cup.name(1)}", json={"reason": "Is called Ada"}))
    scoring.change(cup.players[0], deleted=True)
    assert "Ada" not in scoring.call("GET", f"/admin{cup.path}/log", scoring.admin).text


@pytest.mark.parametrize("removed", [1, 2])
@pytest.mark.parametrize("started", [False, True])
def test_no_row_is_skipped_when_one_on_an_earlier_page_goes(scoring, started, removed):
    cup = scoring.create("qualifier", 4)
    if started:
        ok(cup.manage("POST", "/start"))
        scoring.rank(*(run_on(ok(cup.ask(seed)), 1000 * seed) for seed in (1, 2, 3, 4)))
    first = ok(scoring.call("GET", f"{cup.path}/standings?limit=2"))
    ok(cup.disqualify(removed))
    rest = scoring.entries(f"{cup.path}/standings", cursor=first["next"])
    assert [cup.seed(row["player"]) for row in rest][:2] == [3, 4]


def test_no_rating_is_skipped_when_the_leader_is_banned_between_pages(scoring):
    cup = scoring.start("round_robin", 4, mode="master")
    cup.decide_all()
    first = ok(scoring.call("GET", "/ratings/master?limit=2"))
    scoring.change(cup.players[0], banned=True)
    rest = scoring.entries("/ratings/master", cursor=first["next"])
    assert [(row["rank"], cup.seed(row["player"])) for row in rest] == [(2, 3), (3, 4)]


def test_ratings_can_be_narrowed_to_those_one_follows(scoring):
    cup = scoring.start("round_robin", 3)
    cup.decide_all()
    fan = scoring.change(cup.players[2], following=[cup.players[0].id])
    rows = scoring.entries("/ratings/sprint", fan, following=True)
    assert [(row["rank"], cup.seed(row["player"])) for row in rows] == [(1, 1), (2, 3)]


def test_a_players_export_has_their_tournaments_and_ratings_even_when_banned(scoring):
    cup = scoring.start(entrants=4)
    cup.decide_all()
    player = scoring.change(cup.players[1], banned=True)
    (entry,) = scoring.entries("/exports/tournaments", player)
    assert (entry["tournament"]["id"], entry["standing"]["place"]) == (cup.id, 2)
    assert [match["number"] for match in entry["matches"]] == [2, 3]
    (rating,) = scoring.entries("/exports/ratings", player)
    assert (rating["mode"], rating["matches"], rating["wins"]) == ("sprint", 2, 1)
