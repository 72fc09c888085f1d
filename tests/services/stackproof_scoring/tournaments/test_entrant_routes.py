import json
from pathlib import Path

import pytest

from tests.support.scoring_app import ok, refusal

SHEETS = Path(__file__).with_name("sheets")
EXPECTED = json.loads((SHEETS / "expected.json").read_text())


@pytest.fixture(scope="module", autouse=True)
def trees(scoring):
    for name in ("acorn", "birch", "cedar", "User_Name"):
        scoring.change(scoring.player(), username=name)


def send(cup, sheet, query=""):
    return cup.manage("POST", f"/entrants?{query}", data=sheet, content_type="text/csv")


def entrants(scoring, cup):
    rows = ok(scoring.call("GET", f"/tournaments/{cup.id}/standings"))["entries"]
    return [row["player"]["username"] for row in sorted(rows, key=lambda row: row["seed"])]


def skipped(answer):
    return [(each["row"], each["name"], each["code"]) for each in ok(answer)["skipped"]]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sheet_as_an_organiser_has_it_enters_the_right_players(scoring, name):
    cup = scoring.create()
    ok(send(cup, (SHEETS / name).read_bytes(), EXPECTED[name]["query"]))
    assert entrants(scoring, cup) == EXPECTED[name]["entrants"]


def test_where_two_columns_could_be_meant_the_refusal_lists_them(scoring):
    answer = send(scoring.create(), (SHEETS / "email-as-username.csv").read_bytes())
    assert refusal(answer) == (422, "invalid")
    assert answer.json["detail"].endswith('`column` as one of "Username", "In-game name"')


def test_every_unknown_name_is_listed_with_its_row_as_it_was_typed(scoring):
    cup, unknown = scoring.create(), ["Zoë", "山田", *(f"Nobody{n}" for n in range(20))]
    answer = send(cup, "\n".join(["username", "acorn", *unknown]))
    assert answer.json["code"] == "unknown_player"
    for row, name in enumerate(unknown, start=3):
        assert f'"{name}" (row {row})' in answer.json["detail"]
    assert entrants(scoring, cup) == []


def test_whoever_is_skipped_is_listed(scoring):
    cup, sheet = scoring.create(), "username,club\nacorn,x\nnobody,x\n,x\n@Acorn,x\n"
    assert skipped(send(cup, sheet, "skip_unknown=true")) == [
        (3, "nobody", "unknown_player"),
        (4, "", "no_name"),
        (5, "@Acorn", "listed_twice"),
    ]
    assert "row 2 has no username" in send(cup, "username,club\n,x\n").json["detail"]


def test_a_dry_run_saves_nothing_and_names_everyone_who_cannot_enter(scoring):
    cup, banned = scoring.create(max_entrants=2), scoring.player(banned=True)
    names = ["acorn", "nobody", banned.username, "birch", "cedar"]
    events = ok(scoring.call("GET", f"/tournaments/{cup.id}/events"))["entries"]
    answer = cup.manage("POST", "/entrants?dry_run=true", json={"usernames": names})

    assert [each["player"]["username"] for each in ok(answer)["added"]] == ["acorn", "birch"]
    assert [code for *_, code in skipped(answer)] == [
        "unknown_player",
        "player_out",
        "tournament_full",
    ]
    assert entrants(scoring, cup) == []
    assert ok(scoring.call("GET", f"/tournaments/{cup.id}/events"))["entries"] == events


@pytest.mark.parametrize("exported", ["before", "after"])
def test_our_own_standings_can_be_entered_though_an_account_was_deleted(scoring, exported):
    source, gone = scoring.create(), scoring.player()
    ok(source.manage("POST", "/entrants", json={"usernames": ["birch", gone.username, "acorn"]}))
    ok(source.manage("POST", "/start"))
    path = f"/tournaments/{source.id}/standings.csv"
    sheets = {"before": scoring.call("GET", path).data}
    scoring.change(gone, deleted=True, username="deleted~0123456789")
    sheets["after"] = scoring.call("GET", path).data

    cup = scoring.create()
    assert [code for *_, code in skipped(send(cup, sheets[exported]))] == ["deleted_player"]
    assert sorted(entrants(scoring, cup)) == ["acorn", "birch"]
