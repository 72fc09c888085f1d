"""Builds a service's Flask app."""

from typing import Any

from flask import Flask, Response, g, request
from flask_cors import CORS
from flask_smorest import Api

from stackproof_service.http.blueprint import describe_refusals
from stackproof_service.http.fields import UNSTORABLE
from stackproof_service.http.long_poll import resume_suspended
from stackproof_service.http.monitoring import monitor
from stackproof_service.http.problem_handlers import answer_with_problems
from stackproof_service.http.rate_limits import enforce_limits
from stackproof_service.http.schemas import ProblemSchema
from stackproof_service.http.text_direction import JsonProvider
from stackproof_service.http.traffic import compress_for_audience
from stackproof_service.logs import operations, start_logging
from stackproof_service.problems import NOT_FOUND
from stackproof_service.service import Service
from stackproof_service.settings import settings

PREFIX = "/api/v1"


def create_app(service: Service) -> Flask:
    settings().check()
    start_logging()
    app = Flask(service.name, static_folder=None)
    app.json = JsonProvider(app)
    app.url_map.merge_slashes = False  # Its redirects would be the only answers that are not JSON.
    app.before_request(resume_suspended)
    monitor(app, service)
    _register_routes(app, service)
    answer_with_problems(app)
    enforce_limits(app)
    CORS(app, send_wildcard=True, expose_headers=["Retry-After", "Location"], max_age=86400)
    app.before_request(_refuse_unstorable_path)
    app.after_request(_forbid_sniffing)
    app.after_request(_log_staff_action)
    app.after_request(compress_for_audience)
    return app


def openapi_document(service: Service) -> dict[str, Any]:
    """The service's part of the OpenAPI document. It needs no settings."""
    app = Flask(service.name, static_folder=None)
    api = _register_routes(app, service)
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    document: dict[str, Any] = api.spec.to_dict()
    not_found = describe_refusals([NOT_FOUND])
    api.ma_plugin.resolver.resolve_response(not_found)
    for path, methods in document["paths"].items():
        for method in methods.keys() - {"parameters"} if "{" in path else ():
            methods[method]["responses"].setdefault("404", not_found)
    return document


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None
    ERROR_SCHEMA = ProblemSchema


def _register_routes(app: Flask, service: Service) -> Api:
    app.config.update(API_TITLE=service.name, API_VERSION="1", OPENAPI_VERSION="3.1.0")
    api = _Api(app)
    for blueprint in service.blueprints:
        api.register_blueprint(blueprint, url_prefix=PREFIX)
    return api


def _refuse_unstorable_path() -> None:
    if UNSTORABLE.search(request.path):
        raise NOT_FOUND("no name or id holds a NUL character")


def _log_staff_action(response: Response) -> Response:
    is_change = request.method != "GET" and response.status_code < 400 and "player" in g
    if is_change and request.path.startswith(f"{PREFIX}/admin/"):
        action = str(request.endpoint).rpartition(".")[2]
        by = {"by": g.player.username, "by_id": g.player.id}
        operations.info(
            "staff action", action=action, method=request.method, path=request.path, **by
        )
    return response


def _forbid_sniffing(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
