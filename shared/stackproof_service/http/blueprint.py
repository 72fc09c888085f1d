"""A flask-smorest blueprint that is typed, reads bodies our way and documents its refusals."""

from collections.abc import Callable
from copy import deepcopy
from functools import wraps
from itertools import groupby
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

import flask
import flask_smorest

from stackproof_service import problems
from stackproof_service.http.bodies import BodyParser
from stackproof_service.http.long_poll import Suspend
from stackproof_service.http.schemas import ProblemSchema
from stackproof_service.problems import Refusal

View = TypeVar("View", bound=Callable[..., Any])

if TYPE_CHECKING:

    class Route(Protocol):
        def __call__(self, rule: str, **options: Any) -> Callable[[View], View]: ...

    class Base(flask.Blueprint):
        # Flask's own types refuse a view that leaves it to a schema to make the response.
        get: Route
        post: Route
        put: Route
        patch: Route
        delete: Route
        _prepare_doc_cbks: list[Callable[..., dict[str, Any]]]

        def __init__(self, name: str, import_name: str, **options: Any) -> None: ...
        def arguments(self, schema: object, **options: Any) -> Callable[[View], View]: ...
        @staticmethod
        def doc(**operation: Any) -> Callable[[View], View]: ...
        def response(
            self, status: int, schema: object = None, **options: Any
        ) -> Callable[[View], View]: ...
        def alt_response(self, status: int, **options: Any) -> Callable[[View], View]: ...

else:
    Base = flask_smorest.Blueprint

BODY_REFUSALS = (
    problems.MALFORMED,
    problems.TIMED_OUT,
    problems.TOO_LARGE,
    problems.UNSUPPORTED_ENCODING,
    problems.INVALID,
)
RETRY_AFTER = {"description": "Seconds to wait", "schema": {"type": "integer"}}


class Blueprint(Base):
    """A group of routes. Its name is their tag in the OpenAPI document."""

    ARGUMENTS_PARSER = BodyParser()

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, description=description)
        self._prepare_doc_cbks.append(_document_refusals)

    def response(
        self, status: int, schema: object = None, **options: Any
    ) -> Callable[[View], View]:
        """flask-smorest's, which also makes the response of a request that had to wait."""
        responding = super().response(status, schema, **options)
        respond = responding(cast(Any, lambda answer: answer))

        def decorate(view: View) -> View:
            @wraps(view)
            def suspendable(*args: Any, **kwargs: Any) -> Any:
                try:
                    return view(*args, **kwargs)
                except Suspend as suspended:
                    raise suspended.responding_with(respond) from None

            return responding(cast(View, suspendable))

        return decorate


def annotate(view: View, **entries: list[Any]) -> View:
    """Add to what flask-smorest knows of a view; wrappers around it inherit the entries."""
    known = view.__dict__["_apidoc"] = deepcopy(view.__dict__.get("_apidoc", {}))
    for key, values in entries.items():
        known[key] = known.get(key, []) + values
    return view


def refuses(*refusals: Refusal) -> Callable[[View], View]:
    """Document a route's own errors. Those of tokens, limits, bodies and paths are implied."""
    return lambda view: annotate(view, refusals=list(refusals))


def _document_refusals(operation: dict[str, Any], known: dict[str, Any], **_: Any) -> Any:
    refusals = {problems.UNAVAILABLE, *known.get("refusals", ())}
    if "parameters" in operation:
        refusals.add(problems.INVALID)
    if "requestBody" in operation or "requestBody" in known.get("manual_doc", {}):
        refusals.update(BODY_REFUSALS)
    responses = operation.setdefault("responses", {})
    ordered = sorted(refusals, key=lambda refusal: (refusal.status, refusal.code))
    for status, group in groupby(ordered, key=lambda refusal: refusal.status):
        responses[status] = describe_refusals(list(group))
    operation["security"] = known.get("security", [])
    return operation


def describe_refusals(refusals: list[Refusal]) -> dict[str, Any]:
    """The OpenAPI response for refusals that share a status."""
    examples = {
        refusal.code: {"summary": refusal.title, "value": refusal(refusal.title).as_dict()}
        for refusal in refusals
    }
    response: dict[str, Any] = {
        "description": "; ".join(f"`{refusal.code}`: {refusal.title}" for refusal in refusals),
        "content": {problems.CONTENT_TYPE: {"schema": ProblemSchema, "examples": examples}},
    }
    if refusals[0].status in (429, 503):
        response["headers"] = {"Retry-After": RETRY_AFTER}
    return response
