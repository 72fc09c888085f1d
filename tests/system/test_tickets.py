"""Live and offline, against the real clock."""

import pytest

from stackproof.runs import parse_run
from tests.support.runs import (
    dropping,
    entry_of,
    judged,
    judged_live,
    let_clock_reach,
    played,
    refusal,
    ticket_for,
)


def on(ticket, run):
    return run | {"seed": ticket["seed"], "ticket": ticket["ticket"]}


def test_a_live_sprint_is_on_the_default_board_and_a_pause_costs_its_length(platform):
    bot = platform.sign_up(bot=True)
    record = judged_live(bot, pause_ms=300)
    assert (record["status"], record["timing"]) == ("verified", "live")
    assert record["lag_ms"] >= 300
    assert record["ranked_ms"] == record["result"]["time_ms"] + record["lag_ms"]
    assert entry_of(bot, timing="live", division="bot")["ranked_ms"] == record["ranked_ms"]
    assert "ticket" not in bot.get(f"/runs/{record['id']}/replay").json()


def test_a_run_that_comes_back_faster_than_it_could_be_played_is_offline(platform):
    player = platform.sign_up()
    ticket = ticket_for(player, "sprint")
    record = judged(player, on(ticket, played(seed=ticket["seed"])))
    assert (record["status"], record["timing_reason"]) == ("verified", "too_early")
    assert entry_of(player, timing="live") is None
    assert entry_of(player, timing="any")["run_id"] == record["id"]


def test_a_ticket_works_once_and_a_refusal_does_not_spend_it(platform):
    player = platform.sign_up()
    ticket = ticket_for(player, "marathon")
    run = on(ticket, dropping(2))
    assert refusal(player.post("/runs", json=run | {"inputs": [[0, "fly"]]})) == (422, "invalid")
    assert player.post("/runs", json=run).status_code == 202
    assert player.post("/runs", json=run).status_code == 200
    assert refusal(player.post("/runs", json=on(ticket, dropping(3)))) == (409, "ticket_used")


def test_a_ticket_binds_its_player_mode_and_seed(platform):
    player = platform.sign_up()
    run = on(ticket_for(player, "marathon"), dropping(2))
    for sender, change in [
        (platform.sign_up(), {}),
        (player, {"mode": "master"}),
        (player, {"seed": "1" * 32}),
        (player, {"ticket": run["ticket"][:-9] + "A" * 9}),
        (player, {"ticket": player.token}),
    ]:
        assert refusal(sender.post("/runs", json=run | change)) == (422, "bad_ticket")


def test_only_the_inputs_that_the_server_saw_in_time_are_paced(platform):
    player = platform.sign_up()
    honest, edited, lent, bare = (ticket_for(player, "sprint") for _ in range(4))
    run = dropping(2, quit_at=10_001) | {"mode": "sprint"}
    (digest,) = parse_run(run).inputs.pace_hashes(10_001).values()

    def receipts(ticket):
        body = {"ticket": ticket["ticket"], "at_ms": 10_000, "hash": digest}
        return {"receipts": [player.post("/receipts", json=body).json()["receipt"]]}

    let_clock_reach(honest, 9_000)
    sent = [
        on(honest, run) | receipts(honest),
        on(edited, run) | receipts(edited) | {"inputs": run["inputs"][1:]},
        on(lent, run) | receipts(honest),
        on(bare, run) | {"receipts": ["forged"]},
    ]
    let_clock_reach(bare, 10_001)
    records = [judged(player, each) for each in sent]
    assert [record["timing"] for record in records] == ["live"] * 4
    assert [record["paced"] for record in records] == [True, False, False, False]


def test_the_stopwatch_starts_after_the_countdown(platform):
    player = platform.sign_up()
    body = {"mode": "marathon", "countdown_ms": 5000}
    ticket = player.post("/tickets", json=body).json()
    assert 4000 < ticket["starts_in_ms"] <= 5000
    record = judged(player, on(ticket, dropping(2, quit_at=30_000)))
    assert (record["lag_ms"] < -30_000, record["countdown_ms"]) == (True, 5000)
    assert refusal(player.post("/tickets", json=body | {"countdown_ms": 5001})) == (422, "invalid")


@pytest.mark.parametrize("nested", [False, True])
def test_a_ticket_may_be_sent_back_whole(platform, nested):
    player = platform.sign_up()
    ticket = player.post("/tickets", json={"mode": "marathon"}).json()
    whole = {"ticket": ticket, "seed": ticket["seed"]} if nested else ticket
    receipt = whole | {"at_ms": 10_000, "hash": "0" * 64}
    assert player.post("/receipts", json=receipt).status_code == 201
    assert player.post("/simulations", json=dropping(2) | whole).status_code == 200
    assert judged(player, dropping(2) | whole)["lag_ms"] is not None
