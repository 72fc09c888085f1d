import json
import socket

from stackproof_service.http.traffic import Traffic
from stackproof_service.serving import budget, protocol, uploads
from stackproof_service.serving.threads import THREADS


def status_of(connection):
    return connection.getresponse().status


def stall(served, player):
    return served.send("POST", "/games", b"{", player=player, Content_Length="100")


def test_a_full_house_of_spectators_leaves_the_reserve_to_players(serve, wait_until):
    served = serve(places=40)
    for _ in range(30):
        served.send("GET", "/values/final?wait=50")
    wait_until(lambda: served.held == 30)

    shed = served.send("GET", "/values/final?wait=50").getresponse()
    assert (shed.status, shed.headers["Retry-After"]) == (503, "2")
    assert json.load(shed)["code"] == "unavailable"
    assert status_of(served.send("POST", "/games", b"{}", Authorization="Bearer forged")) == 503
    assert status_of(served.send("POST", "/games", b"{}", player="ann")) == 200


def test_one_account_cannot_take_the_reserve(serve, wait_until):
    served = serve(places=40)
    for _ in range(4):
        served.send("POST", "/games?gate=shut", player="greedy")
    wait_until(lambda: served.at_gate["shut"] == 4)
    assert status_of(served.send("POST", "/games", player="greedy")) == 503
    assert status_of(served.send("POST", "/games", player="ann")) == 200


def test_stalled_uploads_give_way_when_places_run_out(serve, wait_until, monkeypatch):
    monkeypatch.setattr(budget, "SLOW_UPLOAD_SECONDS", 0)
    monkeypatch.setattr(uploads, "SILENCE_SECONDS", 500)
    served = serve(places=20)
    oldest = stall(served, "first")
    wait_until(lambda: served.held == 1)
    for number in range(19):
        stall(served, f"p{number}")
    wait_until(lambda: served.held == 20)
    assert status_of(served.send("POST", "/games", b"{}", player="ann")) == 200
    assert status_of(oldest) == 408


def test_a_stalled_upload_times_out_and_says_so(serve, monkeypatch):
    monkeypatch.setattr(uploads, "SILENCE_SECONDS", 0.2)
    answer = stall(serve(), "ann").getresponse()
    assert (answer.status, json.load(answer)["code"]) == (408, "timed_out")


def test_a_request_whose_head_never_ends_is_hung_up_on(serve, monkeypatch):
    monkeypatch.setattr(protocol, "HEAD_SECONDS", 0.2)
    with socket.create_connection(serve().address, timeout=60) as connection:
        connection.sendall(b"GET /api/v1/values/a HTTP/1.1\r\nHost:")
        assert connection.recv(1) == b""


def test_an_idle_connection_makes_room_when_files_run_out(serve, monkeypatch):
    monkeypatch.setattr(protocol.Protocol, "most_connections", 1)
    served = serve()
    idle = served.send("GET", "/values/a")
    idle.getresponse().read()
    assert status_of(served.send("GET", "/values/a")) == 200
    assert idle.sock.recv(1) == b""


def test_a_body_in_chunks_arrives_whole(serve):
    answer = serve().send("POST", "/games", iter([b"x" * 70_000] * 3)).getresponse()
    assert json.load(answer)["size"] == 210_000


def test_slow_views_of_other_kinds_hold_up_no_game(serve, wait_until):
    served = serve(trusted_proxies=1)
    for number in range(20):
        served.send("POST", "/gates/plain", X_Forwarded_For=f"192.0.2.{number}")
    wait_until(lambda: served.at_gate["plain"] == THREADS[Traffic.ORDINARY])
    assert status_of(served.send("POST", "/games", player="ann")) == 200


def test_one_callers_costly_requests_leave_a_thread_to_the_others(serve, wait_until):
    served = serve(trusted_proxies=1)
    for _ in range(20):
        served.send("POST", "/gates/flood?costly=1")
    wait_until(lambda: served.held == 20 and served.at_gate["flood"])
    served.gates["open"].set()
    assert (
        status_of(served.send("POST", "/gates/open?costly=1", X_Forwarded_For="192.0.2.1")) == 200
    )
    assert status_of(served.send("POST", "/gates/open")) == 200
    assert served.at_gate["flood"] == 1
