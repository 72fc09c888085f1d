import json
import os
import re
import signal
import stat
import sys
from pathlib import Path

import psutil
import pytest
import requests

from tests.support.platform import LocalPlatform, is_alive, wait_until
from tests.support.runs import refusal


def test_the_files_that_give_power_are_private(up):
    socket_folder = Path(up.redis_url.removeprefix("unix://")).parent
    files = [up.data / "admin-token", up.data / "secret", socket_folder]
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600, 0o600, 0o700]
    assert "admin" in up.admin.get("/accounts/me").json()["roles"]


def test_it_listens_on_one_port_of_the_loopback_alone(up):
    listening = {
        tuple(connection.laddr)
        for process in up.processes()
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert listening == {("127.0.0.1", up.port)}


def test_a_quiet_start_prints_where_things_are_and_nothing_else(up):
    started, *said = up.log().splitlines()
    assert json.loads(started)["event"] == "started"
    assert said[4].startswith(f"  First admin  {up.url}/setup#code=")
    assert said[:4] + said[6:] == [
        f"stackproof is running at {up.url}",
        f"  API          {up.url}/api",
        f"  Data         {up.data}",
        f"  Admin token  {up.data}/admin-token",
        "Press Ctrl-C to stop it.",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="PSS is a measure of Linux")
def test_it_fits_in_450_megabytes(up):
    assert sum(process.memory_full_info().pss for process in up.processes()) < 450e6


@pytest.mark.parametrize(
    ("options", "status", "code"),
    [
        ({"params": {"player": "x" * 5000}}, 414, "too_large"),
        ({"headers": {"Cookie": "x" * 9000}}, 431, "too_large"),
        ({"headers": {"A(B)": "c"}}, 400, "malformed"),
    ],
    ids=["url", "header", "syntax"],
)
def test_gunicorn_refuses_as_the_api_does(up, options, status, code):
    answer = up.anonymous.get("/tournaments", **options)
    assert refusal(answer) == (status, code)
    assert answer.headers["Access-Control-Allow-Origin"] == "*"


def test_a_port_in_use_is_named(up, tmp_path):
    second = up.command("up", "--data", tmp_path, "--port", up.port)
    assert (second.returncode, second.stderr) == (
        1,
        f"Error: Port {up.port} is in use by another program. Choose another with --port.\n",
    )


def test_a_data_folder_in_use_is_named_with_its_user(up):
    second = up.command("up", "--port", 0)
    assert second.returncode == 1
    assert f"{up.data} is in use by another `stackproof up`" in second.stderr
    assert f"(process {up.process.pid}, at {up.url})" in second.stderr
    assert up.is_healthy()


def test_a_wrong_setting_is_named(tmp_path):
    done = LocalPlatform(tmp_path, rate_limits="maybe").command("up", "--port", 0)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: A setting is missing or wrong: STACKPROOF_RATE_LIMITS")


def test_a_redis_that_will_not_start_is_reported_in_its_own_words(tmp_path):
    (tmp_path / "redis-server").write_text("#!/bin/sh\necho 'out of luck'\nexit 3\n")
    (tmp_path / "redis-server").chmod(0o755)
    broken = LocalPlatform(tmp_path)
    broken.environment["PATH"] = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    done = broken.command("up", "--port", 0)
    assert done.returncode == 1
    logged, error = done.stderr.split("Error: ")
    assert error == "Redis did not start: redis exited with status 3.\nout of luck\n"
    assert "Traceback" not in logged


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_nothing_outlives_it(up, name):
    family, before = up.processes(), up.log()
    socket = Path(up.redis_url.removeprefix("unix://"))
    os.killpg(up.process.pid, signal.Signals[name])  # As a terminal sends Ctrl-C.
    status, log = up.process.wait(60), up.log()
    try:
        if name != "SIGKILL":
            # Celery may say that it put back a message which arrived as it stopped.
            said = [line for line in log[len(before) :].splitlines() if "Requeuing" not in line]
            assert (status, json.loads(said[0])["event"], said[1:]) == (0, "stopped", ["Stopped."])
            assert list(up.data.glob("*-wal")) == []
        wait_until(lambda: not any(map(is_alive, family)))
        assert not socket.parent.exists()
    finally:
        up.start()


def test_the_demo_fills_three_boards_once_even_where_paths_are_too_long_for_a_socket(tmp_path):
    deep = tmp_path / ("a folder with a long name, 100% " * 4).strip()
    demo = LocalPlatform(deep, "--demo", rate_limits="on")
    demo.environment["TMPDIR"] = str(deep)
    with demo:
        for verdicts in (3, 0):
            wait_until(lambda: demo.log().count("/api/v1/leaderboards/") == 3)
            assert demo.log().count(" verified, ") == verdicts
            for url in re.findall(r"http\S+/leaderboards/\S+", demo.log()):
                board = requests.get(url, timeout=60)
                assert board.status_code == 200
                if "/api/" in url:
                    assert [e["player"]["username"] for e in board.json()["entries"]] == [
                        "demo-bot"
                    ]
            if verdicts:
                demo.restart()
