"""A scripted run, from its submission to a moderator's queue."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from stackproof.cli.commands import audit, moderate
from tests.support.key_timing import like_a_person, on_one_stamp
from tests.support.runs import judged, played, ticket_for, verdict_on


@pytest.fixture(scope="module")
def scripted(platform):
    player = platform.sign_up(country="NU")
    judged(player, played(ms_per_piece=700))
    for _ in range(3):
        ticket = ticket_for(player, "sprint")
    run = on_one_stamp(played(seed=ticket["seed"])) | {"ticket": ticket["ticket"]}
    return player, judged(player, run)


def flags_in_queue(platform):
    entries = platform.admin.entries("/admin/runs/queue")
    return {entry["run"]["id"]: entry["flags"] for entry in entries}


def test_a_scripted_run_counts_and_only_moderators_see_its_flag(platform, scripted):
    player, record = scripted
    assert record["status"] == "verified"
    (flag,) = flags_in_queue(platform)[record["id"]]
    assert (flag["measure"], flag["strong"]) == ("one_stamp", True)
    evidence = platform.admin.get(f"/admin/runs/{record['id']}").json()["fair_play"]
    assert (evidence["flags"], evidence["tickets"]["unused"]) == ([flag], 2)
    assert (evidence["history_games"], evidence["level"]["earlier_runs"]) == (1, 1)

    assert player.get(f"/admin/runs/{record['id']}").status_code == 403
    for path in (
        f"/runs/{record['id']}",
        f"/runs/{record['id']}/replay",
        f"/players/{player.username}/runs",
        "/exports/runs",
        "/leaderboards/sprint?timing=any&country=TV",
    ):
        for caller in (player, platform.admin):
            answer = caller.get(path)
            assert answer.ok, path
            assert not any(word in answer.text for word in ("flag", "one_stamp", "earlier_tickets"))


def test_a_bots_run_a_persons_timing_and_an_approved_run_are_not_queued(platform):
    run = played(seed="fa1e" * 8)
    by_bot = judged(platform.sign_up(bot=True), on_one_stamp(played()))
    by_hand = judged(platform.sign_up(), run | {"inputs": like_a_person(run["inputs"], Random(1))})
    approved = judged(platform.sign_up(), played())
    platform.admin.post(f"/admin/runs/{approved['id']}/approve", json={})
    records = [by_bot, by_hand, verdict_on(platform.admin, approved["id"])]
    assert {record["status"] for record in records} == {"verified"}
    assert not flags_in_queue(platform).keys() & {record["id"] for record in records}


def test_the_commands_word_the_flag_and_an_audit_still_passes(platform, scripted):
    run_id, url = scripted[1]["id"], platform.admin.url
    options = ["--url", url, "--token", platform.admin.token]
    shown = CliRunner().invoke(moderate.command, ["show", run_id, *options]).stdout
    assert "Flagged (strong): All of a piece's keys came in the same millisecond" in shown

    scope = [url, "--mode", "sprint", "--period", "all", "--country", "NU", "--json"]
    plain, examined = (CliRunner().invoke(audit.command, scope + o) for o in ([], ["--fairplay"]))
    assert (plain.exit_code, examined.exit_code) == (0, 0)
    assert "flagged" not in json.loads(plain.stdout)
    (finding,) = json.loads(examined.stdout)["flagged"]
    assert finding["run_id"] == run_id
    assert finding["detail"] in " ".join(shown.split())
