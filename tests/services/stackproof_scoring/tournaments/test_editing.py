from datetime import datetime

import pytest

from stackproof_scoring.tournaments import schedule
from stackproof_service.clock import rfc3339, to_ms
from tests.support.scoring_app import Cup, ok, refusal


def edit(cup, **changes):
    return cup.manage("PATCH", "", json=changes)


def test_an_edit_changes_what_it_names_and_is_logged_once(scoring):
    cup = scoring.create(best_of=3, match_minutes=5)
    before = cup.show()
    for _ in range(2):
        after = ok(edit(cup, name="Better", match_minutes=None, reason="Asked"))
    changed = {name for name in after if after[name] != before[name]}
    assert changed == {"name", "match_minutes", "cursor"}
    entry, _ = scoring.entries(f"/admin{cup.path}/log", scoring.admin)
    assert (entry["subject"], entry["reason"]) == ("match_minutes, name", "Asked")


def test_a_new_format_keeps_what_was_chosen_and_brings_its_own_defaults(scoring):
    cup = scoring.create(best_of=3, third_place=True)
    table = ok(edit(cup, format="round_robin"))
    assert (table["best_of"], table["third_place"], table["max_entrants"]) == (3, False, 64)
    alone = ok(edit(cup, format="qualifier"))
    assert (alone["best_of"], alone["attempts"], alone["seeds"]) == (None, 3, "per_player")
    assert (alone["show_up_minutes"], alone["max_entrants"]) == (None, 1024)


def test_what_can_no_longer_change_is_refused_with_the_reason(scoring):
    cup = scoring.start(entrants=2)
    refused = edit(cup, name="New", format="swiss", best_of=3, mode="sprint")
    assert refusal(refused) == (409, "already_started")
    why = "cannot change, as the tournament has started"
    assert refused.json["fields"] == {"format": why, "best_of": why}
    assert cup.show()["name"] == "Cup"

    later = scoring.in_minutes(30)
    assert "best_of" not in ok(edit(cup, name="New", closes_at=later))["editable"]
    assert cup.match(1)["deadline"] == later
    cup.decide_all()
    assert "has finished" in edit(cup, match_minutes=5).json["detail"]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"max_entrants": 2}, "max_entrants"),
        ({"division": "bot"}, "division"),
        ({"name": None}, "name"),
        ({"groups": 2}, "groups"),
        ({"late_entry": True}, "late_entry"),
        ({"repeat": "weekly"}, "repeat"),
        ({"check_in_minutes": 5}, "check_in_minutes"),
        ({"time_zone": "../etc"}, "time_zone"),
        ({"starts_at": "2001-01-01T00:00:00Z"}, "starts_at"),
        ({"starts_at": "2999-01-02T00:00:00Z", "closes_at": "2999-01-01T00:00:00Z"}, "closes_at"),
        ({"best_of_by_round": {"finale": 3}}, "best_of_by_round"),
        ({"season": "nope"}, "season"),
        ({"co_organisers": ["nobody"]}, "co_organisers"),
        ({"from": {"tournament": "nope", "top": 0}}, "from.top"),
    ],
)
def test_a_refusal_names_its_field_and_changes_nothing(scoring, changes, field):
    cup = scoring.create(entrants=3)
    before = cup.show()
    assert list(edit(cup, **changes).json["fields"]) == [field]
    assert cup.show() == before


def test_only_a_tournament_that_has_not_started_is_deleted(scoring):
    cup = scoring.create(entrants=2, co_organisers=[scoring.player().username])
    assert cup.manage("DELETE", "").status_code == 204
    assert refusal(scoring.call("GET", cup.path)) == (404, "not_found")
    assert refusal(scoring.start(entrants=2).manage("DELETE", "")) == (409, "already_started")


def test_a_copy_has_the_settings_but_not_the_times_or_what_the_start_filled_in(scoring):
    cup = scoring.start("swiss", 3, best_of=3, closes_at=scoring.in_minutes(5))
    scoring.change(cup.players[1], banned=True)
    copy = ok(cup.manage("POST", "/copy", json={"name": "Again", "with_entrants": True}))
    assert [copy[name] for name in ("name", "status", "best_of")] == ["Again", "registration", 3]
    assert (copy["closes_at"], copy["rounds"]) == (None, None)
    assert [cup.seed(row["player"]) for row in copy["standings"]] == [1, 3]


def test_a_co_organiser_needs_no_role_and_runs_only_that_tournament(scoring):
    helper = scoring.player()
    cup, other = scoring.create(entrants=2, co_organisers=[helper.username]), scoring.create()
    assert [one["id"] for one in scoring.entries("/admin/tournaments", helper)] == [cup.id]
    for method, path, body in [
        ("POST", f"{other.path}/start", None),
        ("DELETE", cup.path, None),
        ("PATCH", cup.path, {"co_organisers": []}),
        ("POST", f"{cup.path}/copy", None),
    ]:
        assert refusal(scoring.call(method, f"/admin{path}", helper, json=body)) == (
            403,
            "forbidden",
        )
    ok(scoring.call("POST", f"/admin{cup.path}/start", helper))
    ok(edit(cup, co_organisers=[]))
    assert refusal(scoring.call("POST", f"/admin{cup.path}/cancel", helper)) == (403, "forbidden")


def test_it_starts_by_itself_with_those_who_came_in_the_check_in_window(scoring):
    times = {"starts_at": scoring.in_minutes(60), "check_in_minutes": 15}
    cup = scoring.create(entrants=2, open_registration=True, **times)
    check_in = f"{cup.path}/check-in"
    assert refusal(scoring.call("PUT", check_in, cup.players[0])) == (409, "check_in_not_open")
    scoring.skip(minutes=50)
    ok(scoring.call("PUT", check_in, cup.players[0]))
    cup.players.append(scoring.player())
    ok(scoring.call("PUT", f"{cup.path}/registration", cup.players[2]))
    schedule.keep_schedule()
    assert cup.status == "registration"
    scoring.skip(minutes=11)
    schedule.keep_schedule()
    assert (cup.status, cup.order()) == ("running", [1, 3])


def test_a_start_that_fails_says_why_and_a_stage_starts_once_its_source_ends(scoring):
    source = scoring.start(entrants=2)
    origin = {"from": {"tournament": source.id, "top": 2}}
    stage = scoring.create(starts_at=scoring.in_minutes(1), **origin)
    scoring.skip(minutes=2)
    for _ in range(2):
        schedule.keep_schedule()
    (need,) = scoring.entries("/admin/needs-you", scoring.admin, tournament=stage.id)
    assert (need["kind"], stage.events().count("start_failed")) == ("not_started", 1)
    assert "is running, not finished" in need["message"]
    source.decide_all()
    schedule.keep_schedule()
    assert (stage.status, stage.show()["start_problem"]) == ("running", None)


def test_a_weekly_event_makes_the_next_one_until_that_is_deleted(scoring):
    times = {"starts_at": scoring.in_minutes(1), "closes_at": scoring.in_minutes(61)}
    cup = scoring.create(entrants=2, repeat="weekly", **times)
    scoring.skip(minutes=2)
    for _ in range(2):
        schedule.keep_schedule()
    following = Cup(scoring, cup.show()["next"], cup.players)
    for name, time in times.items():
        apart = datetime.fromisoformat(following.show()[name]) - datetime.fromisoformat(time)
        assert apart.total_seconds() == 7 * 24 * 3600
    assert (following.order(), following.show()["next"]) == ([1, 2], None)

    assert following.manage("DELETE", "").status_code == 204
    schedule.keep_schedule()
    assert (cup.show()["next"], cup.show()["repeat"]) == (None, None)


def test_a_series_ends_when_its_organiser_loses_the_role(scoring):
    owner = scoring.player(roles=["organiser"])
    cup = scoring.start(entrants=2, by=owner, repeat="daily", starts_at=scoring.in_minutes(1))
    scoring.change(owner, roles=[])
    schedule.keep_schedule()
    assert (cup.show()["next"], cup.show()["repeat"]) == (None, None)


def test_a_repeat_keeps_its_hour_when_the_clocks_change():
    winter = to_ms(datetime.fromisoformat("2090-03-24T19:00:00Z"))
    summer = schedule.next_time(winter, "weekly", "Europe/London")
    assert rfc3339(summer) == "2090-03-31T18:00:00.000Z"
