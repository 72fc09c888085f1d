"""How the web app reads the public API, for the previews of links."""

from collections.abc import Mapping
from typing import Any

import requests
from flask import Flask

from stackproof_ops.paths import app_for
from stackproof_web.previews.subjects import ReadApi

PREFIX = "/api/v1"
TIMEOUT_SECONDS = 1


def in_this_process(apps: Mapping[str, Flask]) -> ReadApi:
    def read(path: str) -> Any:
        client = app_for(PREFIX + path.partition("?")[0], apps).test_client()
        answer = client.get(PREFIX + path)
        if answer.status_code != 200 or not answer.is_json:
            raise LookupError(path)
        return answer.json

    return read


def over_http(url: str) -> ReadApi:
    def read(path: str) -> Any:
        try:
            with requests.Session() as session:
                session.trust_env = False  # It is our own network, whatever http_proxy says.
                answer = session.get(url + PREFIX + path, timeout=TIMEOUT_SECONDS)
            answer.raise_for_status()
            return answer.json()
        except requests.RequestException as error:
            raise LookupError(path) from error

    return read
