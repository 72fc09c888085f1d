"""Watching a tournament game must not help the opponent."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.runs import judged, refusal
from tests.system.test_concealment import begin

LOG = [[10, "left"], [20, "hard"], [30, "cw"], [40, "hard"], [50, "quit"]]


def send(player, ticket, inputs):
    answer = player.post("/broadcasts", json=ticket | {"from": 0, "inputs": inputs})
    assert answer.ok, answer.text
    return f"/broadcasts/{answer.json()['id']}"


def test_a_shared_seed_is_shown_piece_by_piece_and_whole_once_decided(platform, wait_until):
    path, ((ann, hers), (bob, his)) = begin(platform, format="single_elimination")
    watched = send(ann, hers, LOG)
    for caller in (bob, platform.anonymous):
        assert (caller.get(watched).json()["inputs"], caller.get(watched).json()["seed"]) == (
            [],
            None,
        )
    assert refusal(bob.post(f"/admin{path}/broadcast-keys")) == (403, "forbidden")
    key = platform.admin.post(f"/admin{path}/broadcast-keys").json()["key"]
    assert platform.anonymous.get(watched, params={"key": key}).json()["inputs"] == LOG

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(platform.anonymous.get, f"{watched}?wait=30")
        send(bob, his, [[5, "hard"], [6, "left"]])
        part = waiting.result().json()
    assert (part["inputs"], part["seed"], part["ended"]) == (LOG[:2], hers["seed"], False)

    [match] = platform.anonymous.entries(f"{path}/matches")
    ids = ",".join(match["games"][0]["broadcasts"])
    both = platform.anonymous.get("/broadcast-updates", params={"ids": ids}).json()
    assert [one["player"]["id"] for one in both["broadcasts"]] == [
        side["player"]["id"] for side in match["sides"]
    ]
    assert judged(ann, hers | {"inputs": LOG})["reason"]["code"] == "not_completed"
    assert platform.anonymous.get(watched).json()["inputs"] == LOG[:2]
    judged(bob, his | {"inputs": [[5, "hard"], [6, "left"], [7, "quit"]]})
    wait_until(lambda: platform.anonymous.get(watched).json()["inputs"] == LOG)


def test_staff_cannot_see_ahead_in_their_own_game(platform):
    path, ((ann, hers), (bob, _)) = begin(platform, format="single_elimination")
    watched = send(ann, hers, LOG)
    assert platform.admin.put(f"/admin/players/{bob.username}/roles", json={"roles": ["admin"]}).ok
    key = bob.post(f"/admin{path}/broadcast-keys").json()["key"]
    assert bob.get(watched, params={"key": key}).json()["inputs"] == []


def test_a_false_broadcast_that_uncovers_the_opponent_loses_the_game(platform):
    path, ((ann, hers), (bob, his)) = begin(platform, format="single_elimination")
    watched = send(ann, hers, LOG)
    send(bob, his, [[0, "quit"]])
    copied = bob.get(watched).json()["inputs"]
    assert copied == LOG
    record = judged(bob, his | {"inputs": copied})
    assert (record["status"], record["reason"]["code"]) == ("rejected", "contradicts_broadcast")
    judged(ann, hers | {"inputs": LOG})
    [match] = platform.anonymous.entries(f"{path}/matches")
    assert match["winner"]["id"] == ann.id

    again = {"run_ids": [record["id"]]}
    assert platform.admin.post("/admin/reverifications?wait=30", json=again).ok
    later = bob.get(f"/runs/{record['id']}?wait=30").json()
    assert (later["revision"], later["reason"]) == (2, record["reason"])
