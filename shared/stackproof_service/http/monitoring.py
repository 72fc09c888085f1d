"""What an operator's tools ask of each app: liveness, readiness and Prometheus metrics."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import prometheus_client
import sqlalchemy as sa
from flask import Flask, Response, request
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

from stackproof_service.messaging import broker
from stackproof_service.service import Service
from stackproof_service.storage.outages import OUTAGES

BEGAN = "stackproof.began"  # A key of the WSGI environment: the request's `time.monotonic()`.
METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
REQUESTS = prometheus_client.Counter(
    "stackproof_requests", "HTTP requests answered", ["service", "method", "route", "status"]
)
DURATIONS = prometheus_client.Histogram(
    "stackproof_request_seconds",
    "Time taken to answer, any ?wait= included",
    ["service"],
    buckets=(0.005, 0.02, 0.1, 0.5, 2, 10, 30),
)


class _ServiceMetrics(Collector):
    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        yield from prometheus_client.REGISTRY.collect()
        with suppress(*OUTAGES):  # The request counts matter most when the database is down.
            yield from self._service.metrics()


def monitor(app: Flask, service: Service) -> None:
    @app.get("/healthz")
    def live() -> dict[str, Any]:
        return {"service": service.name, "status": "live"}

    @app.get("/readyz")
    def ready() -> dict[str, Any]:
        """Ready without Redis too: runs are still stored, and boards still read."""
        if service.database:
            with service.database.read() as session:
                session.execute(sa.text("SELECT version_num FROM alembic_version"))
        return {"service": service.name, "status": "ready", "redis": broker.is_reachable()}

    @app.get("/metrics")
    def metrics() -> Response:
        text = prometheus_client.generate_latest(_ServiceMetrics(service))
        return Response(text, content_type=prometheus_client.CONTENT_TYPE_LATEST)

    @app.after_request
    def count(response: Response) -> Response:
        # Labels come from small fixed sets, so that no caller can grow the metrics.
        route = request.url_rule.rule if request.url_rule else "unknown"
        method = request.method if request.method in METHODS else "other"
        REQUESTS.labels(service.name, method, route, response.status_code).inc()
        if began := request.environ.get(BEGAN):
            DURATIONS.labels(service.name).observe(time.monotonic() - began)
        return response
