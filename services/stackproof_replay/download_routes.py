"""Downloading one replay, or all of one's own."""

import json

from flask import Response, request

from stackproof_replay import archive, downloads, schemas
from stackproof_replay.archive import Record
from stackproof_replay.downloads import GAME_UNDECIDED, STILL_PENDING
from stackproof_replay.models import signed_in
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.paging import PageQuery, page_of
from stackproof_service.http.run_body import RunSchema
from stackproof_service.http.traffic import costly, queue_as_costly
from stackproof_service.identity.auth import current_player, current_token
from stackproof_service.problems import UNAUTHORIZED

replays = Blueprint("replays", "Runs as files, for the viewer and for `stackproof verify`.")
_record_schema = schemas.RunRecordSchema()


@replays.get("/runs/<run_id>/replay")
@refuses(STILL_PENDING, GAME_UNDECIDED, UNAUTHORIZED)
@replays.response(200, RunSchema)
def download_replay(run_id: str) -> Response:
    """The run without its ticket, as `stackproof verify` reads it."""
    record = archive.find(run_id)
    if not downloads.is_public(record):
        _require_access(record)
    response = Response(mimetype="application/json")
    if downloads.is_long(record) and request.accept_encodings["gzip"]:
        response.data, response.content_encoding = downloads.gzipped(run_id), "gzip"
    else:
        if downloads.is_long(record):
            queue_as_costly()
        response.data = downloads.as_json(record)
    response.vary.add("Accept-Encoding")
    name = f"{record['mode']}-{run_id}.json"
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


def _require_access(record: Record) -> None:
    caller = signed_in.identify() if "Authorization" in request.headers else None
    is_staff = caller and caller.roles and not caller.banned and current_token().scope == "all"
    downloads.require_access(record, caller.id if caller else None, caller if is_staff else None)


@replays.get("/exports/runs")
@costly
@signed_in(even_banned=True)
@replays.arguments(PageQuery, location="query", as_kwargs=True)
@replays.response(200, page_of(schemas.ExportedRunSchema))
def export_runs(limit: int, cursor: str | None) -> Response:
    """Every run of yours, with its log. A page of long logs ends before its `limit`."""
    runs = archive.export(current_player().id, limit, cursor)
    # Joined as bytes, since the long logs are JSON already.
    entries = b",".join(
        b'{"record":%b,"run":%b}'
        % (_record_schema.dumps(record).encode(), downloads.as_json(record))
        for record in runs.entries
    )
    body = b'{"entries":[%b],"next":%b}' % (entries, json.dumps(runs.next).encode())
    return Response(body, mimetype="application/json")
