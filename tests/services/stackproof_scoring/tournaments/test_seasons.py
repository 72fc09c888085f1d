import csv

from tests.support.scoring_app import ok, refusal


def new_season(scoring, by=None):
    form = {"name": "League", "points": [10, 7, 5]}
    return ok(scoring.call("POST", "/admin/seasons", by or scoring.admin, json=form))["id"]


def table(cup, season, **query):
    rows = cup.scoring.entries(f"/seasons/{season}/standings", **query)
    return [(row["place"], cup.seed(row["player"]), row["points"]) for row in rows]


def test_points_add_up_over_finished_tournaments_and_a_shared_place_pays_each(scoring):
    season = new_season(scoring)
    first = scoring.start(entrants=5, season=season)
    first.decide_all()
    assert table(first, season) == [(1, 1, 10), (2, 2, 7), (3, 3, 5), (3, 4, 5), (5, 5, 0)]
    second = scoring.start(entrants=first.players[3:], season=season, name="=Second")
    assert table(first, season)[0] == (1, 1, 10)
    second.decide_all()
    assert table(first, season, limit=2) == [
        (1, 4, 15),
        (2, 1, 10),
        (3, 2, 7),
        (3, 5, 7),
        (5, 3, 5),
    ]

    headings, best, *_ = csv.reader(
        scoring.call("GET", f"/seasons/{season}/standings.csv").text.splitlines()
    )
    assert best == ["1", first.name(4), "15", "2", "5", "10"]
    assert headings[-1].startswith("'=Second")
    listed = scoring.entries("/tournaments", season=season)
    assert [(one["id"], one["season_name"]) for one in listed] == [
        (second.id, "League"),
        (first.id, "League"),
    ]


def test_a_season_follows_every_correction(scoring):
    season = new_season(scoring)
    cup = scoring.start(entrants=2)
    cup.decide_all()
    assert ok(cup.manage("PATCH", "", json={"season": season}))["season_name"] == "League"
    assert table(cup, season) == [(1, 1, 10), (2, 2, 7)]
    ok(cup.rule("DELETE", 1, "/result"))
    assert table(cup, season) == []
    ok(cup.decide(1, 2))
    assert table(cup, season) == [(1, 2, 10), (2, 1, 7)]
    ok(cup.disqualify(2))
    assert table(cup, season) == [(1, 1, 10)]
    ok(cup.manage("POST", f"/entrants/{cup.name(2)}/reinstate"))
    ok(scoring.call("PATCH", f"/admin/seasons/{season}", scoring.admin, json={"points": [3]}))
    assert table(cup, season) == [(1, 2, 3), (2, 1, 0)]
    scoring.change(cup.players[1], banned=True)
    assert table(cup, season) == [(1, 1, 0)]


def test_only_its_organiser_adds_to_a_season_and_one_in_use_is_not_deleted(scoring):
    owner, rival = scoring.players(2, roles=["organiser"])
    season = new_season(scoring, owner)
    form = {"name": "Cup", "mode": "sprint", "format": "swiss", "season": season}
    refused = scoring.call("POST", "/admin/tournaments", rival, json=form)
    assert (refused.status_code, list(refused.json["fields"])) == (403, ["season"])
    assert scoring.entries("/admin/seasons", rival) == []
    guest = scoring.create(by=rival)
    ok(guest.manage("PATCH", "", json={"season": season}))
    assert ok(scoring.call("POST", f"/admin{guest.path}/copy", rival))["season"] is None
    ok(guest.manage("PATCH", "", json={"season": None}))

    cup = scoring.create(by=owner, season=season)
    assert [one["tournament_count"] for one in scoring.entries("/admin/seasons", owner)] == [1]
    path = f"/admin/seasons/{season}"
    assert refusal(scoring.call("DELETE", path, owner)) == (409, "season_in_use")
    ok(cup.manage("PATCH", "", json={"season": None}))
    assert scoring.call("DELETE", path, owner).status_code == 204
