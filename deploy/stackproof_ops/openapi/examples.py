"""A whole example for each request and answer, put together from those of its fields."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any, Final

from stackproof.engine import describe_stage
from stackproof_service.http.run_body import EXAMPLE as A_RUN

Json = dict[str, Any]

AN_ID: Final = "065d1c0a3b2f1e5be1a0c9d2"
A_TIME: Final = "2030-01-31T18:00:00.000Z"
A_PUZZLE: Final = "1024-puzzle"
A_STAGE: Final = "01-first-pair"

# For a field with no example of its own: by `Schema.field`, or else by its name anywhere. A whole
# schema is `Schema.`, and a path's parameter is `path.name`.
SAMPLES: Final[Json] = {
    **dict.fromkeys(("id", "run_id", "token_id", "match_id", "path.tournament_id"), AN_ID),
    **dict.fromkeys(("path.reverification_id", "Feeder.match", "TournamentTicket.match"), AN_ID),
    **dict.fromkeys(("number", "round", "rules", "total", "rank", "best_of"), 1),
    **dict.fromkeys(("entrant_count", "Standing.seed", "TournamentTicket.game"), 1),
    **dict.fromkeys(("personal_best", "paced", "redis", "counts"), True),
    "path.mode": "sprint",
    "path.stage": A_STAGE,
    "username": "stacker",
    "subject": AN_ID,
    "ticket": "WyIwNjVkMWMwYTNi",
    "Participation.ticket": None,
    "receipt": "WyIwNjVkMWMwYTNi",
    "hash": sha256(b"250 right\n380 ccw\n600 hard\n").hexdigest(),
    "status": "verified",
    "timing": "live",
    "ranked_ms": 61250,
    "lag_ms": 140,
    "client": "my-client/1.2",
    "roles": [],
    "former_names": ["novice"],
    "workers": {"account": True, "game-logic": True, "replay": True, "scoring": True},
    "format": "swiss",
    "max_entrants": 64,
    "cursor": "17",
    "mu": 29.4,
    "sigma": 6.0,
    "Tournament.tie_breaks": ["buchholz"],
    "Report.reason": "The pieces move too evenly",
    "Run.": A_RUN,
    "ExportedRun.run": A_RUN,
    "Stage.": describe_stage(A_PUZZLE, A_STAGE),
}
BY_TYPE: Final[Json] = {"integer": 0, "number": 0, "boolean": False, "string": "..."}


def add_examples(document: Json, operations: Iterable[Json]) -> None:
    """Fill in the examples that the routes do not give themselves."""
    schemas = document["components"]["schemas"]
    for path, item in document["paths"].items():
        for parameter in item.get("parameters", ()):
            example = _example(schemas, parameter["schema"], "path", parameter["name"])
            if parameter["name"] == "mode" and "/stages" in path:
                example = A_PUZZLE
            parameter.setdefault("example", example)
    for operation in operations:
        for body in (operation.get("requestBody", {}), *operation["responses"].values()):
            media = body.get("content", {}).get("application/json")
            if media and not media.keys() & {"example", "examples"}:
                media["example"] = _example(schemas, media["schema"], "", "")


def _example(schemas: Json, schema: Json, owner: str, name: str) -> Any:
    """An optional field is left out unless it has an example of its own."""
    choices = schema.get("anyOf", [schema])
    types = [kind for choice in choices for kind in _types(choice)]
    if f"{owner}.{name}" in SAMPLES:
        return SAMPLES[f"{owner}.{name}"]
    if "example" in schema:
        return schema["example"]
    if name in SAMPLES and SAMPLES[name] in schema.get("enum", [SAMPLES[name]]):
        return SAMPLES[name]
    if "null" in types:
        return None
    if "$ref" in choices[0]:
        named = choices[0]["$ref"].rpartition("/")[2]
        return _example(schemas, schemas[named], named, "")
    if "object" in types:
        return {
            key: _example(schemas, field, owner, key)
            for key, field in schema.get("properties", {}).items()
            if key in schema.get("required", ()) or "example" in field
        }
    if "array" in types:
        return [_example(schemas, schema["items"], owner, name)] if "items" in schema else []
    if schema.get("format") == "date-time":
        return A_TIME
    if "enum" in schema:
        return schema.get("default", schema["enum"][0])
    return schema.get("default", schema.get("minimum", BY_TYPE[types[0] if types else "string"]))


def _types(schema: Json) -> list[str]:
    kind = schema.get("type", [])
    return [kind] if isinstance(kind, str) else kind
