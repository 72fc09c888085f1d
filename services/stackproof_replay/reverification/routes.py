"""Starting a re-verification, and reading what it found."""

from typing import Any

from stackproof_replay.models import signed_in
from stackproof_replay.reverification import comparing, schemas
from stackproof_service.http.blueprint import Blueprint
from stackproof_service.http.paging import Page, PageQuery, page_of
from stackproof_service.http.schemas import WaitQuery
from stackproof_service.identity.auth import current_player

reverification = Blueprint("reverification", "Judge stored runs again, and see what changes.")


@reverification.post("/admin/reverifications")
@signed_in(role="admin")
@reverification.arguments(schemas.RunChoiceSchema)
@reverification.arguments(WaitQuery, location="query", as_kwargs=True)
@reverification.response(202, schemas.ReverificationSchema)
def start_reverification(choice: dict[str, Any], wait: float) -> dict[str, Any]:
    """Send runs through the workers again, behind new runs. Decisions of moderators stand."""
    return comparing.await_end(comparing.start(current_player(), choice), wait)


@reverification.get("/admin/reverifications/<reverification_id>")
@signed_in(role="admin")
@reverification.arguments(WaitQuery, location="query", as_kwargs=True)
@reverification.response(200, schemas.ReverificationSchema)
def show_reverification(reverification_id: str, wait: float) -> dict[str, Any]:
    """How far a re-verification has come."""
    return comparing.await_end(reverification_id, wait)


@reverification.get("/admin/reverifications/<reverification_id>/differences")
@signed_in(role="admin")
@reverification.arguments(PageQuery, location="query", as_kwargs=True)
@reverification.response(200, page_of(schemas.DifferenceSchema))
def list_differences(reverification_id: str, limit: int, cursor: str | None) -> Page[Any]:
    """The runs whose verdict changed, with both verdicts."""
    return comparing.differences(reverification_id, limit, cursor)
