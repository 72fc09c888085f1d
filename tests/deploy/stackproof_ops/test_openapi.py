import ast
import json
from pathlib import Path
from typing import get_type_hints

import jsonschema_rs
import pytest
import schemathesis
from marshmallow import Schema, fields

from stackproof.client import shapes
from stackproof_ops.openapi.merging import DOCUMENT_FILE, Clash, merge, operations, render
from stackproof_ops.paths import owner_of
from stackproof_ops.services import SERVICES, load_service
from stackproof_service.http.app import openapi_document
from stackproof_service.http.blueprint import Blueprint
from stackproof_service.service import Service

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def text():
    return render()


@pytest.fixture
def document(text):
    return json.loads(text)


def bodies(document):
    for _, _, operation in operations(document["paths"]):
        places = {"request": operation.get("requestBody", {}), **operation["responses"]}
        for place, body in places.items():
            for content_type, media in body.get("content", {}).items():
                yield f"{operation['operationId']} {place}", content_type, media


def test_the_committed_document_is_current(text):
    is_current = DOCUMENT_FILE.read_text() == text
    assert is_current, "run `python -m stackproof_ops.openapi` and commit openapi.json"


def test_it_is_valid_openapi(document):
    schemathesis.openapi.from_dict(document).validate()


def test_every_json_body_has_an_example_that_fits_its_schema(document):
    faults = []
    for place, content_type, media in bodies(document):
        if content_type.endswith("json"):
            schema = media["schema"] | {"components": document["components"]}
            validator = jsonschema_rs.Draft202012Validator(schema, validate_formats=True)
            named = [example["value"] for example in media.get("examples", {}).values()]
            for example in named or [media["example"]]:
                faults += [f"{place}: {error.message}" for error in validator.iter_errors(example)]
    assert faults == []


def test_every_operation_is_described_and_every_admin_one_needs_a_token(document):
    tags = {tag["name"] for tag in document["tags"]}
    for path, _, operation in operations(document["paths"]):
        assert operation["summary"], operation["operationId"]
        assert set(operation["tags"]) <= tags
        if path.startswith("/api/v1/admin/"):
            assert operation["security"] == [{"token": []}], operation["operationId"]


def test_every_refusal_in_the_code_is_documented(document):
    in_code = {
        (ast.literal_eval(node.args[0]), ast.literal_eval(node.args[1]))
        for folder in ("shared/stackproof_service", "services", "deploy")
        for file in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).split(".")[-1] == "Refusal"
        and isinstance(node.args[0], ast.Constant)
    }
    assert {(error["status"], error["code"]) for error in document["x-error-codes"]} == in_code


@pytest.mark.parametrize("service", SERVICES)
def test_each_documented_path_is_routed_to_the_service_that_has_it(service):
    assert {owner_of(path) for path in openapi_document(load_service(service))["paths"]} == {
        service
    }


@pytest.mark.parametrize(
    ("shape", "schema"),
    [
        (shapes.Account, "Account"),
        (shapes.Profile, "Profile"),
        (shapes.Ticket, "Ticket"),
        (shapes.Record, "RunRecord"),
        (shapes.BoardPage, "Board"),
        (shapes.BoardEntry, "BoardEntry"),
        (shapes.Best, "PersonalBest"),
        (shapes.Tournament, "Tournament"),
        (shapes.TournamentTicket, "TournamentTicket"),
        (shapes.TournamentRun, "TournamentRun"),
        (shapes.Side, "Side"),
        (shapes.MatchGame, "Game"),
        (shapes.Standing, "Standing"),
        (shapes.Match, "Match"),
        (shapes.Event, "Event"),
        (shapes.Rating, "Rating"),
    ],
)
def test_the_python_clients_types_promise_only_what_the_server_always_sends(
    document, shape, schema
):
    assert set(get_type_hints(shape)) <= set(document["components"]["schemas"][schema]["required"])


def toy_service(name, field, *, path=None, view=None):
    item = Schema.from_dict({"value": field}, name="Item")
    box = Schema.from_dict({"item": fields.Nested(item)}, name="Box")
    routes = Blueprint(name, "A toy.")
    routes.get(path or f"/{name}", endpoint=view or f"show_{name}")(
        routes.response(200, box)(lambda: {})
    )
    return Service(name=name, blueprints=(routes,), handlers=())


def test_schemas_that_only_share_a_name_are_kept_apart():
    merged = merge([toy_service("a", fields.String()), toy_service("b", fields.Integer())])
    schemas = merged["components"]["schemas"]
    answer = merged["paths"]["/api/v1/b"]["get"]["responses"]["200"]["content"]["application/json"]
    assert answer["schema"] == {"$ref": "#/components/schemas/BBox"}
    assert schemas["BBox"]["properties"]["item"] == {"$ref": "#/components/schemas/BItem"}
    types = [schemas[name]["properties"]["value"]["type"] for name in ("Item", "BItem")]
    assert types == ["string", "integer"]


@pytest.mark.parametrize("shared", [{"path": "/same"}, {"view": "same"}])
def test_two_routes_cannot_share_a_path_or_an_operation_id(shared):
    with pytest.raises(Clash):
        merge(toy_service(name, fields.String(), **shared) for name in "ab")
