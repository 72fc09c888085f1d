import gzip
import json
import socket
from itertools import islice

import pytest

from stackproof.client import ApiError, Client, ClientError, NoAnswer, connection
from tests.support.scripted_server import HANG_UP, STAY_SILENT, ScriptedServer, problem

RUN = {"mode": "sprint", "inputs": []}
VERIFIED = {"id": "1", "status": "verified"}
PENDING = {"id": "1", "status": "pending"}
PROXY_ERROR = (502, b"<h1>Bad Gateway</h1>", {})


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_PAUSE", 0.001)


def failure_of(call):
    with pytest.raises(ClientError) as caught:
        call()
    return caught.value


def test_a_refusal_carries_the_servers_code_and_is_not_retried():
    with ScriptedServer(problem(409, "ticket_used")) as server:
        error = failure_of(lambda: Client(server.url).submit(RUN))
    assert isinstance(error, ApiError)
    assert (error.status, error.code) == (409, "ticket_used")
    assert str(error) == "the cause of ticket_used (ticket_used)"
    assert len(server.heard) == 1


@pytest.mark.parametrize("fault", [HANG_UP, PROXY_ERROR, problem(503, "unavailable")])
def test_a_run_is_sent_again_after_a_fault(fault):
    with ScriptedServer(fault, fault, VERIFIED) as server:
        assert Client(server.url).submit(RUN) == VERIFIED
    assert [json.loads(request.body) for request in server.heard] == [RUN] * 3


@pytest.mark.parametrize("fault", [HANG_UP, PROXY_ERROR, problem(503, "unavailable")])
def test_a_request_that_may_have_taken_effect_is_not_sent_again(fault):
    with ScriptedServer(fault, {"id": "a second tournament"}) as server:
        error = failure_of(lambda: Client(server.url).request("POST", "/admin/tournaments"))
    assert error.is_temporary
    assert len(server.heard) == 1


def test_any_request_waits_out_a_rate_limit():
    with ScriptedServer(problem(429, "rate_limited", Retry_After=1), {"token": "t"}) as server:
        assert Client(server.url).sign_up("ada", "a password") == "t"
    first, second = server.heard
    assert second.at - first.at >= 1


@pytest.mark.parametrize("when", [3600, "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_retry_after_is_left_to_the_caller(when):
    with ScriptedServer(problem(429, "rate_limited", Retry_After=when)) as server:
        error = failure_of(Client(server.url).me)
    assert error.retry_after >= 3600
    assert len(server.heard) == 1


def test_retries_come_to_an_end():
    with ScriptedServer(problem(503, "unavailable", Retry_After="soon")) as server:
        assert failure_of(Client(server.url, retries=2).me).code == "unavailable"
    assert len(server.heard) == 3


def test_a_silent_server_times_out():
    with ScriptedServer(STAY_SILENT) as server:
        error = failure_of(Client(server.url, timeout=0.2, retries=0).me)
    assert isinstance(error, NoAnswer)
    assert error.code == "timeout"


def test_any_request_is_tried_again_while_the_port_is_closed(monkeypatch):
    pauses = []
    monkeypatch.setattr(connection.time, "sleep", pauses.append)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        client = Client(f"127.0.0.1:{closed.getsockname()[1]}", retries=3)
        error = failure_of(lambda: client.sign_up("ada", "a password"))
    assert error.code == "unreachable"
    assert client.url in error.detail
    assert len(pauses) == 3
    assert pauses == sorted(pauses)


@pytest.mark.parametrize("answer", [(200, b"<html>", {}), (404, b"[]", {}), (404, b"{}", {})])
def test_another_kind_of_site_is_named_as_such(answer):
    with ScriptedServer(answer) as server:
        assert failure_of(Client(server.url).me).code == "bad_response"


def test_a_redirect_is_reported_and_the_token_does_not_follow_it():
    with ScriptedServer({}) as other, ScriptedServer((307, b"", {"Location": other.url})) as server:
        error = failure_of(Client(server.url, "secret").me)
    assert other.url in error.detail
    assert other.heard == []


def test_a_netrc_file_does_not_replace_the_token(tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login someone password else")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    with ScriptedServer({}) as server:
        Client(server.url, " secret\r\n").me()
    assert server.heard[0].headers["Authorization"] == "Bearer secret"


@pytest.mark.parametrize("token", ["a\r\nHost: b", "“quoted”"])
def test_a_garbled_token_is_refused_without_being_shown(token):
    with ScriptedServer({}) as server:
        error = failure_of(Client(server.url, token).me)
    assert error.code == "bad_token"
    assert token not in str(error)


def test_a_long_run_is_compressed():
    run = RUN | {"inputs": [[stamp, "left"] for stamp in range(5000)]}
    with ScriptedServer(VERIFIED) as server:
        Client(server.url).submit(run)
    assert server.heard[0].headers["Content-Encoding"] == "gzip"
    assert json.loads(gzip.decompress(server.heard[0].body)) == run


def test_pages_are_fetched_only_as_they_are_reached():
    pages = [{"entries": [1, 2], "next": "b"}, {"entries": [3, 4], "next": "c"}]
    with ScriptedServer(*pages) as server:
        assert list(islice(Client(server.url).entries("/x", on=True, off=None), 3)) == [1, 2, 3]
    assert [request.path for request in server.heard] == [
        "/api/v1/x?limit=200&on=true",
        "/api/v1/x?limit=200&on=true&cursor=b",
    ]


def test_a_list_that_never_moves_on_is_an_error():
    with ScriptedServer({"entries": [1], "next": "same"}) as server:
        assert failure_of(lambda: list(Client(server.url).entries("/x"))).code == "bad_response"


def test_a_server_that_will_not_hold_a_long_poll_is_not_hammered():
    with ScriptedServer(PENDING) as server:
        assert Client(server.url).record("1", wait=0.5) == PENDING
    assert len(server.heard) == 1


def test_submit_goes_on_waiting_after_the_first_answer():
    with ScriptedServer(PENDING, VERIFIED) as server:
        assert Client(server.url).submit(RUN) == VERIFIED
    assert [request.method for request in server.heard] == ["POST", "GET"]
