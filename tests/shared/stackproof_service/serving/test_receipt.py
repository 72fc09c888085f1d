import json
import re
import socket
import sys
import threading

import pytest

from stackproof_service.clock import now_ms
from stackproof_service.identity.tokens import Token
from stackproof_service.serving import uptime


def seen(connection):
    return json.load(connection.getresponse())


@pytest.fixture
def quick_reports(monkeypatch):
    monkeypatch.setattr(uptime, "REPORT_SECONDS", 0.02)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells when bytes arrived")
def test_the_time_of_receipt_is_when_the_bytes_came_though_the_server_stood_still(
    serve, wait_until
):
    served = serve()
    thaw, frozen = threading.Event(), threading.Event()
    served.loop.call_soon_threadsafe(lambda: (frozen.set(), thaw.wait(60)))
    frozen.wait(60)
    before = now_ms()
    connection = served.send("POST", "/games", b"{}", player="ann")
    after = now_ms()
    wait_until(lambda: now_ms() > after + 500)
    thaw.set()
    assert before <= seen(connection)["received_at"] <= after + 30


@pytest.mark.parametrize(
    ("given", "is_believed"),
    [
        ({}, False),
        ({"trusted_proxies": "127.0.0.1"}, False),
        ({"trusted_proxies": "192.0.2.1", "proxy_sets_receipt_time": "on"}, False),
        ({"trusted_proxies": "127.0.0.1", "proxy_sets_receipt_time": "on"}, True),
    ],
)
def test_only_a_proxy_that_sets_it_is_believed_about_the_time(serve, given, is_believed):
    earlier = now_ms() - 5000
    headers = {"X_Received_At": f"{earlier / 1000:.3f}", "X_Forwarded_For": "192.0.2.7"}
    answer = seen(serve(**given).send("POST", "/games", b"{}", **headers))
    assert (answer["received_at"] == earlier) is is_believed


@pytest.mark.parametrize(
    ("proxies", "address"),
    [
        ("0", "127.0.0.1"),
        ("1", "198.51.100.9"),
        ("2", "192.0.2.7"),
        ("203.0.113.5", "127.0.0.1"),
        ("127.0.0.1", "198.51.100.9"),
        ("127.0.0.1, 198.51.100.0/24", "192.0.2.7"),
    ],
)
def test_the_caller_is_the_last_address_before_the_operators_proxies(serve, proxies, address):
    chain = "203.0.113.66, 192.0.2.7, 198.51.100.9"
    connection = serve(trusted_proxies=proxies).send("POST", "/games", X_Forwarded_For=chain)
    assert seen(connection)["from"] == address


def test_a_slow_game_request_holds_deadlines_back_and_is_a_gap(
    serve, wait_until, quick_reports, monkeypatch
):
    monkeypatch.setattr(uptime, "BEHIND_MS", 100)
    served = serve()
    connection = served.send("POST", "/games?gate=disk", b"{}", player="ann")
    wait_until(lambda: served.at_gate["disk"])
    stuck_at = now_ms()
    wait_until(lambda: now_ms() > stuck_at + 300)
    count = len(served.reports)
    meanwhile = wait_until(lambda: served.reports[count:])[0]
    served.gates["disk"].set()
    received_at = seen(connection)["received_at"]
    assert meanwhile.through <= received_at
    wait_until(
        lambda: any(
            gap.start <= received_at and gap.end > stuck_at + 300 for gap in served.reports[-1].gaps
        )
    )


@pytest.mark.parametrize("sent_with_the_wait", [slice(None), slice(-2)], ids=["whole", "head"])
def test_a_client_cannot_make_a_gap_by_queueing_a_game_request_behind_its_own_wait(
    serve, wait_until, sent_with_the_wait
):
    served = serve()
    token = Token("ann", "ann", "human", 1, "all").sealed
    waiting = b"GET /api/v1/values/later?wait=30 HTTP/1.1\r\nHost: a\r\n\r\n"
    game = (
        f"POST /api/v1/games HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n"
        "Connection: close\r\nContent-Length: 2\r\n\r\n{}"
    ).encode()
    with socket.create_connection(served.address, timeout=60) as connection:
        connection.sendall(waiting + game[sent_with_the_wait])
        wait_until(lambda: served.looks["later"])
        connection.sendall(game.removeprefix(game[sent_with_the_wait]))
        sent_at = now_ms()
        wait_until(lambda: now_ms() > sent_at + 200)
        served.set("later", 1)
        answers = connection.makefile("rb").read()
    assert int(re.search(rb'"received_at": ?(\d+)', answers)[1]) > sent_at + 200


def test_a_game_request_that_we_could_not_serve_is_a_gap(serve, wait_until, quick_reports):
    served = serve()
    assert wait_until(lambda: served.reports)[0].gaps == []
    before = now_ms()
    served.send("POST", "/games?fail=1", player="ann").getresponse()
    assert wait_until(lambda: served.reports[-1].gaps)[-1].end >= before


def test_a_step_of_the_clock_is_a_gap(serve, wait_until, quick_reports, monkeypatch):
    served = serve()
    wait_until(lambda: served.reports)
    monkeypatch.setattr(uptime, "now_ms", lambda: now_ms() - 600_000)
    (gap,) = wait_until(lambda: served.reports[-1].gaps)
    assert gap.end - gap.start >= 599_000
    assert gap.clock_stepped
