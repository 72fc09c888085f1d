"""What a service is made of. `create_app` and `run_worker` do the rest."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from prometheus_client.metrics_core import Metric

from stackproof_service.http.blueprint import Blueprint
from stackproof_service.messaging.queues import Handler, ServiceName
from stackproof_service.storage.database import Database


@dataclass(frozen=True, kw_only=True)
class Service:
    name: ServiceName
    blueprints: Sequence[Blueprint]
    handlers: Sequence[Handler[Any]]
    database: Database | None = None
    # Each runs about once a second in every worker. They are not tasks, which Redis could lose.
    periodic_jobs: Sequence[Callable[[], None]] = ()
    metrics: Callable[[], Iterable[Metric]] = tuple
