"""The browser client's server: static files, and one shell page for every page path."""

import base64
import hashlib
import re
from pathlib import Path
from typing import Final

from flask import Flask, Response, jsonify, request, send_file
from werkzeug.exceptions import HTTPException, NotFound

from stackproof_web import assets
from stackproof_web.assets import STATIC

# static/routes.js has the same paths. Any other gets the shell too, but with status 404.
PAGES: Final = (
    "/",
    "/account",
    "/admin",
    "/admin/<section>",
    "/admin/<section>/<subject>",
    "/admin/<section>/<subject>/<part>",
    "/api",
    "/challenges",
    "/challenges/<challenge>",
    "/import",
    "/leaderboards",
    "/leaderboards/<mode>",
    "/live",
    "/live/<broadcast>",
    "/login",
    "/overlays/<tournament>/<kind>",
    "/play/<mode>",
    "/players/<name>",
    "/ratings",
    "/ratings/<mode>",
    "/recover",
    "/seasons",
    "/seasons/<season>",
    "/settings",
    "/setup",
    "/signup",
    "/tournaments",
    "/tournaments/<tournament>",
    "/tournaments/<tournament>/matches/<match>",
    "/watch/<run>",
    "/watch/<run>/<other>",
)


def _import_map_hash() -> str:
    """Browsers read an import map only inline, so the policy allows that one script by its hash."""
    shell = (STATIC / "index.html").read_text(encoding="utf-8")
    [script] = re.findall(r'<script type="importmap">(.*?)</script>', shell, re.DOTALL)
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


# Trusted Types with no policy make the browser refuse every API that parses text as markup.
CONTENT_SECURITY_POLICY: Final = (
    "default-src 'none'",
    f"script-src 'self' 'sha256-{_import_map_hash()}'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)

HEADERS: Final = {
    "Content-Security-Policy": "; ".join(CONTENT_SECURITY_POLICY),
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def create_app(openapi: Path | None = None) -> Flask:
    """Everything outside /api/v1, and the file `openapi` at /api/v1/openapi.json."""
    app = Flask(__name__, static_folder=STATIC)
    app.url_map.strict_slashes = False
    for page in PAGES:
        app.add_url_rule(page, view_func=_shell)
    app.add_url_rule(assets.RULE, view_func=assets.send_asset)

    @app.get("/healthz")
    @app.get("/readyz")
    def health() -> Response:
        return jsonify(status="ok")

    @app.get("/api/v1/openapi.json")
    def openapi_document() -> Response:
        if openapi is None or not openapi.is_file():
            raise NotFound("This server has no OpenAPI document.")
        response = send_file(openapi.resolve(), mimetype="application/json")
        response.access_control_allow_origin = "*"
        return response

    app.register_error_handler(HTTPException, _explain)
    app.after_request(_add_headers)
    return app


def _shell(**_params: str) -> Response:
    response = Response(assets.shell(), mimetype="text/html")
    response.add_etag()
    response.make_conditional(request)
    if request.path.startswith("/play/"):
        # It tells the page that is being replaced that this is a reload: see falling/unloading.js.
        response.set_cookie("stackproof_game_page", "1", max_age=10, samesite="Strict")
    return response


def _explain(error: HTTPException) -> Response:
    """A lost visitor gets the site's own page; a program gets a problem document."""
    if error.code == 404 and not request.path.startswith(("/api/", "/static/")):
        return Response(assets.shell(), 404, mimetype="text/html")
    code = error.name.lower().replace(" ", "_")
    response = jsonify(title=error.name, status=error.code, code=code, detail=error.description)
    response.status_code = error.code or 500
    response.headers.update(error.get_headers())
    response.content_type = "application/problem+json"
    return response


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    # "no-cache" keeps the file and asks first; the answer is an empty 304.
    response.headers.setdefault("Cache-Control", "no-cache")
    return response
