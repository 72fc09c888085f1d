"""Reading a request's body, whatever its Content-Type, within limits."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import Any, NoReturn

from flask import Request, request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from stackproof.runs import decode_json
from stackproof_service.clock import now_ms
from stackproof_service.problems import INVALID, MALFORMED, TOO_LARGE, UNSUPPORTED_ENCODING, quoted

RECEIVED_AT = "stackproof.received_at"  # A key of the WSGI environment.
MEBIBYTE = 1 << 20
MOST_COMPLAINTS = 5
THE_BODY = "the body"
MOST_GZIP_MEMBERS = 32


def read_body(limit: int = MEBIBYTE) -> bytes:
    """The body with any gzip undone. It is refused as soon as it is known to exceed the limit."""
    encoding = request.headers.get("Content-Encoding", "").strip().lower()
    if encoding not in ("", "identity", "gzip", "x-gzip"):
        raise UNSUPPORTED_ENCODING(f"Content-Encoding {quoted(encoding)}: use gzip or none")
    if (request.content_length or 0) > limit:
        raise TOO_LARGE(f"the body is over {limit // MEBIBYTE} MiB")
    body = _read(limit)
    return _unpack(body, limit) if encoding.endswith("gzip") else body


def received_at() -> int:
    """When the last byte of this request reached us, however long it has queued since."""
    return int(request.environ.get(RECEIVED_AT) or now_ms())


def _read(limit: int) -> bytes:
    body = bytearray()
    try:
        while len(body) <= limit and (chunk := request.stream.read(1 << 16)):
            body += chunk
    except OSError as error:
        raise MALFORMED("the body is damaged or cut short") from error
    if len(body) > limit:
        raise TOO_LARGE(f"the body is over {limit // MEBIBYTE} MiB")
    return bytes(body)


def _unpack(packed: bytes, limit: int) -> bytes:
    """Not the gzip module, which spends seconds on padding, long headers and empty members."""
    body, members = b"", 0
    while packed:
        if (members := members + 1) > MOST_GZIP_MEMBERS:
            raise MALFORMED(f"the gzip body has over {MOST_GZIP_MEMBERS} members; pack it as one")
        member = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
        with suppress(zlib.error):
            body += member.decompress(packed, limit + 1 - len(body))
        if len(body) > limit:
            raise TOO_LARGE(f"the gzip body, unpacked, is over {limit // MEBIBYTE} MiB")
        if not member.eof:
            raise MALFORMED("the body is not gzip, or is damaged or cut short")
        packed = member.unused_data.lstrip(b"\0")
    return body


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
        found = list(islice(_complaints(messages, "", known), MOST_COMPLAINTS))
        problem = INVALID("; ".join(f"{at}: {text}" if at else text for at, text in found))
        problem.fields = {at: text for at, text in reversed(found) if at not in ("", THE_BODY)}
        raise problem


def _complaints(messages: object, place: str, known: list[str]) -> Iterator[tuple[str, str]]:
    if isinstance(messages, Mapping):
        for key, inner in messages.items():
            if inner == ["Unknown field."]:
                hint = "".join(
                    f'; did you mean "{name}"?' for name in get_close_matches(key[:60], known, 1)
                )
                yield place or THE_BODY, f"unknown field {quoted(key)}{hint}"
            else:
                yield from _complaints(inner, _descend(place, key), known)
    elif isinstance(messages, list):
        for inner in messages:
            yield from _complaints(inner, place, known)
    else:
        text = str(messages).removesuffix(".")
        yield place, text[:1].lower() + text[1:] if place else text


def _descend(place: str, key: str | int) -> str:
    if isinstance(key, int):
        return f"{place}[{key}]"
    return place if key == "_schema" else f"{place}.{key}".removeprefix(".")
