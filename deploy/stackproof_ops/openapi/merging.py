"""Joins the services' OpenAPI documents, and adds what none of them can say alone."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any, Final

from flask import Flask

from stackproof_ops.openapi.examples import add_examples
from stackproof_ops.services import SERVICES, load_service
from stackproof_service import problems
from stackproof_service.http.app import PREFIX, openapi_document
from stackproof_service.http.blueprint import describe_refusals
from stackproof_service.problems import Refusal
from stackproof_service.service import Service

Json = dict[str, Any]

DOCUMENT_FILE: Final = Path(__file__).parents[1] / "openapi.json"
SCHEMAS: Final = "#/components/schemas/"

DESCRIPTION: Final = """\
Play a falling-block game in any client and send its inputs: the server plays them again, and ranks
what it can prove. Take a seed from `POST /tickets`, play, and send the log to `POST /runs?wait=30`.

Anyone may read boards, runs and tournaments, from any origin. Do not parse ids. Times are in UTC.
Lists come in pages of `{entries, next}`: pass `next` as `cursor` until it is null. New fields may
appear in any answer. A body may be sent with `Content-Encoding: gzip`.

Errors are `application/problem+json`. Branch on `code`, which never changes, and show `detail`,
which says what is wrong and where. After a 429 or a 503, wait for `Retry-After` seconds."""

TOKEN: Final = {
    "type": "http",
    "scheme": "bearer",
    "description": "From `POST /accounts` or `POST /sessions`. One from `POST /tokens` with the"
    " scope `play` can only get tickets and submit runs, which is all that a bot needs.",
}

# No operation lists these, since they are about no operation in particular.
OTHER_REFUSALS: Final = (problems.METHOD_NOT_ALLOWED, problems.HEAD_TOO_LARGE, problems.INTERNAL)


class Clash(Exception):
    """Two routes have one path or one name."""


def render() -> str:
    """The text of `DOCUMENT_FILE` for the code as it is now."""
    return json.dumps(merge(map(load_service, SERVICES)), indent=2) + "\n"


def merge(services: Iterable[Service]) -> Json:
    paths: Json = {}
    schemas: Json = {}
    tags: Json = {}
    for service in services:
        part = _with_own_names(_part_of(service), schemas, service.name)
        if shared := sorted(paths.keys() & part["paths"].keys()):
            raise Clash(f"{service.name} and another service both answer {shared[0]}")
        paths |= part["paths"]
        schemas |= part["components"]["schemas"]
        for tag in part["tags"]:
            tags.setdefault(tag["name"].lower(), tag | {"name": tag["name"].lower()})
    _check_operation_ids(paths)
    document = {
        "openapi": "3.1.0",
        "info": {
            "title": "stackproof",
            "version": "1",
            "description": DESCRIPTION,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": "/"}],
        "tags": list(tags.values()),
        "paths": paths,
        "components": {
            "schemas": dict(sorted(schemas.items())),
            "securitySchemes": {"token": TOKEN},
        },
        "x-error-codes": _error_codes(paths),
    }
    add_examples(document, (operation for _, _, operation in operations(paths)))
    return document


def operations(paths: Json) -> Iterator[tuple[str, str, Json]]:
    """Each path, method and operation."""
    for path, item in paths.items():
        for method, operation in item.items():
            if method != "parameters":
                yield path, method, operation


def _part_of(service: Service) -> Json:
    # Through JSON, so that every status is a string.
    part: Json = json.loads(json.dumps(openapi_document(service)))
    names = _view_names(service)
    too_long = describe_refusals([problems.URL_TOO_LONG])
    too_long["content"][problems.CONTENT_TYPE]["schema"] = {"$ref": f"{SCHEMAS}Problem"}
    for path, method, operation in operations(part["paths"]):
        first, *rest = names[path, method].split("_")
        operation["operationId"] = first + "".join(word.title() for word in rest)
        operation["tags"] = [tag.lower() for tag in operation["tags"]]
        if "{" in path or "parameters" in operation:
            operation["responses"]["414"] = too_long
        operation["responses"] = dict(sorted(operation["responses"].items()))
        if not operation["security"] and problems.UNAUTHORIZED.code in _refusals(operation):
            operation["security"] = [{}, {"token": []}]  # It needs no token, but reads one.
    return part


def _view_names(service: Service) -> dict[tuple[str, str], str]:
    app = Flask(service.name, static_folder=None)
    for blueprint in service.blueprints:
        app.register_blueprint(blueprint, url_prefix=PREFIX)
    names = {}
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<(?:[^<>]*:)?(\w+)>", r"{\1}", rule.rule)
        for method in rule.methods or ():
            names[path, method.lower()] = rule.endpoint.rpartition(".")[2]
    return names


def _with_own_names(part: Json, taken: Json, service: str) -> Json:
    """Put the service's name before each schema whose name means something else already."""
    schemas = part["components"]["schemas"]
    for name in schemas:
        if taken.get(name, schemas[name]) != schemas[name]:
            own = service.title().replace("-", "") + name
            schemas[own] = schemas.pop(name)
            text = json.dumps(part).replace(f'"{SCHEMAS}{name}"', f'"{SCHEMAS}{own}"')
            # Those that refer to it have changed too, and may now clash in their turn.
            return _with_own_names(json.loads(text), taken, service)
    return part


def _check_operation_ids(paths: Json) -> None:
    seen: dict[str, str] = {}
    for path, method, operation in operations(paths):
        route = f"{method.upper()} {path}"
        if (other := seen.setdefault(operation["operationId"], route)) != route:
            raise Clash(f"the views of {route} and {other} have one name; rename one")


def _refusals(operation: Json) -> dict[str, Refusal]:
    return {
        code: Refusal(int(status), code, example["summary"])
        for status, response in operation["responses"].items()
        if (problem := response.get("content", {}).get(problems.CONTENT_TYPE))
        for code, example in problem["examples"].items()
    }


def _error_codes(paths: Json) -> list[Json]:
    refusals: set[Refusal] = set(OTHER_REFUSALS)
    for _, _, operation in operations(paths):
        refusals.update(_refusals(operation).values())
    return [asdict(refusal) for refusal in sorted(refusals, key=astuple)]
