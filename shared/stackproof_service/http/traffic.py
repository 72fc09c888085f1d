"""The kinds of request. Each has threads of its own, so a flood of one delays no other."""

import gzip
from collections.abc import Callable
from enum import Enum
from typing import Any

from flask import Response, has_request_context, request

from stackproof_service.http.blueprint import View

KIND = "stackproof.traffic"  # A key of the WSGI environment.
COMPRESS_OVER = 2048


class Traffic(Enum):
    RESERVED = "reserved"
    ORDINARY = "ordinary"
    AUDIENCE = "audience"
    COSTLY = "costly"


class Costly(BaseException):
    """Starts a request again among the costly ones. Flask lets it through, as no `Exception`."""


def reserved(view: View) -> View:
    """A route on which a game depends. With a valid token, it may use the budget's reserve."""
    return _mark(view, Traffic.RESERVED)


def audience(view: View) -> View:
    """A GET that crowds read, with one answer for all: the view never sees `Authorization`.

    If the route takes a token, a caller who sends one gets an answer of their own.
    """
    return _mark(view, Traffic.AUDIENCE)


def costly(view: View) -> View:
    """A route that always takes tens of milliseconds, as one that hashes a password does."""
    return _mark(view, Traffic.COSTLY)


def queue_as_costly() -> None:
    """Move this request behind the other costly ones, where its view is run again from the top.

    Call it before the view has changed anything.
    """
    if has_request_context() and request.environ.get(KIND, Traffic.COSTLY) is not Traffic.COSTLY:
        raise Costly


def compress_for_audience(response: Response) -> Response:
    """An app's `after_request`. A crowd shares one body, so it is compressed once for all."""
    is_large = (response.content_length or 0) > COMPRESS_OVER and not response.content_encoding
    if is_large and request.environ.get(KIND) is Traffic.AUDIENCE:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(response.get_data(), compresslevel=3))
            response.content_encoding = "gzip"
    return response


def traffic_of(view: Callable[..., Any]) -> Traffic:
    kind: Traffic = getattr(view, "traffic", Traffic.ORDINARY)
    return kind


def _mark(view: View, kind: Traffic) -> View:
    view.__dict__["traffic"] = kind  # `functools.wraps` hands it on to every wrapper.
    return view
