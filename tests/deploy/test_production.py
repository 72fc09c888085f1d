"""The processes of docker-compose.yml. Starting them is costly, so these tests share one set."""

import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPResponse

import psycopg
import pytest
import redis
import requests
import sqlalchemy as sa

from stackproof_ops.services import STORING_SERVICES
from stackproof_service.storage.database import Database, Key
from stackproof_service.storage.lookups import Lookup
from stackproof_service.storage.outages import OUTAGES
from tests.support.consistency import check_consistency
from tests.support.faults import FAULTS, FaultRun
from tests.support.platform import LocalPlatform, wait_until
from tests.support.production import ProductionPlatform
from tests.support.released_data import (
    RELEASES,
    assert_carries_on,
    assert_opens_whole,
    copy_to_postgresql,
    unpack,
    unpack_backup,
)
from tests.support.workload import sign_up_sprinters, submit_from


@pytest.fixture(scope="module")
def production(tmp_path_factory):
    folder = tmp_path_factory.mktemp("production")
    with ProductionPlatform(folder, webhooks_allow_private="on") as running:
        yield running


@pytest.fixture(scope="module")
def sprinter(production):
    return sign_up_sprinters(production, 1)[0]


@contextmanager
def stopped(production, name):
    (container,) = production.replicas(name)
    production.crash(container)
    try:
        yield container
    finally:
        production.crash(container)
        production.launch(container)
        production.wait_for(container)


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def notes(request, production, tmp_path):
    """A database in this process, and a table in it."""
    urls = {"SQLite": f"sqlite:///{tmp_path}/db", "PostgreSQL": production.database_url("replay")}
    db = Database("replay")
    db.url = sa.make_url(urls[request.param])
    table = sa.Table("notes", db.metadata, sa.Column("name", Key, primary_key=True))
    with closing(db):
        table.create(db.engine)
        yield db, table
        table.drop(db.engine)


@pytest.mark.parametrize("kind", ["write", "append"])
def test_a_transaction_shows_nothing_until_it_commits_and_nothing_if_it_fails(notes, kind):
    db, table = notes
    with suppress(OSError), getattr(db, kind)() as session:
        session.execute(sa.insert(table), [{"name": "lost"}, {"name": "lost too"}])
        raise OSError
    with getattr(db, kind)() as session:
        session.execute(sa.insert(table), {"name": "kept"})
        assert db.peek(sa.select(table)) == []
    assert db.peek(sa.select(table)) == [("kept",)]


def test_a_reader_keeps_its_snapshot(notes):
    db, table = notes
    with db.read() as reading:
        before = reading.execute(sa.select(table)).all()
        with db.write() as writing:
            writing.execute(sa.insert(table), {"name": "later"})
        assert reading.execute(sa.select(table)).all() == before == []


def test_lookups_made_together_each_get_their_own_row(notes):
    db, table = notes
    names = ["007", "NULL", "a,b", '{"\\}', "%s", "é🧱", ""]
    with db.write() as session:
        session.execute(sa.insert(table), [{"name": name} for name in names])
    asked = [*names, "7", "a"] * 20
    with ThreadPoolExecutor(16) as pool:
        found = list(pool.map(Lookup(db, sa.select(table)), asked))
    assert found == [(name,) if name in names else None for name in asked]


def test_a_role_can_enter_no_other_database_and_redis_wants_its_password(production):
    trespass = production.database_url("replay").removesuffix("replay") + "account"
    with pytest.raises(psycopg.OperationalError, match="permission denied"):
        psycopg.connect(trespass)
    with pytest.raises(redis.AuthenticationError):
        redis.Redis.from_url(f"redis://{production.address('redis')}").ping()


@pytest.mark.parametrize(
    ("request_text", "status", "code"),
    [
        ("POST /api/v1/runs HTTP/1.1\r\nContent-Length: 8388609", 413, "too_large"),
        ("POST /api/v1/runs HTTP/1.1\r\nContent-Length: many", 400, "malformed"),
        (f"GET /api/v1/modes HTTP/1.1\r\nCookie: {'x' * 9000}", 400, "malformed"),
        (f"GET /api/v1/{'x' * 9000} HTTP/1.1", 414, "too_large"),
        ("GET /api/v1/players/%00 HTTP/1.1", 400, "malformed"),
        ("TRACE /api/v1/modes HTTP/1.1", 405, "method_not_allowed"),
        ("GET /_problem/too_large HTTP/1.1", 404, "not_found"),
    ],
    ids=["body", "length", "header", "url", "nul", "method", "internal"],
)
def test_nginx_refuses_as_the_api_does(production, request_text, status, code):
    (nginx,) = production.replicas("nginx")
    with socket.create_connection(("127.0.0.1", nginx.port), timeout=60) as connection:
        connection.sendall(f"{request_text}\r\nHost: stackproof\r\n\r\n".encode())
        answer = HTTPResponse(connection)
        answer.begin()
        problem = json.load(answer)
    assert (answer.status, problem["status"], problem["code"]) == (status, status, code)
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert answer.headers.get_all("Access-Control-Allow-Origin") == ["*"]


def test_a_run_can_be_followed_through_the_logs_and_no_secret_can(production, sprinter):
    ((record, _),) = submit_from(production.url, sprinter, 1, wait=30)
    ticket = sprinter.caller.post("/tickets", json={"mode": "sprint"}).json()["ticket"]

    def trail():
        lines = [line for line in production.whole_log().splitlines() if record["id"] in line]
        return {(event["service"], event["event"]) for event in map(json.loads, lines)}

    hops = {("replay", "run stored"), ("game-logic", "run simulated"), ("scoring", "run ranked")}
    wait_until(lambda: trail() >= hops | {("replay", "run settled")})
    assert_no_secret_in_logs(production, sprinter.caller.token, sprinter.caller.password, ticket)


def assert_no_secret_in_logs(production, *others):
    settings = (production.folder / ".env").read_text().splitlines()
    secrets = [line.partition("=")[2] for line in settings] + [production.admin.token, *others]
    log = production.whole_log()
    assert [secret for secret in secrets if secret in log] == []


def test_metrics_follow_a_run_from_backlog_to_verdict(production, sprinter):
    before = production.metrics("replay")
    with production.paused("game-logic-worker"):
        ((record, _),) = submit_from(production.url, sprinter, 1)
        waiting = production.metrics("replay")
    assert sprinter.caller.get(f"/runs/{record['id']}?wait=30").json()["status"] == "verified"
    after = production.metrics("replay")

    assert [m["stackproof_backlog_runs",] for m in (before, waiting, after)] == [0, 1, 0]
    assert waiting["stackproof_backlog_age_seconds",] > 0
    for counter in [
        ("stackproof_verdicts_total", "verified"),
        ("stackproof_verdict_seconds_count",),
        ("stackproof_requests_total", "POST", "/api/v1/runs", "replay", "202"),
    ]:
        assert after[counter] - before.get(counter, 0) == 1
    assert requests.get(f"{production.url}/metrics", timeout=60).status_code == 404


def test_without_postgres_a_service_is_live_but_not_ready(production, sprinter):
    run = sprinter.next_run()
    with stopped(production, "postgres"):
        assert production.ask_directly("replay", "/healthz").status_code == 200
        assert production.ask_directly("replay", "/readyz").status_code == 503
        assert sprinter.caller.post("/runs", json=run).status_code == 503
    assert production.ask_directly("replay", "/readyz").status_code == 200
    assert sprinter.caller.post("/runs", json=run).status_code == 202


def test_writes_resume_when_a_writer_is_frozen_with_the_lock(production):
    frozen = Database("account")
    frozen.url = sa.make_url(production.database_url("account")).set(
        drivername="postgresql+psycopg"
    )
    with closing(frozen), pytest.raises(OUTAGES), frozen.write():
        assert production.sign_up().token
    assert "waited for the database" in production.whole_log()


def test_a_frozen_postgres_gives_503_and_requests_recover_with_it(production, sprinter):
    assert sprinter.caller.post("/runs", json=sprinter.next_run()).status_code == 202
    runs = [sprinter.next_run() for _ in range(40)]
    with production.paused("postgres"), ThreadPoolExecutor(len(runs)) as pool:
        answers = pool.map(lambda run: sprinter.caller.post("/runs", json=run), runs)
        assert {answer.status_code for answer in answers} == {503}
    wait_until(lambda: sprinter.caller.post("/runs", json=runs[0]).status_code in (200, 202))


def test_a_database_in_another_encoding_is_refused_by_name(production):
    url = production.create_database("plain", encoding="SQL_ASCII")
    production.environment["STACKPROOF_REPLAY_DATABASE_URL"], kept = (
        url,
        production.database_url("replay"),
    )
    done = production.command("migrate", "replay")
    production.environment["STACKPROOF_REPLAY_DATABASE_URL"] = kept
    assert done.returncode == 1
    assert "database plain has the encoding SQL_ASCII" in done.stderr


def test_a_restart_of_postgres_between_two_requests_fails_neither(production, sprinter):
    assert sprinter.caller.post("/runs", json=sprinter.next_run()).status_code == 202
    production.kill("postgres")
    assert sprinter.caller.post("/runs", json=sprinter.next_run()).status_code == 202


def test_a_stop_answers_those_who_wait_and_then_nginx_says_to_retry(production, sprinter):
    (server,) = production.replicas("replay")
    run, listing = sprinter.next_run(), f"/players/{sprinter.caller.username}/runs?limit=1"
    newest = sprinter.caller.get(listing).json()["entries"][:1]
    with production.paused("game-logic-worker"), ThreadPoolExecutor() as pool:
        waiting = pool.submit(sprinter.caller.post, "/runs?wait=30", json=run)
        wait_until(lambda: ids(sprinter.caller.get(listing).json()["entries"]) != ids(newest))
        server.process.terminate()
        assert (waiting.result().status_code, waiting.result().json()["status"]) == (202, "pending")
        assert server.process.wait(60) == 0

    with stopped(production, "replay"):
        refused = sprinter.caller.post("/runs", json=run)
    assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
    assert refused.headers["Retry-After"] == "1"
    assert refused.headers["Access-Control-Expose-Headers"] == "Retry-After"
    assert sprinter.caller.post("/runs?wait=30", json=run).json()["status"] == "verified"


def ids(records):
    return [record["id"] for record in records]


def test_a_worker_stops_cleanly_and_its_twin_carries_on(production, sprinter):
    worker, _ = production.replicas("scoring-worker")
    worker.process.terminate()
    assert worker.process.wait(60) == 0
    assert submit_from(production.url, sprinter, 1, wait=30)[0][0]["status"] == "verified"
    production.launch(worker)
    production.wait_for(worker)


@pytest.mark.skipif(sys.platform != "linux", reason="needs more than one loopback address")
def test_rate_limits_count_the_true_address_whatever_a_caller_claims(production):
    def log_in(source, claimed):
        form = json.dumps({"username": "nobody-here", "password": "not the password"})
        headers = {"Content-Type": "application/json", "X-Forwarded-For": claimed}
        with closing(HTTPConnection(production.address("nginx"), source_address=(source, 0))) as c:
            c.request("POST", "/api/v1/sessions", form, headers)
            return c.getresponse().status

    with stopped(production, "account") as account:
        production.launch(account, STACKPROOF_RATE_LIMITS="on")
        production.wait_for(account)
        guesses = [log_in("127.0.0.2", f"192.0.2.{number}") for number in range(11)]
        assert guesses == [401] * 10 + [429]
        assert log_in("127.0.0.3", "127.0.0.2") == 401


def test_nothing_is_lost_while_everything_is_killed(production):
    with FaultRun(production, seed=1) as run:
        ledger = run.run(runs=240, faults=len(FAULTS))
        verdicts = check_consistency(production, ledger)
    assert set(ledger.faults) == set(FAULTS)
    assert verdicts["verified"] > verdicts["rejected"] > 0
    assert ledger.tournaments
    assert ledger.imports
    assert ledger.broadcasts["watched to the end"]
    assert {status for _, status in ledger.deliveries} == {204, 500}
    assert_no_secret_in_logs(production, ledger.webhook["secret"])


def test_a_releases_postgresql_tables_migrate_in_place_and_move_to_sqlite(production, tmp_path):
    answers = unpack(RELEASES[-1], tmp_path / "released")
    urls = {name: production.create_database(f"old_{name}") for name in STORING_SERVICES}
    for name, url in urls.items():
        copy_to_postgresql(tmp_path / "released", name, url)
    old = LocalPlatform(tmp_path, **{f"{name}_database_url": url for name, url in urls.items()})
    with old:
        assert_opens_whole(old, answers)
        assert old.command("backup", tmp_path / "moved").returncode == 0

    home = LocalPlatform(tmp_path / "home")
    assert home.command("restore", tmp_path / "moved").returncode == 0
    with home:
        assert_opens_whole(home, answers)


def test_a_releases_backup_restores_into_a_running_postgresql(production, tmp_path):
    """Last, because it replaces every account."""
    answers = unpack(RELEASES[-1], tmp_path / "released")
    backup = unpack_backup(RELEASES[-1], tmp_path / "backup")
    moved = production.command("restore", backup, "--yes", "--keep-tokens")
    assert moved.returncode == 0, moved.stderr
    assert "STACKPROOF_SECRETS" in moved.stdout
    assert_opens_whole(production, answers)
    assert_carries_on(production, answers)
