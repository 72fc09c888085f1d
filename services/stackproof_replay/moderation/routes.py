"""Reporting runs, and deciding about them."""

from collections.abc import Callable
from typing import Any

from marshmallow import Schema

from stackproof_replay import archive
from stackproof_replay.archive import Record
from stackproof_replay.models import signed_in
from stackproof_replay.moderation import cases, decisions, log, queue, refusals, reports, schemas
from stackproof_replay.moderation.decisions import Action
from stackproof_replay.schemas import RunRecordSchema
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.paging import Page, PageQuery, page_of
from stackproof_service.http.rate_limits import by_player, rate_limit
from stackproof_service.http.schemas import ReasonSchema
from stackproof_service.identity.auth import current_player
from stackproof_service.problems import NOT_FOUND

moderation = Blueprint("moderation", "Held and reported runs, and what moderators decide.")


@moderation.post("/runs/<run_id>/reports")
@signed_in()
@rate_limit("30/hour", by_player)
@refuses(refusals.WRONG_STATUS, refusals.OWN_RUN, refusals.ALREADY_REPORTED)
@moderation.arguments(ReasonSchema, as_kwargs=True)
@moderation.response(201, schemas.ReportSchema)
def report_run(run_id: str, reason: str) -> dict[str, Any]:
    """Ask the moderators to look at a run. It stays on its boards meanwhile."""
    return reports.add(run_id, current_player(), reason)


@moderation.get("/exports/reports")
@signed_in(even_banned=True)
@moderation.arguments(PageQuery, location="query", as_kwargs=True)
@moderation.response(200, page_of(schemas.ExportedReportSchema))
def export_reports(limit: int, cursor: str | None) -> Page[dict[str, Any]]:
    """Every report that you have made, oldest first."""
    return reports.made_by(current_player().id, limit, cursor)


@moderation.get("/admin/runs/queue")
@signed_in(role="moderator")
@moderation.arguments(PageQuery, location="query", as_kwargs=True)
@moderation.response(200, page_of(schemas.QueueEntrySchema))
def list_queue(limit: int, cursor: str | None) -> Page[dict[str, Any]]:
    """Held, reported and flagged runs: tournaments' first, and then the oldest."""
    return queue.most_urgent_first(limit, cursor)


@moderation.get("/admin/runs/<run_id>")
@signed_in(role="moderator")
@moderation.response(200, schemas.CaseSchema)
def inspect_run(run_id: str) -> dict[str, Any]:
    """A run with its reports, the decisions on it, its player's history and fair-play evidence."""
    return cases.case_of(run_id)


@moderation.get("/admin/logs/runs")
@signed_in(role="moderator")
@refuses(NOT_FOUND)
@moderation.arguments(schemas.RunLogQuery, location="query", as_kwargs=True)
@moderation.response(200, page_of(schemas.RunLogEntrySchema))
def list_run_log(limit: int, cursor: str | None, player: str | None) -> Page[dict[str, Any]]:
    """Every decision about runs, newest first."""
    return log.newest_first(limit, cursor, player)


def _decision(action: Action, body: type[Schema], summary: str) -> Callable[..., Record]:
    @moderation.post(f"/admin/runs/<run_id>/{action}", endpoint=f"{action}_run")
    @moderation.doc(summary=summary)
    @signed_in(role="moderator")
    @refuses(
        refusals.NOTHING_TO_UNDO if action == "undo" else refusals.WRONG_STATUS, refusals.STALE
    )
    @moderation.arguments(body, as_kwargs=True, required=body is schemas.RemovalSchema)
    @moderation.arguments(schemas.DecisionQuery, location="query", as_kwargs=True)
    @moderation.response(200, RunRecordSchema)
    def decide(run_id: str, reason: str | None, revision: int | None, wait: float) -> Record:
        decisions.decide(run_id, action, current_player(), reason, revision)
        return archive.await_verdict(run_id, wait)

    return decide


approve_run = _decision(
    "approve", schemas.DecisionSchema, "Put a run on its boards, and close its reports."
)
remove_run = _decision(
    "remove",
    schemas.RemovalSchema,
    "Take a run off its boards. Its record shows the reason to anyone.",
)
restore_run = _decision(
    "restore", schemas.DecisionSchema, "Undo a removal. A run that was held is held again."
)
undo_run = _decision(
    "undo", schemas.DecisionSchema, "Take back the last decision on a run, and reopen its reports."
)
