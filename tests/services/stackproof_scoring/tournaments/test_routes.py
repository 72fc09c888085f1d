import csv
import io

from stackproof_scoring.tournaments.sheets.names import read_names
from tests.support.scoring_app import ok, refusal, run_on


def sheet(scoring, path):
    answer = scoring.call("GET", path)
    assert answer.mimetype == "text/csv"
    return list(csv.DictReader(io.StringIO(answer.text)))


def test_tournaments_are_listed_newest_first_and_filtered(scoring):
    players = scoring.players(2)
    older, newer = scoring.start(entrants=players), scoring.create(entrants=players, mode="master")

    def listed(**query):
        found = scoring.entries("/tournaments", player=players[0].username, **query)
        return [(tournament["id"], tournament["entrant_count"]) for tournament in found]

    assert listed(limit=1) == [(newer.id, 2), (older.id, 2)]
    assert listed(status="running") == listed(mode="sprint") == [(older.id, 2)]


def test_matches_and_standings_come_a_page_at_a_time(scoring):
    cup = scoring.start("double_elimination", 5)
    assert [match["number"] for match in cup.matches(limit=3)] == list(range(1, 9))
    assert scoring.entries(f"{cup.path}/standings", limit=2) == cup.show()["standings"]


def test_a_match_is_found_only_in_its_own_tournament(scoring):
    cup = scoring.start(entrants=2)
    cup.play(1, 2)
    match = cup.match(1)
    assert ok(scoring.call("GET", f"{cup.path}/matches/{match['id']}")) == match
    elsewhere = scoring.call("GET", f"{scoring.create().path}/matches/{match['id']}")
    assert refusal(elsewhere) == (404, "not_found")


def test_a_name_never_becomes_a_spreadsheet_formula(scoring):
    names = [f"{start}SUM({scoring.player().id})" for start in "=+-@"]
    cup = scoring.start("round_robin", 4)
    cup.play(1, 4)
    for player, name in zip(cup.players, names, strict=True):
        scoring.change(player, username=name)
    standings = sheet(scoring, f"{cup.path}/standings.csv")
    assert {row["username"] for row in standings} == {f"'{name}" for name in names}
    assert (standings[0]["points"], standings[1]["game_difference"]) == ("1", "-1")
    first = sheet(scoring, f"{cup.path}/matches.csv")[0]
    assert (first["winner"], first["player_2"]) == (f"'{names[0]}", f"'{names[3]}")


def test_a_sheet_of_standings_enters_its_players_in_order_of_place(scoring):
    cup = scoring.start("qualifier", 2)
    scoring.rank(run_on(ok(cup.ask(2)), 1234))
    path = f"{cup.path}/standings.csv"
    assert [row["ranked_ms"] for row in sheet(scoring, path)] == ["1234", ""]
    assert [each.name for each in read_names(scoring.call("GET", path).text)] == [
        cup.name(2),
        cup.name(1),
    ]
