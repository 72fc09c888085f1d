"""Held runs, duplicates, moderators' decisions and re-verification."""

import pytest
import sqlalchemy as sa

from tests.support.runs import dropping, entry_of, judged, played, refusal, slowed, verdict_on

WHY = {"reason": "Watched it <twice>"}


@pytest.fixture(scope="module")
def moderator(platform, wait_until):
    player = platform.sign_up()
    platform.admin.put(f"/admin/players/{player.username}/roles", json={"roles": ["moderator"]})
    wait_until(lambda: player.get("/admin/runs/queue").ok)
    return player


def too_fast():
    return played("marathon", ms_per_piece=20, max_pieces=30)


def decide(moderator, action, record):
    answer = moderator.post(f"/admin/runs/{record['id']}/{action}", json=WHY)
    assert answer.status_code == 200, answer.text
    return verdict_on(moderator, record["id"])


def queue(moderator):
    return {entry["run"]["id"]: entry for entry in moderator.entries("/admin/runs/queue")}


def reverified(platform, **choice):
    job = platform.admin.post("/admin/reverifications?wait=30", json=choice).json()
    assert (job["status"], job["pending"]) == ("finished", 0)
    return job, platform.admin.entries(f"/admin/reverifications/{job['id']}/differences")


def test_an_inhuman_run_is_held_until_a_moderator_approves_it(platform, moderator):
    player = platform.sign_up()
    held = judged(player, too_fast())
    assert (held["status"], held["reason"]["code"]) == ("held", "implausible")
    assert held["id"] in queue(moderator)
    assert entry_of(player, "marathon") is None

    assert decide(moderator, "approve", held)["status"] == "verified"
    assert held["id"] not in queue(moderator)
    assert entry_of(player, "marathon")["run_id"] == held["id"]


def test_a_bot_is_never_held(platform):
    assert judged(platform.sign_up(bot=True), too_fast())["status"] == "verified"


def test_a_reported_run_is_removed_and_restored_and_all_of_it_is_logged(platform, moderator):
    player, witness = platform.sign_up(), platform.sign_up()
    second, best = judged(player, dropping(1)), judged(player, dropping(4))
    assert witness.post(f"/runs/{best['id']}/reports", json=WHY).status_code == 201
    (report,) = queue(moderator)[best["id"]]["reports"]
    assert (report["by"]["id"], report["reason"]) == (witness.id, WHY["reason"])

    removed = decide(moderator, "remove", best)
    assert (removed["status"], removed["reason"]["detail"]) == ("removed", WHY["reason"])
    assert entry_of(player, "marathon")["run_id"] == second["id"]
    assert best["id"] not in queue(moderator)

    assert decide(moderator, "restore", best)["status"] == "verified"
    assert entry_of(player, "marathon")["run_id"] == best["id"]
    log = [e for e in moderator.entries("/admin/logs/runs") if e["subject"] == best["id"]]
    assert [(e["action"], e["by"]["id"]) for e in log] == [
        ("restore", moderator.id),
        ("remove", moderator.id),
    ]


def test_restoring_a_held_run_does_not_approve_it(platform, moderator):
    held = judged(platform.sign_up(), too_fast())
    decide(moderator, "remove", held)
    assert decide(moderator, "restore", held)["status"] == "held"


def test_decisions_that_make_no_sense_are_refused(platform, moderator):
    player = platform.sign_up()
    rejected, fine = judged(player, played(max_pieces=1)), judged(player, dropping(1))
    own = judged(moderator, too_fast())
    for caller, run_id, action, expected in [
        (platform.anonymous, fine["id"], "remove", (401, "unauthorized")),
        (player, fine["id"], "remove", (403, "forbidden")),
        (moderator, own["id"], "approve", (403, "forbidden")),
        (moderator, rejected["id"], "approve", (409, "wrong_status")),
        (moderator, fine["id"], "restore", (409, "wrong_status")),
        (moderator, "nothing", "remove", (404, "not_found")),
    ]:
        assert refusal(caller.post(f"/admin/runs/{run_id}/{action}", json=WHY)) == expected
    assert refusal(moderator.post("/admin/reverifications", json={})) == (403, "forbidden")


def test_anothers_placements_are_a_duplicate_whatever_the_stamps(platform):
    author, thief = platform.sign_up(), platform.sign_up()
    run = played("marathon", max_pieces=20)
    original = judged(author, run)
    assert judged(author, slowed(run, 0.8))["status"] == "verified"
    reason = judged(thief, slowed(run, 0.9))["reason"]
    assert reason["code"] == "duplicate"
    assert original["id"] in reason["detail"]


def test_a_removed_game_stays_off_the_boards_however_it_is_wrapped(platform, moderator):
    player = platform.sign_up()
    removed = decide(moderator, "remove", judged(player, dropping(4)))
    run = player.get(f"/runs/{removed['id']}/replay").json()
    assert judged(player, run | {"claim": {"pieces": 4}})["reason"]["code"] == "duplicate"
    assert entry_of(player, "marathon") is None
    assert decide(moderator, "undo", removed)["status"] == "verified"
    assert moderator.get(f"/admin/runs/{removed['id']}").json()["player"]["runs"]["removed"] == 0


def test_nineteen_equal_pieces_are_no_duplicate(platform):
    run = played("marathon", max_pieces=19)
    assert [judged(platform.sign_up(), run)["status"] for _ in range(2)] == ["verified"] * 2


def test_reverification_finds_a_wrong_verdict_and_leaves_decisions_standing(platform, moderator):
    player = platform.sign_up()
    approved = decide(moderator, "approve", judged(player, too_fast()))
    removed = decide(moderator, "remove", judged(player, dropping(2)))
    wrong = judged(player, dropping(3))
    database = sa.create_engine(platform.database_url("replay"))
    with database.begin() as connection:
        connection.execute(sa.text("UPDATE runs SET status = 'held' WHERE id = :id"), wrong)
    database.dispose()

    job, differences = reverified(platform, player=player.username)

    assert (job["total"], job["different"]) == (3, 1)
    assert [(d["run_id"], d["before"]["status"], d["after"]["status"]) for d in differences] == [
        (wrong["id"], "held", "verified")
    ]
    assert verdict_on(player, approved["id"])["status"] == "verified"
    assert verdict_on(player, removed["id"])["status"] == "removed"


def test_reverification_takes_the_runs_that_meet_every_condition(platform):
    player = platform.sign_up()
    first, second = judged(player, dropping(1)), judged(player, played(max_pieces=1))
    for choice, total in [
        ({"run_ids": [first["id"], second["id"]]}, 2),
        ({"mode": "marathon"}, 1),
        ({"status": "held"}, 0),
        ({"since": second["received_at"]}, 1),
        ({"until": first["received_at"]}, 0),
    ]:
        job, differences = reverified(platform, player=player.username, **choice)
        assert (job["total"], differences) == (total, [])
    unknown = platform.admin.post("/admin/reverifications", json={"run_ids": [first["id"], "x"]})
    assert "run_ids[1]" in unknown.json()["detail"]
