"""Seeded random rulings on every format. RULING_SEEDS=50 tries many more."""

import os
from collections import Counter
from itertools import groupby
from random import Random

import pytest

from stackproof_scoring.tournaments.formats import FORMATS
from tests.support.scoring_app import WHY, ok, run_on

RULINGS = 12
OPTIONS = {
    "third_place": [False, True],
    "grand_final_reset": [False, True],
    "groups": [None, 2],
    "attempts": [1, 2],
    "late_entry": [False, True],
}


def start(scoring, format_, random):
    options = {
        name: random.choice(OPTIONS[name]) for name in OPTIONS if name in FORMATS[format_].options
    }
    entrants = random.randint(2 * (options.get("groups") or 1), 7)
    season = ok(
        scoring.call("POST", "/admin/seasons", scoring.admin, json={"name": "S", "points": [1]})
    )
    return scoring.start(format_, entrants, open_registration=True, season=season["id"], **options)


def ratings(cup):
    ours = {player.id for player in cup.players}
    rows = cup.scoring.entries("/ratings/sprint")
    return {
        row["player"]["id"]: row | {"rank": None} for row in rows if row["player"]["id"] in ours
    }


def state(cup):
    shown = cup.show()
    kept = ("number", "status", "players", "winner", "decided_by")
    matches = [[match[name] for name in kept] for match in cup.matches()]
    return shown["status"], shown["standings"], matches, ratings(cup)


def decide_and_undo(cup, random):
    if opened := cup.matches(status="open"):
        match, before = random.choice(opened), state(cup)
        ok(cup.decide(match, random.choice([*cup.pair(match), None])))
        ok(cup.rule("DELETE", match, "/result"))
        assert state(cup) == before


def rule_on_a_match(cup, random):
    match = random.choice(cup.matches(status=random.choice(["open", "finished"])) or cup.matches())
    winner = random.choice([*cup.pair(match) * 3, None])
    result = {"winner": winner and cup.name(winner), "forfeit": random.random() < 0.2} | WHY
    method, body = random.choice([("PUT", result)] * 3 + [("DELETE", WHY)])
    rehearsed = cup.rule(method, match, "/result?dry_run=true", json=body)
    answer = cup.rule(method, match, "/result", json=body)
    if rehearsed.status_code == 200:
        needs_cascade = answer.json.get("code") == "downstream_played"
        assert needs_cascade == bool(rehearsed.json["effects"]["discarded"])
        ok(cup.rule(method, match, "/result?cascade=true", json=body) if needs_cascade else answer)
    else:
        assert rehearsed.status_code == answer.status_code == 409, answer.text


def play_a_run(cup, random):
    ticket = cup.ask(random.randint(1, len(cup.players)))
    if ticket.status_code == 201:
        cup.scoring.rank(run_on(ticket.json, random.randint(1, 3) * 1000))


def change_an_entrant(cup, random):
    player, registration = random.choice(cup.players), f"{cup.path}/registration"
    entrant = f"/entrants/{player.username}"
    act = random.choice(["disqualify", "reinstate", "withdraw", "enter"])
    if act == "disqualify":
        answer = cup.manage("DELETE", entrant)
    elif act == "reinstate":
        answer = cup.manage("POST", f"{entrant}/reinstate")
    elif act == "withdraw":
        answer = cup.scoring.call("DELETE", registration, player)
    else:
        answer = cup.scoring.call("PUT", registration, newcomer := cup.scoring.player())
        cup.players += [newcomer] * (answer.status_code == 200)
    assert answer.status_code in (200, 409), answer.text


def finish(cup, random):
    cup.decide_all(random.choice)
    if not cup.matches():
        cup.manage("POST", "/close")
        cup.scoring.settle()
    assert cup.status == "finished"
    assert {match["status"] for match in cup.matches()} <= {"finished"}


def assert_places_are_consistent(cup):
    shown = cup.show()
    for _, rows in groupby(shown["standings"], key=lambda row: row["group"]):
        places = [row["place"] for row in rows if row["place"]]
        assert places == [places.index(place) + 1 for place in places]
    firsts = [row for row in shown["standings"] if row["place"] == 1]
    assert all(row["status"] != "disqualified" for row in firsts)
    season = cup.scoring.entries(f"/seasons/{shown['season']}/standings")
    assert {row["player"]["id"] for row in season if row["points"]} == {
        row["player"]["id"] for row in firsts
    }


@pytest.mark.parametrize("seed", range(int(os.environ.get("RULING_SEEDS", 2))))
@pytest.mark.parametrize("format_", FORMATS)
def test_after_any_rulings_it_can_finish_with_consistent_places(scoring, format_, seed):
    random = Random(f"{format_} {seed}")
    cup = start(scoring, format_, random)
    steps = [rule_on_a_match] * 3 + [decide_and_undo] if cup.matches() else [play_a_run] * 3
    for step in random.choices([*steps, change_an_entrant], k=RULINGS):
        step(cup, random)
    finish(cup, random)
    change_an_entrant(cup, random)

    assert_places_are_consistent(cup)
    rated = [one for one in cup.matches() if one["decided_by"] == "organiser" and one["winner"]]
    assert {id_: row["matches"] for id_, row in ratings(cup).items()} == Counter(
        player["id"] for match in rated for player in match["players"]
    )
