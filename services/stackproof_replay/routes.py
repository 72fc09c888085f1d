"""Sending runs, and reading them back."""

from typing import Any

from flask import url_for

from stackproof.catalog import MODES
from stackproof.imports import read_import
from stackproof.runs import MAX_BYTES, Run
from stackproof_replay import archive, health, intake, schemas
from stackproof_replay.archive import Record
from stackproof_replay.models import signed_in
from stackproof_service.http import long_poll
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.bodies import read_body, received_at
from stackproof_service.http.paging import Page, page_of
from stackproof_service.http.rate_limits import by_player, rate_limit
from stackproof_service.http.run_body import takes_run
from stackproof_service.http.schemas import WaitQuery
from stackproof_service.http.traffic import costly, reserved
from stackproof_service.identity.auth import current_player
from stackproof_service.identity.tickets import BAD_TICKET
from stackproof_service.problems import INVALID

IMPORT_BODY = {
    "required": True,
    "description": "The bytes of a `.ttr` file, or of a Jstris replay as JSON or packed text.",
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}

runs = Blueprint("runs", "Send a run, and get its verdict.")
monitoring = Blueprint("health", "Whether runs are being verified.")


@runs.post("/runs")
@reserved
@signed_in(play=True)
@rate_limit("240/minute", by_player)
@refuses(BAD_TICKET, intake.TICKET_USED)
@takes_run
@runs.arguments(WaitQuery(), location="query", as_kwargs=True)
@runs.response(202, schemas.RunRecordSchema, description="It is on disk, and will get a verdict")
@runs.alt_response(200, schema=schemas.RunRecordSchema, description="You have sent it before")
def submit_run(run: Run, wait: float) -> tuple[Record, int, dict[str, str]]:
    """Send a run to be verified. Sending it again is safe, and makes no second run."""
    if MODES[run.mode].imported:
        raise INVALID(f"mode: {run.mode} takes the game's own replay file, at POST /imports")
    return _accept(run, wait)


@runs.post("/imports")
@costly
@signed_in(play=True)
@rate_limit("240/minute", by_player)
@runs.doc(requestBody=IMPORT_BODY)
@runs.arguments(WaitQuery(), location="query", as_kwargs=True)
@runs.response(202, schemas.RunRecordSchema, description="It is on disk, and will get a verdict")
@runs.alt_response(200, schema=schemas.RunRecordSchema, description="You have sent it before")
def import_replay(wait: float) -> tuple[Record, int, dict[str, str]]:
    """Send a TETR.IO 40 LINES or Jstris 40-line Sprint replay, to be verified as a run."""
    return _accept(read_import(read_body(MAX_BYTES)), wait)


def _accept(run: Run, wait: float) -> tuple[Record, int, dict[str, str]]:
    record, is_new = intake.accept(run, current_player(), received_at())
    run_id = record["id"]
    status, headers = 202 if is_new else 200, {"Location": url_for(".show_run", run_id=run_id)}
    if not wait or record["status"] != "pending":
        return record, status, headers
    return long_poll.wait_for(
        run_id,
        lambda: (archive.find(run_id), status, headers),
        lambda answer: answer[0]["status"] != "pending",
        wait,
        has_looked=True,
    )


@runs.get("/runs/<run_id>")
@reserved
@runs.arguments(WaitQuery, location="query", as_kwargs=True)
@runs.response(200, schemas.RunRecordSchema)
def show_run(run_id: str, wait: float) -> Record:
    """A run's record. `wait` holds on until it has a verdict."""
    return archive.await_verdict(run_id, wait)


@runs.get("/players/<username>/runs")
@runs.arguments(schemas.HistoryQuery, location="query", as_kwargs=True)
@runs.response(200, page_of(schemas.RunRecordSchema))
def list_runs(username: str, **query: Any) -> Page[Record]:
    """A player's runs, newest first."""
    return archive.history(username, **query)


@monitoring.get("/health")
@monitoring.response(200, schemas.HealthSchema)
def show_health() -> dict[str, Any]:
    """`degraded` means that runs are stored but their verdicts have to wait."""
    return health.summary()


@monitoring.get("/admin/health")
@signed_in(role="admin")
@monitoring.response(200, schemas.HealthDetailsSchema)
def show_health_details() -> dict[str, Any]:
    """The backlog, the moderators' queue, and how long verdicts have been taking."""
    return health.details()
