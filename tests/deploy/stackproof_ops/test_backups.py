import json
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.docs import run_page
from tests.support.platform import LocalPlatform, wait_until
from tests.support.workload import sign_up_sprinters, submit_from, submit_together


def board_of(platform):
    entries = platform.anonymous.entries("/leaderboards/sprint", timing="any")
    return [(entry["player"]["id"], entry["run_id"]) for entry in entries]


def assert_whole(platform, sprinters):
    """Every run has its verdict, and the board is what those verdicts make it."""
    wait_until(lambda: platform.anonymous.get("/health").json()["backlog"] == 0)
    records = [
        record
        for sprinter in sprinters
        for record in platform.anonymous.entries(f"/players/{sprinter.caller.username}/runs")
    ]
    assert {record["status"] for record in records} == {"verified"}
    bests = {}
    for record in sorted(records, key=lambda r: (r["result"]["time_ms"], r["received_at"])):
        bests.setdefault(record["player"]["id"], record["id"])
    assert board_of(platform) == list(bests.items())
    return {record["id"] for record in records}


@pytest.fixture(scope="module")
def sprinters(up):
    return sign_up_sprinters(up, 4)


@pytest.fixture(scope="module")
def backup(up, sprinters, tmp_path_factory):
    """Taken while runs pour in. Gives the folder, and the runs acknowledged before it began."""
    folder = tmp_path_factory.mktemp("backups") / "monday"
    before = {record["id"] for record in submit_together(up.url, sprinters, 3)}
    with ThreadPoolExecutor() as pool:
        backing_up = pool.submit(up.command, "backup", folder)
        while not backing_up.done():
            submit_together(up.url, sprinters, 1)
    assert backing_up.result().returncode == 0, backing_up.result().stderr
    return folder, before


def test_a_backup_is_private_and_holds_nothing_stray(backup):
    folder, _ = backup
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}
    names = ["account.db", "replay.db", "scoring.db", "secret", "admin-token", "backup.json"]
    assert modes == dict.fromkeys(names, 0o600)


def test_a_running_platform_goes_back_to_its_backup(up, sprinters, backup):
    folder, before = backup
    (latecomer,) = sign_up_sprinters(up, 1)
    ((late, _),) = submit_from(up.url, latecomer, 1, wait=30)

    done = up.command("restore", folder, "--yes")

    assert done.returncode == 0, done.stderr
    assert before <= assert_whole(up, sprinters)
    assert up.anonymous.get(f"/runs/{late['id']}").status_code == 404
    assert up.anonymous.get(f"/players/{latecomer.caller.username}").status_code == 404
    assert submit_from(up.url, sprinters[0], 1, wait=30)[0][0]["status"] == "verified"


def test_a_restore_into_a_new_folder_judges_again_what_scoring_missed(up, sprinters, tmp_path):
    # The worst that timing can do: scoring is copied, a whole run passes, then replay is copied.
    early, late = tmp_path / "early", tmp_path / "late"
    assert up.command("backup", early).returncode == 0
    (newcomer,) = sign_up_sprinters(up, 1)
    submit_from(up.url, newcomer, 1, wait=30)
    assert up.command("backup", late).returncode == 0
    shutil.copy(early / "scoring.db", late)
    first, manifest = (json.loads((each / "backup.json").read_text()) for each in (early, late))
    manifest["began_at"] = first["began_at"]
    manifest["sha256"]["scoring.db"] = first["sha256"]["scoring.db"]
    (late / "backup.json").write_text(json.dumps(manifest))

    elsewhere = LocalPlatform(tmp_path / "elsewhere")
    assert elsewhere.command("restore", late, "--keep-tokens").returncode == 0
    with elsewhere:
        assert elsewhere.admin.token == up.admin.token
        wait_until(lambda: board_of(elsewhere) == board_of(up))
        assert newcomer.caller.id in dict(board_of(elsewhere))


@pytest.mark.usefixtures("backup")
def test_the_commands_of_the_guide_work(up):
    wait_until(lambda: up.anonymous.get("/health").json()["backlog"] == 0)
    before = board_of(up)
    assert "Restored backups/monday" in run_page("docs/backups.md", up.url, up.data.parent)
    assert "stackproof_backlog_runs" in run_page("docs/monitoring.md", up.url, up.data.parent)
    assert before
    assert board_of(up) == before


def test_a_restore_asks_first(up, backup):
    player = up.sign_up()
    done = up.command("restore", backup[0], input="n\n")
    assert done.returncode == 1
    assert "This replaces everything in" in done.stdout
    assert player.get("/accounts/me").status_code == 200


def test_a_damaged_backup_is_refused_before_anything_changes(backup, tmp_path):
    damaged = shutil.copytree(backup[0], tmp_path / "damaged")
    (damaged / "replay.db").write_bytes((damaged / "replay.db").read_bytes()[:-4096])
    empty = LocalPlatform(tmp_path)
    done = empty.command("restore", damaged, "--yes")
    assert done.stderr == f"Error: {damaged}/replay.db is missing or damaged.\n"
    assert not empty.data.exists()


def test_a_backup_of_the_wrong_folder_fails_and_leaves_nothing(tmp_path):
    done = LocalPlatform(tmp_path).command("backup", tmp_path / "monday")
    assert done.stderr == f"Error: There is no {tmp_path}/data/scoring.db to back up.\n"
    assert list(tmp_path.iterdir()) == []
