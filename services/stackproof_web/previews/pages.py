"""Adds previews to the web app's pages, without ever keeping a page waiting for long."""

import threading
import time
from contextlib import suppress
from functools import lru_cache
from typing import Final

from flask import Flask, Response, request
from markupsafe import Markup
from werkzeug.exceptions import NotFound

from stackproof_service.http.traffic import costly
from stackproof_web import assets
from stackproof_web.previews import picture
from stackproof_web.previews.subjects import BOARD_FILTERS, SUBJECTS, Preview, ReadApi

PICTURES: Final = "/previews"
KEPT_SECONDS: Final = 5
# A crowd that opens many pages gets them without previews, and leaves the databases to players.
AT_ONCE: Final = 2
PATIENCE_SECONDS: Final = 0.25

Pairs = tuple[tuple[str, str], ...]


class Previews:
    """`public_url` is the site's address. Without it, that of each request is used."""

    def __init__(self, read: ReadApi, public_url: str) -> None:
        self._read, self._public_url = read, public_url
        self._turns = threading.Semaphore(AT_ONCE)
        self._recent = lru_cache(512)(self._look_up)

    def add_to(self, app: Flask) -> None:
        """The page at /PATH gets tags, and its picture is at /previews/PATH.png."""

        @costly
        def send_picture(**params: str) -> Response:
            rule = str(request.url_rule).removeprefix(PICTURES).removesuffix(".png")
            if (preview := self._find(rule, params)) is None:
                raise NotFound("There is no such page, or the platform is not answering.")
            return Response(picture.draw(preview), mimetype="image/png")

        for rule in SUBJECTS:
            app.add_url_rule(f"{PICTURES}{rule}.png", view_func=send_picture)
        app.before_request(self._page_with_tags)

    def _page_with_tags(self) -> Response | None:
        """With None, the plain page is sent."""
        rule = str(request.url_rule)
        if rule not in SUBJECTS or not (preview := self._find(rule, request.view_args or {})):
            return None
        shell = assets.shell()
        return Response(shell.replace("<title>", f"{self._tags(preview)}\n    <title>", 1))

    def _find(self, rule: str, params: dict[str, str]) -> Preview | None:
        """The preview of the page with this rule, under the present request's query."""
        query = tuple((name, request.args[name]) for name in BOARD_FILTERS if name in request.args)
        with suppress(LookupError):
            period = int(time.monotonic() // KEPT_SECONDS)
            return self._recent(rule, tuple(params.items()), query, period)
        return None

    def _tags(self, preview: Preview) -> str:
        """For the head of the page that is being requested."""
        origin = self._public_url or request.host_url.rstrip("/")
        path, _, query = request.url.removeprefix(request.host_url).partition("?")
        path = "/" + path.rstrip("/")
        query = f"?{query}" if query and path.startswith("/leaderboards") else ""
        tags = {
            "og:site_name": "stackproof",
            "og:type": "website",
            "og:title": preview.title,
            "og:description": preview.description,
            "og:url": f"{origin}{path}{query}",
            "og:image": f"{origin}{PICTURES}{path}.png{query}",
            "og:image:width": str(picture.WIDTH),
            "og:image:height": str(picture.HEIGHT),
            "og:image:alt": f"{preview.title}. {preview.description}",
        }
        lines = [Markup('<meta property="{}" content="{}">').format(*tag) for tag in tags.items()]
        return "\n    ".join([*lines, '<meta name="twitter:card" content="summary_large_image">'])

    def _look_up(self, rule: str, params: Pairs, query: Pairs, _period: int) -> Preview:
        if not self._turns.acquire(timeout=PATIENCE_SECONDS):
            raise LookupError(rule)
        try:
            return SUBJECTS[rule](self._read, dict(query), **dict(params))
        finally:
            self._turns.release()
