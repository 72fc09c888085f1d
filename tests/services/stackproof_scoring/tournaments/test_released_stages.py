"""The scoring database of 0.1.0, with the stages that it broke, after the migrations.

In its qualifier, Heats, the order was di, cy, bo, ada. Three stages were created from Heats before
that finished, and then started.
"""

import lzma
import sqlite3
from contextlib import closing

import pytest

from tests.support.docs import ROOT
from tests.support.scoring_app import Cup, ok, open_scoring

# The two who met in the cancelled tournament meet again in another, with the opposite result.
REMATCH = """
INSERT INTO rated_matches SELECT 2, mode, (
    SELECT m.id FROM matches m JOIN tournaments t ON t.id = m.tournament_id WHERE t.name = 'Sound'
), loser_id, 22.4, 8.1, winner_id, 27.6, 8.1 FROM rated_matches;
"""


@pytest.fixture(scope="module")
def scoring(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    dump = lzma.decompress((ROOT / "tests/released/0.1.0-stages.sql.xz").read_bytes())
    with closing(sqlite3.connect(folder / "scoring.db")) as database:
        database.executescript(dump.decode() + REMATCH)
    with open_scoring(folder) as opened:
        yield opened


def named(scoring, name):
    (id_,) = [one["id"] for one in scoring.entries("/tournaments") if one["name"] == name]
    return Cup(scoring, id_, [])


def names(cup):
    return [row["player"]["username"] for row in cup.show()["standings"]]


@pytest.mark.parametrize(
    ("name", "entrants"),
    [
        ("Broken bracket", ["di", "cy", "bo", "ada"]),
        ("Broken table", ["di", "cy", "bo"]),
        ("Broken with guests", ["di", "cy", "ed", "flo"]),
    ],
)
def test_a_broken_stage_can_be_started_again_and_played_to_its_end(scoring, name, entrants):
    stage = named(scoring, name)
    assert (stage.status, names(stage), stage.matches()) == ("registration", entrants, [])
    ok(stage.manage("POST", "/start"))
    while opened := stage.matches(status="open"):
        result = {"winner": opened[0]["players"][0]["username"], "forfeit": True, "reason": "Test"}
        ok(stage.rule("PUT", opened[0], "/result", json=result))
    assert (stage.status, names(stage)) == ("finished", entrants)


def test_a_stage_that_had_not_started_keeps_out_the_player_who_was_removed(scoring):
    stage = named(scoring, "Waiting")
    rows = ok(stage.manage("POST", "/start"))["standings"]
    assert (names(stage), [row["qualified"] for row in rows]) == (["di", "bo"], [True, True])


def test_a_tournament_with_a_bye_is_not_taken_for_a_broken_one(scoring):
    sound = named(scoring, "Sound")
    assert (sound.status, len(sound.matches(status="open"))) == ("running", 1)


def test_a_deleted_players_place_is_free(scoring):
    (row,) = named(scoring, "Full").show()["standings"]
    assert (row["player"]["username"], row["seed"]) == ("ada", 1)


def test_a_cancelled_tournament_has_no_open_match_and_has_left_the_ratings(scoring):
    cup = named(scoring, "Cancelled")
    assert [(match["status"], match["best_of"]) for match in cup.matches()] == [
        ("finished", 3),
        ("cancelled", 3),
        ("cancelled", 3),
    ]
    first, second = scoring.entries("/ratings/sprint")
    assert second["player"]["id"] == cup.matches()[0]["winner"]["id"]
    assert [(round(row["mu"], 2), row["wins"], row["matches"]) for row in (first, second)] == [
        (27.64, 1, 1),
        (22.36, 0, 1),
    ]
