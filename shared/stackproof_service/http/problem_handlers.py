"""Turns every exception of a request into a problem+json answer."""

import json

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, TooManyRequests

from stackproof.runs import RunError
from stackproof_service import problems
from stackproof_service.http.rate_limits import seconds_until_allowed
from stackproof_service.logs import log
from stackproof_service.problems import Problem, quoted
from stackproof_service.storage import outages

RUN_REFUSALS = {
    refusal.code: refusal for refusal in (problems.MALFORMED, problems.TOO_LARGE, problems.INVALID)
}


def answer_with_problems(app: Flask) -> None:
    for kind in (Exception, HTTPException):
        app.register_error_handler(kind, _answer)


def _answer(error: Exception) -> Response:
    problem = _as_problem(error)
    status = problem.refusal.status
    response = Response(json.dumps(problem.as_dict()), status, mimetype=problems.CONTENT_TYPE)
    if problem.retry_after is not None or status in (429, 503):
        response.headers["Retry-After"] = str(problem.retry_after or 1)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(error.valid_methods or ())
    return response


def _as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case RunError():
            return RUN_REFUSALS[error.code](error.detail)
        case NotFound():
            return problems.NOT_FOUND(f"there is no route {quoted(request.path)}")
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            return problems.METHOD_NOT_ALLOWED(f"{quoted(request.path)} takes {allowed}")
        case TooManyRequests():
            wait = seconds_until_allowed()
            detail = f"the limit here is {error.description}; try again in {wait} s"
            return problems.RATE_LIMITED(detail, retry_after=wait)
        case HTTPException(code=int(code)) if code < 500:
            return problems.MALFORMED(f"the request cannot be read: {error.name.lower()}")
        case _ if isinstance(error, outages.OUTAGES):
            outages.report(current_app.name, error, route=request.endpoint)
            return problems.UNAVAILABLE("the database is unreachable or full; send it again soon")
    log.error("request failed", route=request.endpoint, exc_info=error)
    return problems.INTERNAL("the server failed, and the cause is in its log")
