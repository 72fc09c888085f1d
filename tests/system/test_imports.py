"""TETR.IO and Jstris files, and outside engines, on the real platform."""

import json
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from stackproof import simulate
from stackproof.client import Client
from tests.support import tbp_engine
from tests.support.other_peoples import other_peoples
from tests.support.replay_files import as_bytes, jstris_file, packed, tetrio_file
from tests.support.runs import refusal, verdict_on

ENGINE = shlex.join([sys.executable, "-S", tbp_engine.__file__])


def imported(player, file):
    answer = player.post("/imports?wait=30", data=file if type(file) is bytes else as_bytes(file))
    assert answer.status_code in (200, 202), answer.text
    return verdict_on(player, answer.json()["id"])


def board_of(caller, mode, **filters):
    return {entry["run_id"]: entry for entry in caller.entries(f"/leaderboards/{mode}", **filters)}


@pytest.mark.parametrize(
    ("name", "mode", "pieces", "time_ms"),
    [
        ("40l-old.ttr", "tetrio-40l", 102, 51_358),
        ("40l-new.ttr", "tetrio-40l", 100, 28_150),
        ("jstris-40-packed.txt", "jstris-40l", 102, 15_608),
    ],
)
def test_a_real_file_is_verified_with_its_players_time(platform, name, mode, pieces, time_ms):
    record = imported(platform.sign_up(), other_peoples(f"imports/{name}").read_bytes())
    assert (record["status"], record["mode"]) == ("verified", mode)
    assert (record["result"]["pieces"], record["result"]["time_ms"]) == (pieces, time_ms)


@pytest.mark.parametrize(
    ("make", "mode"), [(tetrio_file, "tetrio-40l"), (jstris_file, "jstris-40l")]
)
def test_an_import_is_on_a_board_that_stands_apart_and_passes_the_audit(platform, make, mode):
    player = platform.sign_up()
    record = imported(player, make())

    assert (record["status"], record["timing_reason"]) == ("verified", "imported")
    assert board_of(player, mode)[record["id"]]["result"] == record["result"]
    assert "not who played it" in player.get(f"/leaderboards/{mode}").json()["notice"]
    assert board_of(player, mode, timing="live") == {}
    assert [best["mode"] for best in player.entries(f"/players/{player.username}/bests")] == [mode]

    run = player.get(f"/runs/{record['id']}/replay").json()
    assert simulate(run).as_dict() == record["result"]
    audit = platform.command("audit", "--mode", mode, "--json")
    assert (audit.returncode, json.loads(audit.stdout)["runs"] > 0) == (0, True), audit.stdout

    assert refusal(player.post("/runs", json=run)) == (422, "invalid")
    assert refusal(player.post("/tickets", json={"mode": mode})) == (422, "invalid")
    cup = {"name": "Cup", "mode": mode, "format": "round_robin"}
    assert "imported game" in platform.admin.post("/admin/tournaments", json=cup).json()["detail"]


def test_an_import_is_stored_before_it_is_judged_and_only_once(platform):
    player, text = platform.sign_up(), as_bytes(jstris_file())
    with platform.paused("game-logic-worker"):
        first = player.post("/imports", data=text)
        again = player.post("/imports", data=packed(text.decode()) + "\n")
        assert (first.status_code, first.json()["status"]) == (202, "pending")
        assert (again.status_code, again.json()["id"]) == (200, first.json()["id"])
    assert verdict_on(player, first.json()["id"])["status"] == "verified"


def test_an_altered_file_is_rejected_and_the_true_one_still_counts_once(platform):
    forger, owner, thief = (platform.sign_up() for _ in range(3))
    true_file = tetrio_file()
    seed = true_file["replay"]["options"]["seed"]
    faster, lighter = tetrio_file(seed), tetrio_file(seed)
    faster["replay"]["results"]["stats"]["finaltime"] = 15_000
    lighter["replay"]["options"]["g"] = 0

    records = [
        imported(forger, faster),
        imported(forger, lighter),
        imported(owner, true_file),
        imported(thief, tetrio_file(seed, container="old")),
    ]
    assert [(each["status"], each["reason"] and each["reason"]["code"]) for each in records] == [
        ("rejected", "claim_mismatch"),
        ("rejected", "changed_options"),
        ("verified", None),
        ("rejected", "duplicate"),
    ]


def test_what_cannot_be_imported_is_refused_and_not_stored(platform):
    player = platform.sign_up()
    ultra = as_bytes(jstris_file("a", m=5 << 16))
    assert refusal(platform.anonymous.post("/imports", data=ultra)) == (401, "unauthorized")
    assert refusal(answer := player.post("/imports", data=ultra)) == (422, "invalid")
    assert "Ultra" in answer.json()["detail"]
    assert refusal(player.post("/imports", data=ultra[:99])) == (400, "malformed")
    bomb = packed('{"c":"' + "a" * 300_000)
    assert refusal(player.post("/imports", data=bomb)) == (413, "too_large")
    assert player.entries(f"/players/{player.username}/runs") == []


def test_the_command_imports_a_folder_and_one_bad_file_stops_no_other(platform, tmp_path):
    player, good = platform.sign_up(), as_bytes(jstris_file())
    (tmp_path / "a.ttr").write_bytes(as_bytes(tetrio_file(7) | {"gamemode": "blitz"}))
    (tmp_path / "b.json").write_bytes(good)
    done = platform.command("import", tmp_path, tmp_path / "absent.ttr", caller=player)

    assert done.returncode == 1
    assert done.stdout.startswith(f"[2/3] {tmp_path}/b.json: verified: jstris-40l, 0:")
    blitz, absent, total = done.stderr.splitlines()
    assert "a.ttr: refused: this is a TETR.IO Blitz replay" in blitz
    assert "no such file" in absent
    assert total == "2 refused, 1 verified"
    with Client(platform.url, player.token) as client:
        assert client.import_replay(good)["id"] in done.stdout


def test_a_live_game_is_sent_as_far_as_it_got_when_its_engine_exits(platform):
    line = ("bot", "marathon", "--live", "--json", "--pace", 5, "--engine", f"{ENGINE} exit")
    done = platform.command(*line, caller=platform.sign_up(bot=True))
    record = json.loads(done.stdout)
    assert (done.returncode, record["result"]["pieces"]) == (1, 2)
    assert "the engine exited with code 1" in done.stderr


def test_two_engines_play_a_tournament_to_its_end(platform):
    players = [platform.sign_up(bot=True) for _ in range(2)]
    form = {"name": "Engines", "mode": "20-lines", "format": "single_elimination"}
    made = platform.admin.post("/admin/tournaments", json=form | {"best_of": 3})
    path = f"/tournaments/{made.json()['id']}"
    entrants = {"usernames": [player.username for player in players]}
    assert platform.admin.post(f"/admin{path}/entrants", json=entrants).ok
    assert platform.admin.post(f"/admin{path}/start").ok

    def play(player):
        line = ("bot", "20-lines", "--tournament", made.json()["id"], "--json", "--pace", 10)
        return platform.command(*line, "--engine", ENGINE, caller=player)

    with ThreadPoolExecutor() as pool:
        for done in pool.map(play, players):
            assert done.returncode == 0, done.stderr
            records = list(map(json.loads, done.stdout.splitlines()))
            assert len(records) >= 2
            assert {record["timing"] for record in records} == {"live"}
    assert platform.anonymous.get(path).json()["status"] == "finished"
