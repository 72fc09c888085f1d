"""How the verification of runs is going: the backlog, the verdicts and how long they take."""

from collections import Counter
from collections.abc import Iterator, Sequence

import sqlalchemy as sa
from prometheus_client import core
from sqlalchemy.orm import Session

from stackproof_replay.models import Pending, Tally, db
from stackproof_service.clock import now_ms
from stackproof_service.messaging.worker import workers_alive

KINDS = ("verified", "rejected", "held", "removed")
LATENCY_BOUNDS_MS = (25, 50, 100, 250, 1_000, 5_000, 30_000, 300_000)

_INCREASE = sa.text(
    "INSERT INTO tallies (name, value) VALUES (:name, :value)"
    " ON CONFLICT (name) DO UPDATE SET value = tallies.value + excluded.value"
)


def count_verdicts(session: Session, statuses: Sequence[str], waits_ms: Sequence[int]) -> None:
    counts = Counter(statuses)
    counts.update(waits=len(waits_ms), waited_ms=sum(waits_ms))
    counts.update(
        f"within_{bound}" for bound in LATENCY_BOUNDS_MS for wait in waits_ms if wait <= bound
    )
    rows = [{"name": name, "value": value} for name, value in counts.items()]
    session.connection().execute(_INCREASE, rows)


def backlog_now() -> tuple[int, float]:
    """How many runs await a verdict, and for how many seconds the oldest has."""
    with db.read() as session:
        size, oldest = session.execute(sa.select(sa.func.count(), sa.func.min(Pending.since))).one()
    return size, 0 if oldest is None else max(0, now_ms() - oldest) / 1000


def collect() -> Iterator[core.Metric]:
    workers = core.GaugeMetricFamily(
        "stackproof_worker_alive", "Whether a service has a live worker", labels=["service"]
    )
    for service, alive in workers_alive().items():
        workers.add_metric([service], alive)
    yield workers

    size, age = backlog_now()
    yield core.GaugeMetricFamily("stackproof_backlog_runs", "Runs awaiting a verdict", size)
    yield core.GaugeMetricFamily("stackproof_backlog_age_seconds", "The oldest one's wait", age)

    with db.read() as session:
        counts = Counter({tally.name: tally.value for tally in session.scalars(sa.select(Tally))})
    verdicts = core.CounterMetricFamily("stackproof_verdicts", "Verdicts stored", labels=["status"])
    for kind in KINDS:
        verdicts.add_metric([kind], counts[kind])
    yield verdicts

    buckets = [(str(bound / 1000), counts[f"within_{bound}"]) for bound in LATENCY_BOUNDS_MS]
    yield core.HistogramMetricFamily(
        "stackproof_verdict_seconds",
        "From receipt of a run to its first verdict",
        buckets=[*buckets, ("+Inf", counts["waits"])],
        sum_value=counts["waited_ms"] / 1000,
    )
