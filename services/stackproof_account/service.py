"""The account service, assembled."""

from collections.abc import Iterator

from prometheus_client.metrics_core import GaugeMetricFamily, Metric

from stackproof_account import outbox, tasks
from stackproof_account.models import db
from stackproof_account.routes import accounts, moderation, players, recovery, tokens
from stackproof_service.service import Service


def _metrics() -> Iterator[Metric]:
    yield GaugeMetricFamily(
        "stackproof_unconfirmed_player_changes",
        "Changes to players that another service has yet to confirm",
        value=outbox.size(),
    )


SERVICE = Service(
    name="account",
    blueprints=[accounts.routes, tokens.routes, recovery.routes, players.routes, moderation.routes],
    handlers=[tasks.confirm, tasks.send_ban_list],
    database=db,
    periodic_jobs=[outbox.resend_due],
    metrics=_metrics,
)
