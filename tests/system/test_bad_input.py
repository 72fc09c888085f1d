"""Bodies as people save them, and bodies that nobody should send."""

import gzip
import json

import pytest
import requests

from stackproof import simulate
from tests.support.runs import dropping, judged, refusal

RUN = dropping(3, "5eed00c0ffee00000123456789abcdef")
TEXT = json.dumps(RUN)
GZIP = {"Content-Encoding": "gzip"}
LIMIT = 8 << 20


def changed(**fields):
    return json.dumps(RUN | fields).encode()


SAME_RUN = {
    "byte-order mark": (TEXT.encode("utf-8-sig"), {}),
    "UTF-16": (TEXT.encode("utf-16"), {}),
    "CRLF": (f"\n{json.dumps(RUN, indent=2)}\n\n".replace("\n", "\r\n").encode(), {}),
    "capitals": (TEXT.replace("hard", "HARD").replace("marathon", "Marathon").encode(), {}),
    "whole floats": (TEXT.replace("[50,", "[50.0,").encode(), {}),
    "gzip": (gzip.compress(TEXT.encode()), GZIP),
    "gzip in three parts": (b"".join(map(gzip.compress, TEXT.encode().partition(b","))), GZIP),
    "curl's default type": (TEXT.encode(), {"Content-Type": "application/x-www-form-urlencoded"}),
}
REFUSED = {
    "empty": (b"", {}, 400, "nothing to read"),
    "cut short": (TEXT[:40].encode(), {}, 400, "column"),
    "deep": (b"[" * 200_000, {}, 400, "nest"),
    "not gzip": (TEXT.encode(), GZIP, 400, "gzip"),
    "half a gzip": (gzip.compress(TEXT.encode())[:30], GZIP, 400, "gzip"),
    "gzip bomb": (gzip.compress(bytes(1 << 24)) * 60, GZIP, 413, "8 MiB"),
    "empty gzip members": (gzip.compress(b"") * 50_000, GZIP, 400, "members"),
    "oversized": (b" " * (LIMIT + 1), {}, 413, "8 MiB"),
    "many inputs": (changed(inputs=[[0, "cw"]] * 250_001), {}, 413, "250,000"),
    "brotli": (TEXT.encode(), {"Content-Encoding": "br"}, 415, "gzip"),
    "a list": (b"[]", {}, 422, "object"),
    "unknown action": (changed(inputs=[[0, "cw"], [1, "harddrop"]]), {}, 422, "inputs[1]"),
    "unknown field": (changed(tickt="x"), {}, 422, '"ticket"'),
    "fraction": (changed(inputs=[[1.5, "cw"]]), {}, 422, "inputs[0]"),
}


@pytest.fixture(scope="module")
def player(platform):
    return platform.sign_up()


@pytest.mark.parametrize("form", SAME_RUN)
def test_however_a_run_was_saved_it_is_the_same_run(player, form):
    body, headers = SAME_RUN[form]
    first = player.post("/runs", json=RUN).json()
    again = player.post("/runs", data=body, headers=headers)
    assert (again.status_code, again.json()["id"]) == (200, first["id"])
    simulated = player.post("/simulations", data=body, headers=headers)
    assert simulated.json() == {"result": simulate(RUN).as_dict()}


@pytest.mark.parametrize("path", ["/runs", "/simulations"])
@pytest.mark.parametrize("form", REFUSED)
def test_a_bad_body_is_refused_with_its_cause(player, path, form):
    body, headers, status, words = REFUSED[form]
    answer = player.post(path, data=body, headers=headers)
    assert refusal(answer)[0] == status
    assert words in answer.json()["detail"]


def test_a_long_log_is_simulated_stored_and_downloaded_whole(player):
    run = dropping(1) | {"inputs": [[stamp, "cw"] for stamp in range(40_000)]}
    result = simulate(run).as_dict()
    assert player.post("/simulations?trace=true", json=run).json()["result"] == result
    record = judged(player, run)
    assert record["result"] == result
    assert player.get(f"/runs/{record['id']}/replay").json() == run


def test_a_body_sent_in_chunks_has_the_same_limit(player):
    assert player.post("/simulations", data=iter([TEXT.encode(), b" "])).status_code == 200
    oversized = iter([TEXT.encode(), b" " * LIMIT])
    assert refusal(player.post("/simulations", data=oversized)) == (413, "too_large")


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ({}, "mode: missing data for required field"),
        ({"mode": "sprnt"}, 'mode: unknown value "sprnt"; did you mean "sprint"?'),
        ({"mode": "sprint", "mod": 1}, 'the body: unknown field "mod"; did you mean "mode"?'),
        (["sprint"], "the body must be a JSON object"),
    ],
)
def test_a_wrong_field_is_named(player, body, detail):
    assert player.post("/tickets", json=body).json()["detail"] == detail


def test_wrong_paths_methods_and_tokens_are_problems_too(platform):
    anyone = platform.anonymous
    assert refusal(anyone.get("/nothing")) == (404, "not_found")
    assert refusal(anyone.get("/runs/nothing")) == (404, "not_found")
    assert refusal(anyone.get("/runs/x?wait=31")) == (422, "invalid")
    assert refusal(anyone.get("/leaderboards/sprint?around=%00")) == (422, "invalid")
    assert refusal(anyone.put("/runs")) == (405, "method_not_allowed")
    for header in ("", "Bearer", "Bearer sp_x.y", "Bearer é", "Basic eA=="):
        answer = anyone.post("/runs", json=RUN, headers={"Authorization": header})
        assert refusal(answer) == (401, "unauthorized")


def test_any_origin_may_call_and_read_retry_after(platform):
    origin = {"Origin": "https://client.example"}
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,content-encoding",
    }
    allowed = platform.anonymous.request("OPTIONS", "/runs", headers=origin | asking).headers
    assert allowed["Access-Control-Allow-Origin"] == "*"
    assert "authorization" in allowed["Access-Control-Allow-Headers"]
    refused = platform.anonymous.post("/runs", headers=origin).headers
    assert "Retry-After" in refused["Access-Control-Expose-Headers"]


def test_rate_limits_guard_tickets_runs_and_simulations(start_platform):
    platform = start_platform(rate_limits="on")
    player, other = platform.sign_up(), platform.sign_up()
    for path, body, allowed in [
        ("/tickets", {"mode": "sprint"}, 240),
        ("/runs", RUN, 240),
        ("/simulations", RUN, 1200),
    ]:
        with requests.Session() as session:
            session.trust_env = False
            session.headers["Authorization"] = f"Bearer {player.token}"
            url = f"{platform.url}/api/v1{path}"
            answers = (session.post(url, json=body) for _ in range(3 * allowed))
            count, refused = next((n, answer) for n, answer in enumerate(answers) if not answer.ok)
        assert count >= allowed
        assert refusal(refused) == (429, "rate_limited")
        assert 1 <= int(refused.headers["Retry-After"]) <= 61
    assert other.post("/runs", json=RUN).status_code == 202
