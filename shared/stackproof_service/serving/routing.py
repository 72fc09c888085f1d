"""What the server must know of a request before an app sees it."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from flask import Flask
from werkzeug.exceptions import HTTPException

from stackproof_service.http.traffic import Traffic, traffic_of
from stackproof_service.identity.tokens import Token
from stackproof_service.problems import RATE_LIMITED
from stackproof_service.serving.calls import Environ

# An answer depends on nothing else in a GET, unless its route has a rate limit.
SHARING_KEY = (
    "PATH_INFO",
    "QUERY_STRING",
    "wsgi.url_scheme",
    "HTTP_ACCEPT",
    "HTTP_ACCEPT_ENCODING",
    "HTTP_AUTHORIZATION",
    "HTTP_HOST",
    "HTTP_IF_MATCH",
    "HTTP_IF_MODIFIED_SINCE",
    "HTTP_IF_NONE_MATCH",
    "HTTP_IF_RANGE",
    "HTTP_ORIGIN",
    "HTTP_RANGE",
)


@dataclass(frozen=True)
class Route:
    kind: Traffic = Traffic.ORDINARY
    takes_token: bool = False
    is_shared: bool = False


@lru_cache(4096)
def route_of(app: Flask, method: str, path: str) -> Route:
    try:
        endpoint, _ = app.url_map.bind("").match(path, method)
    except HTTPException:
        return Route()
    view = app.view_functions[endpoint]
    known = getattr(view, "_apidoc", {})
    kind = traffic_of(view) if method != "OPTIONS" else Traffic.ORDINARY
    return Route(
        kind,
        takes_token="security" in known or kind is Traffic.RESERVED,
        is_shared=method == "GET" and RATE_LIMITED not in known.get("refusals", ()),
    )


def has_reserved_routes(app: Flask) -> bool:
    return any(traffic_of(view) is Traffic.RESERVED for view in app.view_functions.values())


def player_of(environ: Environ) -> str | None:
    """Whose token the request has, by its signature alone. The app checks the rest."""
    token = Token.in_header(environ.get("HTTP_AUTHORIZATION", ""))
    return token.player_id if token else None


def sharing_key(environ: Environ) -> Hashable:
    return tuple(map(environ.get, SHARING_KEY))
