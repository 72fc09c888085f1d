"""Sending runs, and reading them back."""

from typing import Any

from flask import Response, jsonify, request, url_for

from stackproof.runs import Run
from stackproof_replay import archive, intake, metrics, schemas
from stackproof_replay.archive import Record
from stackproof_replay.models import db, signed_in
from stackproof_service.http import long_poll
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.bodies import received_at
from stackproof_service.http.paging import Page, PageQuery, page_of
from stackproof_service.http.rate_limits import by_player, rate_limit
from stackproof_service.http.run_body import RunSchema, takes_run
from stackproof_service.http.schemas import WaitQuery
from stackproof_service.http.traffic import queue_as_costly, reserved
from stackproof_service.identity.auth import current_player, current_token
from stackproof_service.identity.tickets import BAD_TICKET
from stackproof_service.messaging import broker
from stackproof_service.messaging.worker import workers_alive
from stackproof_service.problems import UNAUTHORIZED, Refusal

STILL_PENDING = Refusal(403, "still_pending", "Until it is judged, a log is its owner's alone")

runs = Blueprint("runs", "Send a run, get its verdict, download its replay.")
health = Blueprint("health", "Whether runs are being verified.")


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


@runs.get("/runs/<run_id>/replay")
@refuses(STILL_PENDING, UNAUTHORIZED)
@runs.response(200, RunSchema)
def download_replay(run_id: str) -> Response:
    """The run without its ticket, as `stackproof verify` reads it."""
    with db.read() as session:
        run = archive.stored(session, run_id)
    if run.status == "pending" and not _may_see_early(run.player_id):
        raise STILL_PENDING(f"run {run.id} is pending; its replay is public once it is judged")
    if len(run.inputs) > archive.LARGE_LOG:
        queue_as_costly()
    response = jsonify(archive.as_file(run))
    response.headers["Content-Disposition"] = f'attachment; filename="{run.mode}-{run.id}.json"'
    return response


def _may_see_early(owner_id: str) -> bool:
    if "Authorization" not in request.headers:
        return False
    caller = signed_in.identify()
    acts_as_admin = caller.has_role("admin") and not caller.banned
    return caller.id == owner_id or (acts_as_admin and current_token().scope == "all")


@runs.get("/players/<username>/runs")
@runs.arguments(schemas.HistoryQuery, location="query", as_kwargs=True)
@runs.response(200, page_of(schemas.RunRecordSchema))
def list_runs(username: str, **query: Any) -> Page[Record]:
    """A player's runs, newest first."""
    return archive.history(username, **query)


@runs.get("/exports/runs")
@signed_in(even_banned=True)
@runs.arguments(PageQuery, location="query", as_kwargs=True)
@runs.response(200, page_of(schemas.ExportedRunSchema))
def export_runs(limit: int, cursor: str | None) -> Page[dict[str, Any]]:
    """Every run of yours, with its log. A page of long logs ends before its `limit`."""
    runs = archive.export(current_player().id, limit, cursor)
    if sum(len(run.inputs) for _, run in runs.entries) > archive.LARGE_LOG:
        queue_as_costly()
    entries = [{"record": record, "run": archive.as_file(run)} for record, run in runs.entries]
    return Page(entries, runs.next)


@health.get("/health")
@health.response(200, schemas.HealthSchema)
def show_health() -> dict[str, Any]:
    """`degraded` means that runs are stored but their verdicts have to wait."""
    workers = workers_alive()
    return {
        "status": "ok" if all(workers.values()) else "degraded",
        "redis": broker.is_reachable(),
        "workers": workers,
        "backlog": metrics.backlog_now()[0],
    }
