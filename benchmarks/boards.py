"""Reading and writing a board of 1,000,000 players, against one of 10,000.

`python -m benchmarks.boards [--topology production]`. Scoring's own functions are timed, since
HTTP would add the same cost to both and flatter the ratio. Rows are loaded in bulk; ranks are then
checked against a plain count.
"""

import os
import random
import subprocess
import time
from contextlib import contextmanager
from dataclasses import asdict
from statistics import median
from types import SimpleNamespace

import click
import sqlalchemy as sa

from benchmarks.harness import report, scratch_folder, topology_option
from stackproof_scoring import ranking
from stackproof_scoring.boards import reading
from stackproof_scoring.boards.board import Board, positions
from stackproof_scoring.boards.models import Best, Bucket
from stackproof_scoring.models import Result, db
from stackproof_scoring.service import SERVICE
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.settings import settings
from tests.support.messages import NOON, simulation
from tests.support.production import ProductionPlatform

GAME = [b"abc"] * 100
BOARD = Board("sprint", 1, timing="any")
BUCKET = 370  # Their mean size when entries arrive at random, and they split at 512.
SAMPLES = 300


@contextmanager
def empty_database(topology):
    with scratch_folder() as folder:
        url, production = f"sqlite:///{folder}/scoring.db", None
        try:
            if topology == "production":
                production = ProductionPlatform(folder)
                production.prepare_volumes()
                production.kill("postgres")  # Which starts it, and nothing else.
                url = production.database_url("scoring")
            os.environ["STACKPROOF_SCORING_DATABASE_URL"] = url
            settings.cache_clear()
            SERVICE.database.migrate()
            yield
        finally:
            db.close()
            if production:
                production.close()


def fill(players, dice):
    """Give each player one offline run, on four boards. Returns the positions in order."""
    tables, boards, everyone = db.metadata.tables, set(), []
    for first in range(0, players, 100_000):
        rows = {"players": [], "player_names": [], "results": [], "bests": []}
        for number in range(first, min(first + 100_000, players)):
            player = PlayerState(id=f"p{number:07}", username=f"p{number:07}", division="human")
            key = int(dice.lognormvariate(11.4, 0.5))
            result = _result(number, player, key)
            rows["players"].append(
                {"id": player.id, "username": player.id, "state": asdict(player)}
            )
            rows["player_names"].append({"name": player.id, "player_id": player.id})
            rows["results"].append(result)
            for board, position in positions(SimpleNamespace(**result), player):
                entry = {"board": board, "position": position, "run_id": result["run_id"]}
                rows["bests"].append({"player_id": player.id, **entry})
                boards.add(board)
            everyone.append(position)
        with db.write() as session:
            if db.is_sqlite:
                session.execute(sa.text("PRAGMA cache_size = -500000"))
            for name, some in rows.items():
                session.connection().execute(sa.insert(tables[name]), some)
    everyone.sort()
    buckets = [
        {"board": board, "start": everyone[i] if i else b"", "size": min(BUCKET, players - i)}
        for board in boards
        for i in range(0, players, BUCKET)
    ]
    with db.write() as session:
        session.execute(sa.insert(Bucket), buckets)
        if not db.is_sqlite:
            session.execute(sa.text("ANALYZE"))  # As autovacuum would have.
    db.close()  # What is timed runs with the usual cache.
    return everyone


def _result(number, player, key):
    return {
        **dict.fromkeys(Result.__table__.columns.keys()),
        "run_id": f"{number:024x}",
        "revision": 1,
        "player_id": player.id,
        "mode": "sprint",
        "rules": 1,
        "received_at": NOON + number,
        "ticketed": False,
        "status": "verified",
        "outcome": {"result": {"time_ms": key}, "timing": "offline"},
        "key": key,
        "personal_best": True,
    }


def measure(players):
    """The median milliseconds of each operation."""
    dice = random.Random(players)
    order = fill(players, dice)
    improvers = iter(dice.sample(range(players), SAMPLES))

    def record_a_best():
        player = f"p{next(improvers):07}"
        with db.read() as session:
            best = session.scalar(sa.select(Result.key).filter_by(player_id=player))
        run = simulation(player, best - dice.randint(1, 2000), live=False, seed=player, placed=GAME)
        began = time.perf_counter()
        with db.write() as session:
            (verdict,) = ranking.rank(session, [run]).reply.verdicts
        assert verdict.personal_best
        return time.perf_counter() - began

    def read(cursor=None, around=None):
        began = time.perf_counter()
        assert reading.read_board(BOARD, reading.Window(50, cursor, around=around)).total == players
        return time.perf_counter() - began

    operations = {
        "First page": read,
        "Deep page": lambda: read(cursor=order[-dice.randint(51, players // 10)].hex()),
        "Around me": lambda: read(around=f"p{dice.randrange(players):07}"),
        "Recording a best": record_a_best,
    }
    times = {}
    for name, operation in operations.items():
        _read_into_cache()
        times[name] = [operation() for _ in range(SAMPLES)]
    _check_a_rank(f"p{dice.randrange(players):07}")
    return {name: 1000 * median(seconds) for name, seconds in times.items()}


def _read_into_cache():
    """The small database is in memory from the start. Otherwise the large one times the disk."""
    if db.is_sqlite:
        # In another process: closing the file in this one would drop SQLite's locks on it.
        subprocess.run(["cat", db.url.database], stdout=subprocess.DEVNULL, check=True)


def _check_a_rank(player):
    (entry,) = reading.read_board(BOARD, reading.Window(1, around=player)).entries
    up_to = Best.board == BOARD.name, Best.position <= entry["position"]
    with db.read() as session:
        assert entry["rank"] == session.scalar(sa.select(sa.func.count()).where(*up_to))


@click.command()
@topology_option
@click.option("--players", default=1_000_000)
def main(topology, players):
    times = []
    for size in (10_000, players):
        with empty_database(topology):
            print(f"{db.url.get_backend_name()}, {size:,} players, load {os.getloadavg()[0]:.1f}")
            times.append(measure(size))
    few, many = times
    for name in few:
        report(f"{name}, {few[name]:.2f} to {many[name]:.2f} ms", many[name] / few[name], at_most=3)


if __name__ == "__main__":
    main()
