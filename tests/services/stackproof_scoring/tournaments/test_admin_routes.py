import re

import pytest

from stackproof_scoring.service import SERVICE
from stackproof_service.http.app import openapi_document
from tests.support.scoring_app import WHY, ok, refusal

LATER = "2999-01-01T00:00:00Z"
SEASON = {"name": "League", "points": [1]}
ADMIN_ROUTES = [
    (method.upper(), path.removeprefix("/api/v1"))
    for path, operations in openapi_document(SERVICE)["paths"].items()
    for method in sorted(operations.keys() - {"parameters"})
    # Webhooks and broadcast keys have rules, and tests, of their own.
    if "/admin/" in path and not re.search("/webhooks|/broadcast-keys", path)
]


def body_for(method, path, cup):
    return {
        ("POST", "tournaments"): {"name": "Cup", "mode": "sprint", "format": "swiss"},
        ("POST", "entrants"): {"usernames": [cup.name(1)]},
        ("POST", "preview"): {"format": "swiss", "entrants": 4},
        ("POST", "copy"): {},
        ("POST", "seasons"): SEASON,
        ("PATCH", "seasons"): SEASON,
        ("PUT", "seed"): {"seed": 1},
        ("PUT", "seeding"): {"by": "rating"},
        ("PUT", "deadline"): {"deadline" if "matches" in path else "closes_at": LATER},
        ("PUT", "result"): {"winner": None} | WHY,
    }.get((method, "seasons" if "seasons" in path else path.rpartition("/")[2]), WHY)


@pytest.mark.parametrize(("method", "route"), ADMIN_ROUTES)
def test_only_its_organiser_and_admins_manage_a_tournament(scoring, method, route):
    owner, rival = scoring.players(2, roles=["organiser"])
    cup = scoring.start(entrants=2, by=owner)
    values = {
        "tournament_id": cup.id,
        "match_id": cup.match(1)["id"],
        "username": cup.name(1),
        "number": "1",
        "season_id": ok(scoring.call("POST", "/admin/seasons", owner, json=SEASON))["id"],
    }
    path = re.sub(r"{(\w+)}", lambda found: values[found[1]], route)

    def call(player, **options):
        return scoring.call(method, path, player, json=body_for(method, path, cup), **options)

    before = cup.show()
    assert refusal(call(None)) == (401, "unauthorized")
    assert refusal(call(cup.players[0])) == (403, "forbidden")
    assert refusal(call(scoring.player(roles=["moderator"]))) == (403, "forbidden")
    assert refusal(call(owner, scope="play")) == (403, "forbidden")
    assert call(rival).status_code in ([403] if "{" in route else [200, 201])
    assert cup.show() == before
    for allowed in (owner, scoring.admin):
        assert call(allowed).status_code in (200, 201, 204, 404, 409)


def test_an_organiser_who_loses_the_role_loses_their_tournaments(scoring):
    owner = scoring.player(roles=["organiser"])
    log = f"/admin{scoring.create(by=owner).path}/log"
    ok(scoring.call("GET", log, owner))
    scoring.change(owner, roles=[])
    assert refusal(scoring.call("GET", log, owner)) == (403, "forbidden")
