import pytest

from tests.support.scoring_app import ok, refusal, run_on


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"best_of": 2}, "best_of: must be odd"),
        ({"mode": "tetradrop"}, "mode: a puzzle has no tournaments"),
        ({"mode": "sprnt"}, 'did you mean "sprint"'),
        ({"name": "  "}, "name: cannot be blank"),
        ({"closes_at": "2001-01-01T00:00:00Z"}, "is in the past"),
        ({"match_minutes": 0}, "match_minutes: must be greater than 0"),
        ({"attempts": 3}, "attempts: the swiss format has no such option"),
        ({"format": "qualifier", "seeds": "shared"}, "seeds: a qualifier's"),
        ({"format": "round_robin", "max_entrants": 65}, "at most 64"),
        ({"from": {"tournament": "nope", "top": 2}}, 'no tournament "nope"'),
    ],
)
def test_a_tournament_that_makes_no_sense_is_not_created(scoring, options, cause):
    before = scoring.entries("/tournaments")
    form = {"name": "Cup", "mode": "sprint", "format": "swiss"} | options
    answer = scoring.call("POST", "/admin/tournaments", scoring.admin, json=form)
    assert refusal(answer) == (422, "invalid")
    assert cause in answer.json["detail"]
    assert scoring.entries("/tournaments") == before


def test_entrants_are_added_all_or_none(scoring):
    cup = scoring.create(max_entrants=2, division="human")
    one, two, three = (player.username for player in scoring.players(3))
    for names, expected in [
        ([one, "nobody"], (422, "unknown_player")),
        ([one, one.upper()], (422, "invalid")),
        ([one, two, three], (409, "tournament_full")),
        ([one, scoring.player(division="bot").username], (409, "wrong_division")),
        ([one, scoring.player(banned=True).username], (409, "player_out")),
    ]:
        assert refusal(cup.manage("POST", "/entrants", json={"usernames": names})) == expected
    assert cup.show()["entrant_count"] == 0


def test_entering_a_player_again_keeps_their_seed(scoring):
    cup = scoring.create(entrants=2)
    ok(cup.manage("POST", "/entrants", json={"usernames": [cup.name(2), cup.name(1)]}))
    assert cup.order() == [1, 2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_entrants_come_from_a_spreadsheet(scoring, encoding):
    cup = scoring.create()
    cup.players = scoring.players(2)
    sheet = (
        f"Café cup;\r\n;\r\nClub;USERNAME\r\nZürich;{cup.name(2).upper()}\r\n;\r\n;{cup.name(1)}"
    )
    ok(cup.manage("POST", "/entrants", data=sheet.encode(encoding), content_type="text/csv"))
    assert cup.order() == [2, 1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"PK\x03\x04\xff", "a workbook"), (b"username\nab\0c", "not text"), (b"ada", "no column")],
)
def test_a_file_that_is_not_a_list_of_entrants_is_refused(scoring, data, cause):
    answer = scoring.create().manage("POST", "/entrants", data=data, content_type="text/csv")
    assert (answer.status_code, cause in answer.json["detail"]) == (422, True)


def test_players_register_withdraw_and_check_in_themselves(scoring):
    cup = scoring.create(open_registration=True, check_in=True)
    cup.players = one, two, three, four = scoring.players(4)
    for player in cup.players:
        ok(scoring.call("PUT", f"{cup.path}/registration", player))
    ok(scoring.call("DELETE", f"{cup.path}/registration", one))
    assert refusal(scoring.call("PUT", f"{cup.path}/check-in", one)) == (403, "not_entered")
    ok(scoring.call("PUT", f"{cup.path}/check-in", three))
    assert refusal(cup.manage("POST", "/start")) == (409, "too_few_entrants")
    assert cup.order() == [2, 3, 4]

    ok(cup.manage("PUT", f"/entrants/{four.username}/check-in"))
    started = ok(cup.manage("POST", "/start"))
    assert (cup.order(), [row["seed"] for row in started["standings"]]) == ([3, 4], [1, 2])
    assert refusal(scoring.call("PUT", f"{cup.path}/registration", two)) == (409, "already_started")


def test_registration_is_closed_unless_the_organiser_opens_it(scoring):
    answer = scoring.call("PUT", f"{scoring.create().path}/registration", scoring.player())
    assert refusal(answer) == (409, "registration_closed")


def test_one_entrant_cannot_start_and_a_banned_one_is_not_counted(scoring):
    cup = scoring.create(entrants=2)
    scoring.change(cup.players[0], banned=True)
    assert refusal(cup.manage("POST", "/start")) == (409, "too_few_entrants")
    assert (cup.status, cup.order()) == ("registration", [1, 2])


def test_seeds_come_by_hand_from_the_leaderboard_or_from_ratings(scoring):
    earlier = scoring.start(entrants=scoring.players(2))
    one, other = earlier.begin(1, 2)
    scoring.rank(run_on(one, 2000), run_on(other, 1000))
    ok(earlier.decide(1, 1))
    cup = scoring.create(entrants=scoring.players(2) + earlier.players)

    ok(cup.manage("PUT", "/seeding", json={"by": "leaderboard"}))
    assert cup.order() == [4, 3, 1, 2]
    ok(cup.manage("PUT", "/seeding", json={"by": "rating"}))
    assert cup.order() == [3, 4, 1, 2]
    ok(cup.manage("PUT", "/seeding", json={"by": "hand", "usernames": [cup.name(2)]}))
    assert cup.order() == [2, 3, 4, 1]
    stranger = {"by": "hand", "usernames": [scoring.admin.username]}
    assert refusal(cup.manage("PUT", "/seeding", json=stranger)) == (422, "invalid")


def test_a_tournament_takes_the_best_of_another_once_that_has_finished(scoring):
    qualifier = scoring.start("qualifier", 4, attempts=1)
    source = {"from": {"tournament": qualifier.id, "top": 2}}
    early = scoring.create(**source)
    assert refusal(early.manage("POST", "/start")) == (409, "source_not_finished")
    for seed in (1, 2, 3, 4):
        scoring.rank(run_on(ok(qualifier.ask(seed)), 5000 - seed))
    ok(qualifier.disqualify(3))
    ok(early.manage("POST", "/start"))
    late = scoring.create(**source)
    early.players = late.players = qualifier.players
    assert early.order() == late.order() == [4, 2]
