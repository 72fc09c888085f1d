import re

import pytest

from stackproof_ops.paths import PATH_TABLE, owner_of
from stackproof_ops.services import SERVICES, load_service
from stackproof_service.http.app import openapi_document
from tests.support.platform import ROOT


@pytest.mark.parametrize("service", SERVICES)
@pytest.mark.parametrize("name", ["alice", "runs", "bests"])
def test_every_route_reaches_the_service_that_has_it(service, name):
    routes = openapi_document(load_service(service))["paths"]
    owners = {route: owner_of(re.sub(r"\{\w+\}", name, route)) for route in routes}
    assert routes
    assert owners == dict.fromkeys(routes, service)


@pytest.mark.parametrize(
    ("path", "owner"),
    [
        ("/api/v1/runsheet", "game-logic"),
        ("/api/v1", "game-logic"),
        ("/api/v1/openapi.json", "web"),
        ("/api", "web"),
        ("/players/alice", "web"),
        ("/metrics", "web"),
    ],
)
def test_other_api_paths_get_an_api_error_and_the_rest_are_pages(path, owner):
    assert owner_of(path) == owner


def test_nginx_has_the_same_table_in_the_same_order():
    config = (ROOT / "deploy/nginx.conf").read_text()
    proxied = re.findall(r"location (?:~ )?(\S+) \{\s+proxy_pass http://([\w-]+);", config)
    assert proxied == [*PATH_TABLE, ("/", "web")]
    assert config.count("proxy_pass") == len(proxied)
