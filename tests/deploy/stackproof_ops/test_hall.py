"""`up` as a hall uses it: on another address, with few open files, and standing still."""

import resource
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import requests

from stackproof_ops import listening
from tests.support.platform import LocalPlatform, wait_until
from tests.support.programs import need
from tests.support.runs import dropping, judged, ticket_for

HOST = "127.0.0.2"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    need("redis-server")
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, hard))
    with LocalPlatform(tmp_path_factory.mktemp("hall"), "--host", HOST) as running:
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8192), hard))
        yield running


def test_it_listens_where_it_is_told_and_prints_that_address(hall):
    assert f"stackproof is running at http://{HOST}:{hall.port}\n" in hall.log()
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.1", hall.port)) != 0


def test_every_network_is_listed_by_an_address_that_can_be_opened():
    with socket.socket() as unbound:  # Its address is 0.0.0.0, and nothing listens.
        urls = listening.players_urls(unbound)
    assert urls[-1] == "http://127.0.0.1:0"
    assert not any("//0.0.0.0" in url for url in urls)


def test_an_address_of_another_machine_is_named(hall, tmp_path):
    refused = hall.command("up", "--data", tmp_path, "--host", "192.0.2.1")
    assert refused.returncode == 1
    assert "'192.0.2.1' is not an address of this machine" in refused.stderr


def test_only_an_admin_reads_the_metrics(hall):
    def status_for(caller):
        headers = {"Authorization": f"Bearer {caller.token}"} if caller.token else {}
        with requests.Session() as session:
            session.trust_env = False
            return session.get(f"{hall.url}/metrics", headers=headers, timeout=60).status_code

    assert list(map(status_for, (hall.anonymous, hall.sign_up(), hall.admin))) == [401, 403, 200]


def test_it_holds_more_connections_than_the_usual_limit_on_open_files(hall):
    with ExitStack() as sockets:
        crowd = [
            sockets.enter_context(socket.create_connection((HOST, hall.port), 60))
            for _ in range(1200)
        ]
        for one in crowd:
            one.sendall(b"GET /healthz HTTP/1.1\r\nHost: hall\r\n\r\n")
        assert {one.recv(12) for one in crowd} == {b"HTTP/1.1 200"}


def test_a_run_that_reaches_a_frozen_server_is_not_late_and_the_gap_is_known(hall):
    player = hall.sign_up()
    ticket = ticket_for(player, "marathon")
    run = dropping(2, ticket["seed"]) | {"ticket": ticket["ticket"]}
    with ThreadPoolExecutor(1) as pool:
        with hall.paused("replay"):
            frozen_at = time.time()
            verdict = pool.submit(judged, player, run)
            wait_until(lambda: time.time() > frozen_at + 4.5)
        record = verdict.result()
    assert (record["status"], record["timing"]) == ("verified", "live")

    middle = round(1000 * frozen_at) + 2000
    spanning = f'SELECT 1 FROM gaps WHERE start < {middle} AND "end" > {middle}'
    wait_until(lambda: hall.select("scoring", spanning))
