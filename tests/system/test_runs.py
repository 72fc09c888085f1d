"""A run's way from the request to its verdict."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from stackproof import bots, simulate
from stackproof.catalog import MODES, PLAYED_HERE, stage_ids
from tests.support.platform import Caller
from tests.support.runs import dropping, entry_of, judged, played, refusal, verdict_on


@pytest.mark.parametrize("mode", PLAYED_HERE.values(), ids=PLAYED_HERE)
def test_a_run_of_any_mode_is_verified_and_on_its_board(platform, mode):
    player = platform.sign_up()
    stage = {"stage": stage_ids(mode.id)[0]} if mode.is_puzzle else {}
    if mode.is_puzzle:
        run = bots.play(mode.id, None, **stage)
    else:
        run = played(mode.id, max_pieces=None if mode.must_complete else 25)

    record = judged(player, run | {"client": "test/1"})

    assert (record["status"], record["reason"]) == ("verified", None)
    assert record["result"] == simulate(run).as_dict()
    assert (record["timing"], record["timing_reason"]) == ("offline", "no_ticket")
    assert record["player"] == {"id": player.id, "username": player.username}
    entry = entry_of(player, mode.id, **stage)
    assert (entry["run_id"], entry["result"]) == (record["id"], record["result"])
    assert (record["rank"], record["personal_best"]) == (entry["rank"], True)


def test_an_unfinished_sprint_is_rejected_with_its_result(platform):
    player = platform.sign_up()
    record = judged(player, played(max_pieces=5))
    assert (record["status"], record["reason"]["code"]) == ("rejected", "not_completed")
    assert record["result"]["pieces"] == 5
    assert entry_of(player) is None


def test_a_claim_that_differs_rejects_the_run_and_names_the_field(platform):
    player = platform.sign_up()
    assert judged(player, dropping(2) | {"claim": {"pieces": 2}})["status"] == "verified"
    reason = judged(player, dropping(2) | {"claim": {"pieces": 3}})["reason"]
    assert reason["code"] == "claim_mismatch"
    assert "pieces" in reason["detail"]


def test_an_illegal_tetradrop_step_is_rejected_by_its_number(platform):
    stage = stage_ids("tetradrop")[0]
    run = {"mode": "tetradrop", "rules": 1, "stage": stage, "inputs": [[0, "jump 3"]]}
    record = judged(platform.sign_up(), run)
    assert (record["reason"]["code"], record["result"]) == ("illegal_step", None)
    simulated = platform.anonymous.post("/simulations", json=run)
    assert refusal(simulated) == (422, "illegal_step")
    assert simulated.json()["detail"] == record["reason"]["detail"]


def test_sending_a_run_many_times_at_once_makes_one_run(platform):
    player, run = platform.sign_up(), dropping(3)
    with ThreadPoolExecutor(8) as pool:
        sends = [pool.submit(player.post, "/runs", json=run | {"meta": {"n": n}}) for n in range(8)]
    answers = [send.result() for send in sends]
    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [202]
    (only,) = player.entries(f"/players/{player.username}/runs")
    assert {answer.json()["id"] for answer in answers} == {only["id"]}


def test_a_pending_log_is_for_its_owner_and_admins_and_then_for_all(platform):
    owner, other, run = platform.sign_up(), platform.sign_up(), dropping(3)
    admins_bot = platform.admin.post("/tokens", json={"name": "bot"}).json()["token"]
    with platform.paused("game-logic-worker"):
        record = owner.post("/runs?wait=0.2", json=run).json()
        path = f"/runs/{record['id']}/replay"
        assert (record["status"], record["result"]) == ("pending", None)
        assert owner.get(path).json() == platform.admin.get(path).json() == run
        for caller in (other, platform.anonymous, Caller(platform.url, admins_bot)):
            assert refusal(caller.get(path)) == (403, "still_pending")
    assert verdict_on(other, record["id"])["status"] == "verified"
    assert platform.anonymous.get(path).json() == run


def test_any_text_in_client_and_meta_comes_back_unchanged(platform):
    player = platform.sign_up()
    run = dropping(1) | {"client": "<b>ü'; --", "meta": {"das": "\x00 \U0001f9f1"}}
    record = judged(player, run)
    assert record["client"] == run["client"]
    assert player.get(f"/runs/{record['id']}/replay").json() == run


def test_history_is_newest_first_with_filters_and_the_export_has_the_logs(platform):
    player = platform.sign_up()
    runs = [dropping(1), played(max_pieces=2), dropping(3)]
    ids = [judged(player, run)["id"] for run in runs]

    def history(**query):
        path = f"/players/{player.username.upper()}/runs"
        return [record["id"] for record in platform.anonymous.entries(path, **query)]

    assert history(limit=2) == ids[::-1]
    assert history(mode="marathon") == [ids[2], ids[0]]
    assert history(status="rejected") == [ids[1]]
    assert [entry["run"] for entry in player.entries("/exports/runs")] == runs[::-1]
    assert [entry["run_id"] for entry in player.entries("/exports/scores", limit=1)] == ids


def test_a_simulation_needs_no_token_takes_a_setup_and_traces_its_locks(platform):
    run = dropping(1) | {"setup": {"queue": [{"shape": "O"}]}}
    answer = platform.anonymous.post("/simulations?trace=true", json=run).json()
    assert answer["result"] == simulate(run).as_dict()
    assert [lock["cells"] for lock in answer["locks"]] == [[[4, 1], [5, 1], [4, 0], [5, 0]]]
    assert refusal(platform.sign_up().post("/runs", json=run)) == (422, "invalid")


def test_the_modes_and_stages_are_listed(platform):
    anyone = platform.anonymous
    assert [mode["id"] for mode in anyone.entries("/modes", limit=3)] == list(PLAYED_HERE)
    assert [mode["id"] for mode in anyone.entries("/modes", imported=True)] == list(MODES)
    for mode in MODES:
        stages = anyone.entries(f"/modes/{mode}/stages")
        assert tuple(stage["id"] for stage in stages) == stage_ids(mode)
        assert all(stage["par"] > 0 and stage["layout"] for stage in stages)


def test_an_unfinished_tetradrop_log_gets_its_state_and_legal_steps(platform):
    run = {"mode": "tetradrop", "rules": 1, "stage": stage_ids("tetradrop")[0], "inputs": []}
    answer = platform.anonymous.post("/simulations", json=run).json()
    assert answer["state"]
    assert "walk R" in [step["action"] for step in answer["legal"]]
