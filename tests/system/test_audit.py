"""Audits of a platform of its own, whose databases each test may tamper with."""

import json
from contextlib import contextmanager
from datetime import date
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from stackproof import simulate
from stackproof.audit import Scope, audit
from stackproof.cli.commands.audit import command
from stackproof.client import Client
from stackproof.runs import parse_run
from tests.support.docs import run_page
from tests.support.runs import dropping, judged, judged_live, played, slowed, verdict_on

SEED = "5eed00c0ffee00000123456789abcdef"
ANY = "sprint/1//human/any/all/"
FIRST_STEPS = "leap R 3, climb R, leap R 2, fall R, jump 2, shift R, leap R 2, leap R 3"


@pytest.fixture(scope="module")
def server(topology, tmp_path_factory):
    """Ann, Bea and Cat have Sprints, in that order of merit, and Bot has a live one."""
    with topology(tmp_path_factory.mktemp("audited")) as platform:
        ann, bea, cat = (platform.sign_up(username=n, country="NZ") for n in ("Ann", "Bea", "Cat"))
        bot = platform.sign_up(bot=True, username="Bot")
        fastest = played(seed=SEED)
        stage = {"mode": "tetradrop", "rules": 1, "stage": "01-first-steps"}
        records = {
            "ann": judged(ann, fastest),
            "ann_slow": judged(ann, slowed(fastest, 1.1)),
            "bea": judged(bea, played(seed=SEED[::-1], ms_per_piece=550)),
            "cat": judged(cat, played(seed=SEED[1:] + "1", ms_per_piece=700)),
            "bot": judged_live(bot),
            "score": judged(ann, dropping(3)),
            "lower_score": judged(bea, dropping(2)),
            "puzzle": judged(
                cat, stage | {"inputs": [[0, step] for step in FIRST_STEPS.split(", ")]}
            ),
        }
        assert {record["status"] for record in records.values()} == {"verified"}
        yield SimpleNamespace(
            platform=platform,
            ids={name: record["id"] for name, record in records.items()},
            day=date.fromisoformat(records["ann"]["received_at"][:10]),
            fastest=fastest,
            ann=ann,
            bot=bot,
        )


class Tables:
    """Edits rows behind the services' backs, and remembers how to put them back."""

    def __init__(self, platform):
        self.undo = []
        self.engines, self.tables = [], {}
        for service in ("replay", "scoring"):
            url = platform.database_url(service).replace("postgresql:", "postgresql+psycopg:")
            self.engines.append(engine := sa.create_engine(url))
            metadata = sa.MetaData()
            names = ["runs"] if service == "replay" else ["results", "bests", "buckets"]
            metadata.reflect(engine, only=names)
            self.tables |= {name: (engine, metadata.tables[name]) for name in names}

    def edit(self, name, where, change):
        """Replace each matching row by the rows that `change` makes of it."""
        engine, table = self.tables[name]
        with engine.begin() as connection:
            self.undo.append((name, connection.execute(table.select()).mappings().all()))
            matching = connection.execute(table.select().filter_by(**where)).mappings().all()
            assert matching
            connection.execute(table.delete().filter_by(**where))
            for row in matching:
                for changed in change(dict(row)):
                    connection.execute(table.insert(), changed)

    def set(self, name, where, **values):
        self.edit(name, where, lambda row: [row | values])

    def set_outcome(self, run_id, change, *, names=("results", "runs")):
        for name in names:
            where = {"id" if name == "runs" else "run_id": run_id}
            self.edit(name, where, lambda row: [row | {"outcome": change(row["outcome"])}])

    def restore(self):
        for name, rows in reversed(self.undo):
            engine, table = self.tables[name]
            with engine.begin() as connection:
                connection.execute(table.delete())
                connection.execute(table.insert(), [dict(row) for row in rows])
        self.undo.clear()


@pytest.fixture(scope="module")
def _tables(server):
    tables = Tables(server.platform)
    yield tables
    for engine in tables.engines:
        engine.dispose()


@pytest.fixture
def tables(_tables):
    yield _tables
    _tables.restore()


@pytest.fixture
def small_pages(monkeypatch):
    monkeypatch.setattr("stackproof.client.connection.LARGEST_PAGE", 2)


def audited(server, *, client=None, mode="sprint", periods=("all",), patience=0, **scope):
    scope = Scope(modes=[mode], periods=periods, day=server.day, **scope)
    with client or Client(server.platform.url) as client:
        return audit(client, scope, pause=0, patience=patience)


def caught(server, name, words, **options):
    """Whether the audit has a difference in these words about this run, or about no run."""
    found = [(each.run_id, each.text) for each in audited(server, **options).differences]
    assert any(id == server.ids.get(name) and words in text for id, text in found), found
    return True


def with_result(**fields):
    return lambda outcome: outcome | {"result": outcome["result"] | fields}


def test_an_honest_server_passes_on_every_board(server):
    done = server.platform.command("audit", server.platform.url, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert report["runs"] == len(server.ids) - 1  # Ann's slower Sprint is on no board.
    assert report["boards"] > 32 * 2 * 4


def test_a_mode_is_not_taken_for_a_servers_name():
    done = CliRunner().invoke(command, ["tetrio-40l"])
    assert done.exit_code == 2
    assert "`--mode tetrio-40l`" in done.output


def test_an_honest_board_passes_across_pages_and_for_one_country(server, small_pages):
    report = audited(server, country="NZ")
    assert (report.runs, report.differences, report.changed) == (3, [], set())


def test_a_forged_result_fails_the_command_and_the_servers_text_stays_text(server, tables):
    tables.set_outcome(server.ids["ann"], with_result(time_ms=9000, end="\x1b[2J[red]\n"))
    done = server.platform.command("audit", server.platform.url, "--mode", "sprint")
    assert done.returncode == 1
    assert f"DIFFERENT: run {server.ids['ann']} on sprint (human, any, all time)" in done.stdout
    assert f"time_ms 9000 against {simulate(server.fastest).time_ms}" in done.stdout
    assert r"\x1b[2J[red]\n" in done.stdout
    assert done.stdout.endswith(": 1 difference.\n")


def test_a_forged_score_is_caught_though_the_order_holds(server, tables):
    tables.set_outcome(server.ids["score"], with_result(score=999_999))
    assert caught(server, "score", "score 999999 against", mode="marathon")


def test_a_shortened_replay_is_caught(server, tables):
    cut = server.fastest | {"inputs": server.fastest["inputs"][:-20]}
    tables.set("runs", {"id": server.ids["ann"]}, inputs=parse_run(cut).inputs.pack())
    assert caught(server, "ann", "only completed runs rank here")


def test_a_replay_of_another_mode_is_caught(server, tables):
    tables.set("runs", {"id": server.ids["ann"]}, mode="marathon")
    assert caught(server, "ann", "its replay is of marathon")


def test_an_illegal_puzzle_solution_is_caught(server, tables):
    cheat = {"mode": "tetradrop", "rules": 1, "stage": "01-first-steps", "inputs": [[0, "jump 9"]]}
    tables.set("runs", {"id": server.ids["puzzle"]}, inputs=parse_run(cheat).inputs.pack())
    assert caught(server, "puzzle", "its replay cannot be played", mode="tetradrop")


def test_an_entry_with_no_replay_is_caught(server, tables):
    tables.edit("runs", {"id": server.ids["bea"]}, lambda row: [])
    assert caught(server, "bea", "nothing proves it")


def test_a_removed_run_left_on_the_board_is_caught(server, tables):
    tables.set("runs", {"id": server.ids["bea"]}, status="removed")
    assert caught(server, "bea", "says removed")


def test_a_run_credited_to_another_player_is_caught(server, tables):
    tables.set("runs", {"id": server.ids["bea"]}, player_id=server.ann.id)
    assert caught(server, "bea", f"against {server.ann.id}")


def test_a_run_moved_up_the_board_is_caught(server, tables):
    tables.set("bests", {"run_id": server.ids["cat"], "board": ANY}, position=bytes(26))
    assert caught(server, "ann", f"it beats run {server.ids['cat']}")


def test_a_wrong_order_is_caught_at_the_turn_of_a_page(server, tables, small_pages):
    tables.set("bests", {"run_id": server.ids["bea"], "board": ANY}, position=b"\xff" * 26)
    assert caught(server, "bea", f"it beats run {server.ids['cat']}")


def test_wrong_ranks_and_totals_are_caught(server, tables):
    tables.edit("buckets", {"board": ANY}, lambda row: [row | {"size": 7}])
    assert caught(server, None, "its total is 7, but its last rank is 3")


def test_a_ranked_time_that_does_not_follow_from_the_lag_is_caught(server, tables):
    tables.set_outcome(server.ids["bot"], lambda o: o | {"lag_ms": o["lag_ms"] + 400})
    assert caught(server, "bot", "but its replay and lag give")


def test_a_run_called_live_that_came_back_too_early_is_caught(server, tables):
    tables.set_outcome(server.ids["bot"], lambda outcome: outcome | {"lag_ms": -300})
    assert caught(server, "bot", "a lag of -300 ms")


def test_an_offline_run_on_the_live_board_is_caught(server, tables):
    live = ANY.replace("any", "live")
    where = {"run_id": server.ids["ann"], "board": ANY}
    tables.edit("bests", where, lambda row: [row, row | {"board": live}])
    assert caught(server, "ann", "it does not belong here")


def test_a_bot_among_the_humans_is_caught(server, tables):
    where = {"run_id": server.ids["bot"], "board": ANY.replace("human", "bot")}
    tables.set("bests", where, board=ANY)
    assert caught(server, "bot", "Bot is not in the human division")


def test_a_rival_taken_off_one_board_is_caught_by_the_others(server, tables):
    tables.edit("bests", {"run_id": server.ids["ann"], "board": ANY}, lambda row: [])
    assert caught(server, "ann", "Ann is missing", periods=("all", "day"))


def test_a_best_swapped_for_a_slower_run_is_caught_by_the_other_boards(server, tables):
    where = {"run_id": server.ids["ann"], "board": ANY}
    tables.set("bests", where, run_id=server.ids["ann_slow"])
    assert caught(server, "ann", "shown as Ann's best", periods=("all", "day"))


def test_a_copy_that_was_let_through_is_caught(server, tables):
    copy = parse_run(slowed(server.fastest, 1.2))
    tables.set("runs", {"id": server.ids["bea"]}, seed=copy.seed, inputs=copy.inputs.pack())
    assert caught(server, "bea", "a copy of Ann's earlier run")


def test_a_run_kept_pending_is_not_passed(server, tables):
    tables.set("runs", {"id": server.ids["bea"]}, status="pending")
    report = audited(server, patience=0.05)
    assert report.differences == []
    assert {each.run_id for each in report.unchecked} == {server.ids["bea"]}


class Interrupted(Client):
    """Lets something happen on the server just before the first request of a kind."""

    def __init__(self, url, when, happening):
        super().__init__(url)
        self.when, self.happenings = when, [happening]

    def request(self, method, path, *, params=None, **options):
        if self.when(path, params or {}) and self.happenings:
            self.happenings.pop()()
        return super().request(method, path, params=params, **options)


@contextmanager
def removal_of(server, name):
    def decide(action):
        admin, run_id = server.platform.admin, server.ids[name]
        admin.post(f"/admin/runs/{run_id}/{action}", json={"reason": "Testing"}).raise_for_status()
        verdict_on(admin, run_id)

    yield lambda: decide("remove")
    decide("restore")


def test_a_run_removed_after_its_board_was_read_is_no_alarm(server):
    with removal_of(server, "bea") as remove:
        record = f"/runs/{server.ids['bea']}"
        client = Interrupted(server.platform.url, lambda path, _: path == record, remove)
        report = audited(server, client=client)
    assert (report.differences, report.unchecked) == ([], [])
    assert [str(board) for board in report.changed] == ["sprint (human, any, all time)"]


def test_ranks_that_shift_between_two_pages_are_no_alarm(server, small_pages):
    def turning_a_page(path, params):
        return path.startswith("/leaderboards") and params.get("cursor")

    with removal_of(server, "bea") as remove:
        report = audited(server, client=Interrupted(server.platform.url, turning_a_page, remove))
    assert (report.differences, report.unchecked) == ([], [])
    assert report.changed


def test_the_audit_page_runs(server, tmp_path):
    output = run_page("docs/audit.md", server.platform.url, tmp_path)
    assert output == "Replayed 4 runs on 16 boards: no differences.\n"
