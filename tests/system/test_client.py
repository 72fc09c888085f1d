"""The Python client against the real platform."""

import secrets
import time
from itertools import islice

import pytest

import stackproof
from stackproof import bots
from stackproof.client import ApiError, Client, LiveGame


@pytest.fixture
def new_client(platform):
    return lambda: Client(platform.url, platform.sign_up(bot=True).token)


def one_piece_run():
    return bots.play("marathon", secrets.token_hex(16), max_pieces=1)


def test_a_player_signs_up_logs_out_and_logs_in(platform):
    name = f"p{secrets.token_hex(6)}"
    with Client(platform.url) as client:
        first_token = client.sign_up(name, "a long password", bot=True, country="nz")
        client.log_out()
        client.log_in(name, "a long password")
        assert client.player(name)["id"] == client.me()["id"]
        assert (client.me()["bot"], client.me()["country"]) == (True, "NZ")
    with pytest.raises(ApiError) as refusal:
        Client(platform.url, first_token).me()
    assert (refusal.value.status, refusal.value.code) == (401, "unauthorized")


def test_a_submitted_run_comes_back_as_a_record_a_replay_and_a_best(new_client):
    client, run = new_client(), one_piece_run()
    record = client.submit(run)
    name = record["player"]["username"]
    assert record["status"] == "verified"
    assert client.submit(run) == client.record(record["id"]) == record
    replay = client.replay(record["id"])
    assert stackproof.simulate(replay).as_dict() == client.simulate(run) == record["result"]
    assert list(client.runs(name, mode="marathon")) == [record]
    assert [best["run_id"] for best in client.bests(name)] == [record["id"]]


def test_a_board_is_read_across_its_pages(new_client):
    for _ in range(3):
        (client := new_client()).submit(one_piece_run())
    board = {"division": "bot", "timing": "any"}
    entries = list(islice(client.entries("/leaderboards/marathon", limit=1, **board), 3))
    assert [entry["rank"] for entry in entries] == [1, 2, 3]
    assert next(client.leaderboard("marathon", **board))["rank"] == 1
    assert client.leaderboard_page("marathon", limit=2, **board)["total"] >= 3


def test_a_live_game_keeps_to_the_real_clock_and_is_paced(new_client):
    client = new_client()
    started = time.monotonic()
    game = LiveGame(client, client.ticket("marathon"))
    game.press("left", at=9_999)
    game.press("right", at=10_000)  # The first input that the receipt must not cover.
    game.copy().finish()
    game.press("hard", at=10_100)
    assert time.monotonic() - started >= 10.1
    record = game.submit()
    assert (record["status"], record["timing"], record["paced"]) == ("verified", "live", True)
    assert (record["result"]["end"], record["result"]["time_ms"]) == ("quit", 10_100)


def test_a_tournament_is_entered_played_and_followed(platform, new_client):
    admin, ada, bob = Client(platform.url, platform.admin.token), new_client(), new_client()
    form = {"name": "Clients' cup", "mode": "marathon", "format": "single_elimination"}
    options = {"open_registration": True, "check_in": True, "allow_bots": True}
    cup = admin.request("POST", "/admin/tournaments", json=form | options)["id"]
    ada.register(cup)
    assert ada.withdraw(cup)["entrant_count"] == 0
    for client in (ada, bob):
        client.register(cup)
        client.check_in(cup)
    cursor = admin.request("POST", f"/admin/tournaments/{cup}/start")["cursor"]

    with pytest.raises(ApiError) as refusal:
        ada.tournament_ticket(cup, wait=0)
    assert refusal.value.code == "opponent_not_ready"
    ada.take_back_ready(cup)
    assert ada.own_state()["entries"][0]["phase"] == "to_play"
    with pytest.raises(ApiError):
        bob.tournament_ticket(cup, wait=0)
    game = LiveGame(ada, ada.tournament_ticket(cup, countdown_ms=1000))
    game.press("hard")
    assert game.submit()["timing"] == "live"
    LiveGame(bob, bob.tournament_ticket(cup)).submit()

    name = ada.me()["username"]
    next(it for it in bob.events(cup, cursor=cursor, follow=True) if it["type"] == "finished")
    assert next(bob.events(cup))["type"] == "created"
    assert [match["winner"]["username"] for match in bob.matches(cup)] == [name]
    assert bob.tournament(cup)["standings"][0]["player"]["username"] == name
    assert [it["id"] for it in bob.tournaments(player=name)] == [cup]
    assert name in [it["player"]["username"] for it in bob.ratings("marathon", division="bot")]
