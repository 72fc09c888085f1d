"""A whole cup, run by one program over HTTP, and what it must leave behind."""

from collections import Counter
from types import SimpleNamespace

import pytest

from tests.support.docs import ROOT, run_script


@pytest.fixture(scope="module")
def cup(platform, tmp_path_factory):
    organiser = platform.sign_up()
    roles = f"/admin/players/{organiser.username}/roles"
    assert platform.admin.put(roles, json={"roles": ["organiser"]}).ok
    output = run_script(
        f"python '{ROOT}/tests/system/cup_program.py'",
        platform.url,
        tmp_path_factory.mktemp("cup"),
        env={"STACKPROOF_TOKEN": organiser.token},
        timeout=280,
    )
    path = f"/tournaments/{output.strip()}"
    shown = platform.anonymous.get(path).json()
    return SimpleNamespace(
        shown=shown,
        seeds={row["player"]["id"]: row["seed"] for row in shown["standings"]},
        qualifier=platform.anonymous.get(f"/tournaments/{shown['from']['tournament']}").json(),
        matches=platform.anonymous.entries(f"{path}/matches"),
        log=organiser.entries(f"/admin{path}/log"),
    )


def test_the_top_sixteen_of_forty_eight_go_through_in_order(cup):
    standings = cup.qualifier["standings"]
    assert [row["attempts_used"] for row in standings] == [3] * 48
    lines = [row["best"]["result"]["lines"] for row in standings]
    assert lines == sorted(lines, reverse=True)
    assert cup.seeds == {row["player"]["id"]: seed for seed, row in enumerate(standings[:16], 1)}


def test_the_cup_ends_with_a_reset_and_everyone_placed(cup):
    *_, final, reset = cup.matches
    assert (cup.shown["status"], len(cup.matches)) == ("finished", 31)
    assert [(m["bracket"], cup.seeds[m["winner"]["id"]]) for m in (final, reset)] == [
        ("grand_final", 2),
        ("grand_final", 1),
    ]
    places = [row["place"] for row in cup.shown["standings"]]
    assert places == [1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9, 13, 13, 13, 13]


def test_each_mishap_costs_the_right_player_their_match(cup):
    mishaps = Counter(
        (match["decided_by"], cup.seeds[player["id"]])
        for match in cup.matches
        for player in match["players"]
        if match["decided_by"] != "games" and player != match["winner"]
    )
    assert mishaps == {("no_show", 16): 2, ("deadline", 9): 1, ("forfeit", 3): 2}


def test_games_are_won_by_the_better_run_on_one_seed_that_is_new_each_time(cup, platform):
    for match in (match for match in cup.matches if match["decided_by"] == "games"):
        assert sorted(side["wins"] for side in match["sides"]) == [0, 2]
        for game in (game for game in match["games"] if game["winner"]):
            best = max(game["runs"], key=lambda run: run["result"]["lines"])
            assert game["winner"] == best["player"] == match["winner"]
    games = cup.matches[-1]["games"]
    seeds = [
        {platform.anonymous.get(f"/runs/{run['run_id']}/replay").json()["seed"] for run in runs}
        for runs in (game["runs"] for game in games)
    ]
    assert [len(shared) for shared in seeds] == [1] * len(games)
    assert len(set.union(*seeds)) == len(games)


def test_the_undone_result_is_in_the_log_and_in_nobodys_rating(cup, platform):
    assert [(entry["action"], entry["reason"]) for entry in cup.log if entry["reason"]] == [
        ("disqualified", "Shared the account"),
        ("result_undone", "That was another match"),
        ("result_set", "Reported by chat"),
    ]
    rated = [match for match in cup.matches if match["decided_by"] in ("games", "deadline")]
    ratings = platform.anonymous.entries("/ratings/sprint", division="bot")
    wins = {row["player"]["id"]: row["wins"] for row in ratings if row["player"]["id"] in cup.seeds}
    assert +Counter(wins) == Counter(match["winner"]["id"] for match in rated)
