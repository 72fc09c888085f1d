"""What a restore must not undo, in a data folder with an awkward name."""

import json
import re
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.platform import Caller, LocalPlatform, wait_until
from tests.support.programs import need
from tests.support.runs import dropping, entry_of, judged, played
from tests.support.site import submit_live


def log_in(platform, player, password=None):
    form = {"username": player.username, "password": password or player.password}
    return platform.anonymous.post("/sessions", json=form)


def may_play(caller):
    return caller.post("/runs", json=dropping(1)).status_code == 202


def done(answer):
    assert answer.ok, answer.text
    return answer.json() if answer.content else None


def challenge_by(player):
    return "/challenges/" + done(player.post("/challenges", json={"mode": "marathon"}))["id"]


@pytest.fixture(scope="module")
def up(tmp_path_factory):
    need("redis-server")
    platform = LocalPlatform(tmp_path_factory.mktemp("up") / "what? 100%20")
    platform.environment |= {"CELERY_BROKER_URL": "redis://127.0.0.1:1", "CELERY_LOADER": "theirs"}
    platform.environment |= {"STACKPROOF_WEBHOOKS_ALLOW_PRIVATE": "on"}
    with platform:
        yield platform


@pytest.fixture(scope="module")
def scene(up, tmp_path_factory):
    """A backup, then one of each change, then the restore."""
    names = "fair", "cheat", "leaver", "robbed", "rogue"
    people = SimpleNamespace(**{name: up.sign_up(username=name) for name in names})
    for name in ("fair", "cheat", "leaver"):
        judged(getattr(people, name), played())
    token = done(people.fair.post("/tokens", json={"name": "cabinet", "scope": "play"}))
    people.cabinet = Caller(up.url, token["token"])
    done(up.admin.put("/admin/players/rogue/roles", json={"roles": ["moderator"]}))
    people.challenge = challenge_by(people.fair)
    people.challenges = [people.challenge, challenge_by(people.leaver)]
    people.backup = tmp_path_factory.mktemp("backups") / "monday"
    assert up.command("backup", people.backup).returncode == 0

    done(up.admin.post("/admin/players/cheat/ban", json={"reason": "Three accounts"}))
    done(people.leaver.delete("/accounts/me", json={"password": people.leaver.password}))
    done(people.fair.delete(f"/tokens/{token['id']}"))
    change = {"current_password": people.robbed.password, "password": "a new long password"}
    done(people.robbed.put("/accounts/me/password", json=change))
    done(up.admin.put("/admin/players/rogue/roles", json={"roles": []}))
    people.seed = done(people.fair.post(f"{people.challenge}/tickets"))["seed"]
    people.newcomer = up.sign_up(username="newcomer")
    judged(people.newcomer, played())
    people.challenges.append(challenge_by(people.fair))
    people.lost_ticket = done(people.fair.post(f"{people.challenges[-1]}/tickets"))

    restored = up.command("restore", people.backup, "--yes")
    assert restored.returncode == 0, restored.stderr
    people.said = restored.stdout
    return people


def test_the_databases_are_in_the_folder_whatever_its_name(up):
    assert {file.name for file in up.data.glob("*.db")} == {"account.db", "replay.db", "scoring.db"}
    assert [path.name for path in up.data.parents[1].iterdir()] == ["what? 100%20"]


def test_bans_deletions_and_revocations_hold_at_once(up, scene):
    callers = scene.fair, scene.cheat, scene.leaver, scene.cabinet
    assert list(map(may_play, callers)) == [True, False, False, False]
    assert [entry_of(one) is None for one in (scene.fair, scene.cheat)] == [False, True]
    assert up.anonymous.get("/players/leaver/runs").status_code == 404
    assert log_in(up, scene.leaver).status_code == 401


def test_a_changed_password_and_a_lost_role_stay_so(up, scene):
    assert log_in(up, scene.robbed).status_code == 401
    assert log_in(up, scene.robbed, "a new long password").status_code == 201
    assert scene.rogue.get("/admin/runs/queue").status_code == 403


def test_an_account_that_the_backup_lacks_can_do_nothing(up, scene):
    assert scene.newcomer.post("/runs", json=played()).status_code == 401
    assert scene.newcomer.get("/tournaments/mine").status_code == 401
    assert scene.newcomer.post("/tickets", json={"mode": "sprint"}).status_code == 403
    board = up.anonymous.entries("/leaderboards/sprint", timing="any")
    assert [entry["player"]["username"] for entry in board] == ["fair"]
    assert may_play(up.sign_up(username="newcomer"))


def test_a_challenge_survives_but_a_seed_that_had_left_gives_no_live_run(scene):
    ticket = done(scene.fair.post(f"{scene.challenge}/tickets"))
    record = judged(scene.fair, ticket | {"inputs": [[0, "quit"]]})
    assert (ticket["seed"], record["timing_reason"]) == (scene.seed, "known_seed")


def test_a_challenge_is_kept_unless_it_is_newer_or_its_player_has_left(up, scene):
    assert [up.anonymous.get(path).status_code for path in scene.challenges] == [200, 404, 404]
    record = submit_live(scene.fair, 3, scene.lost_ticket)
    assert record["status"] == "verified"
    wait_until(lambda: up.anonymous.get(f"/runs/{record['id']}/replay").ok)


def test_the_operator_is_told_what_is_lost_and_what_holds(scene):
    assert "will be lost (accounts: 1, runs: 1, tournaments: 0)" in scene.said
    assert "still holds (bans: 1, deleted accounts: 1, ended tokens: 1, lost roles: 1" in scene.said


def test_the_log_has_the_start_the_staff_actions_the_backup_and_the_restore(up, scene):
    lines = map(json.loads, (up.data / "log.jsonl").read_text().splitlines())
    events = [line.get("action", line["event"]) for line in lines if line["level"] == "info"]
    assert events[:6] == [
        "started",
        "set_roles",
        "backed up",
        "ban_player",
        "set_roles",
        "restored",
    ]
    assert up.admin.get("/admin/health").status_code == 200


def test_what_was_replaced_can_be_restored_over_a_damaged_database(up, scene, tmp_path):
    kept = Path(re.search(r"is kept in (.*)", scene.said)[1])
    elsewhere = LocalPlatform(tmp_path)
    elsewhere.data.mkdir()
    shutil.copy(up.data / "secret", elsewhere.data)
    (elsewhere.data / "account.db").write_bytes(b"not a database " * 1000)

    restored = elsewhere.command("restore", kept, "--yes", "--copy-to", tmp_path / "wreck")
    assert restored.returncode == 0, restored.stderr
    assert "every token has ended" in restored.stdout
    assert (tmp_path / "wreck/account.db").read_bytes().startswith(b"not a database")
    with elsewhere:
        assert not may_play(Caller(elsewhere.url, scene.fair.token))
        again = Caller(elsewhere.url, done(log_in(elsewhere, scene.newcomer))["token"])
        assert may_play(again)


def test_a_run_that_was_on_time_counts_though_the_restore_comes_after_the_deadline(up, tmp_path):
    player = up.sign_up()
    form = {"name": "Heats", "mode": "marathon", "format": "qualifier"}
    path = f"/tournaments/{done(up.admin.post('/admin/tournaments', json=form))['id']}"
    done(up.admin.post(f"/admin{path}/entrants", json={"usernames": [player.username, "fair"]}))
    done(up.admin.post(f"/admin{path}/start"))
    ticket = done(player.post(f"{path}/tickets"))
    with up.paused("game-logic-worker"):  # So the backup's tournament has not heard of the run.
        run = dropping(3, ticket["seed"]) | {"ticket": ticket["ticket"]}
        record = done(player.post("/runs", json=run))
        closes_at = datetime.now(UTC) + timedelta(seconds=2)
        done(up.admin.patch(f"/admin{path}", json={"closes_at": closes_at.isoformat()}))
        assert up.command("backup", tmp_path / "during").returncode == 0
    wait_until(lambda: up.anonymous.get(path).json()["status"] == "finished")

    assert up.command("restore", tmp_path / "during", "--yes").returncode == 0
    best = wait_until(lambda: up.anonymous.get(path).json()["standings"][0]["best"])
    assert best["run_id"] == record["id"]


def test_a_webhook_that_was_deleted_comes_back_disabled(up, receiver, tmp_path):
    form = {"url": receiver.url}
    kept, leaked = (done(up.admin.post("/admin/webhooks", json=form))["id"] for _ in range(2))
    assert up.command("backup", tmp_path / "hooked").returncode == 0
    done(up.admin.delete(f"/admin/webhooks/{leaked}"))
    assert "disabled webhooks: 1" in up.command("restore", tmp_path / "hooked", "--yes").stdout
    hooks = up.admin.entries("/admin/webhooks")
    assert {hook["id"]: hook["disabled"] for hook in hooks} == {kept: False, leaked: True}


def test_a_restore_that_fails_halfway_says_so_and_lifts_no_ban(up, scene):
    with closing(sqlite3.connect(up.data / "scoring.db", timeout=60)) as scoring:
        scoring.execute(
            "CREATE TRIGGER fault BEFORE INSERT ON restore_time "
            "BEGIN SELECT RAISE(ABORT, 'the disk is full'); END"
        )
        failed = up.command("restore", scene.backup, "--yes")
        scoring.execute("DROP TRIGGER fault")
    assert failed.returncode == 1
    assert "only partly done" in failed.stderr
    assert "the disk is full" in failed.stderr
    assert "restore cut short" in (up.data / "log.jsonl").read_text()
    callers = scene.fair, scene.cheat, scene.leaver, scene.cabinet
    assert list(map(may_play, callers)) == [True, False, False, False]


def test_up_makes_backups_and_keeps_the_newest(tmp_path):
    platform = LocalPlatform(tmp_path, "--backup-every", "0.0002", "--keep-backups", "2")
    seen = set()

    def kept():
        return {file.parent for file in platform.data.glob("backups/scheduled-*/backup.json")}

    with platform:
        wait_until(lambda: seen.update(kept()) or len(seen) >= 4)
        wait_until(lambda: len(kept()) == 2)
        made_at = datetime.fromisoformat(platform.admin.get("/admin/health").json()["last_backup"])
    assert min(seen) not in kept()
    assert 0 <= time.time() - made_at.timestamp() < 600
