"""Reading a request's body, whatever its Content-Type, within limits."""

import gzip
import io
import zlib
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import IO, Any, NoReturn

from flask import Request, g, request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from stackproof.runs import decode_json
from stackproof_service.clock import now_ms
from stackproof_service.problems import INVALID, MALFORMED, TOO_LARGE, UNSUPPORTED_ENCODING, quoted

MEBIBYTE = 1 << 20
MOST_COMPLAINTS = 5


def read_body(limit: int = MEBIBYTE) -> bytes:
    """The body with any gzip undone. It is refused as soon as it is known to pass the limit."""
    encoding = request.headers.get("Content-Encoding", "").strip().lower()
    if encoding not in ("", "identity", "gzip", "x-gzip"):
        raise UNSUPPORTED_ENCODING(f"Content-Encoding {quoted(encoding)}: use gzip or none")
    if (request.content_length or 0) > limit:
        raise TOO_LARGE(f"the body is over {limit // MEBIBYTE} MiB")
    body = _read(request.stream, limit, "the body")
    g.received_at = now_ms()
    if encoding.endswith("gzip"):
        return _read(gzip.GzipFile(fileobj=io.BytesIO(body)), limit, "the gzip body, unpacked,")
    return body


def received_at() -> int:
    """When the last byte of this request's body arrived."""
    return int(g.received_at)


def _read(stream: IO[bytes] | io.BufferedIOBase, limit: int, what: str) -> bytes:
    body = bytearray()
    try:
        while len(body) <= limit and (chunk := stream.read(1 << 16)):
            body += chunk
    except (OSError, EOFError, zlib.error) as error:
        raise MALFORMED(f"{what} is damaged or cut short") from error
    if len(body) > limit:
        raise TOO_LARGE(f"{what} is over {limit // MEBIBYTE} MiB")
    return bytes(body)


class BodyParser(FlaskParser):
    """Feeds a route's schemas, and says in one line what they did not like."""

    def load_json(self, req: Request, schema: Schema) -> Any:
        body = read_body()
        fields = decode_json(body) if body.strip() else {}
        if not isinstance(fields, dict):
            raise INVALID("the body must be a JSON object")
        return fields

    def handle_error(
        self, error: ValidationError, req: Request, schema: Schema, **_response: Any
    ) -> NoReturn:
        known = [field.data_key or name for name, field in schema.load_fields.items()]
        (messages,) = error.messages_dict.values()  # Keyed by where they were: json or query.
        complaints = list(_complaints(messages, "", known))
        raise INVALID("; ".join(complaints[:MOST_COMPLAINTS]))


def _complaints(messages: object, place: str, known: list[str]) -> Iterator[str]:
    if isinstance(messages, Mapping):
        for key, inner in messages.items():
            if inner == ["Unknown field."]:
                hint = "".join(
                    f'; did you mean "{name}"?' for name in get_close_matches(key[:60], known, 1)
                )
                yield f"{place or 'the body'}: unknown field {quoted(key)}{hint}"
            else:
                yield from _complaints(inner, _descend(place, key), known)
    elif isinstance(messages, list):
        for inner in messages:
            yield from _complaints(inner, place, known)
    else:
        text = str(messages).removesuffix(".")
        yield f"{place}: {text[:1].lower()}{text[1:]}" if place else text


def _descend(place: str, key: str | int) -> str:
    if isinstance(key, int):
        return f"{place}[{key}]"
    return place if key == "_schema" else f"{place}.{key}".removeprefix(".")
