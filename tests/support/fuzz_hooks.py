"""Hooks that `schemathesis run` loads: who sends each generated request, and what it points at."""

import atexit
import json
import os
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

import schemathesis

from tests.support.fuzz_scene import SPOILS_THE_ADMIN, Cast, Scene
from tests.support.platform import Caller, Platform
from tests.support.replay_files import as_bytes, jstris_file

REAL_FIELDS = ("ticket", "usernames", "winner", "password", "current_password", "code")

platform = Platform()
platform.url = os.environ["STACKPROOF_URL"]
platform.admin = Caller(platform.url, os.environ["STACKPROOF_TOKEN"])
cast = Cast(platform)
scenes = {}
statuses = defaultdict(Counter)
atexit.register(lambda: Path("statuses.json").write_text(json.dumps(statuses)))


@schemathesis.hook
def before_call(context, case, kwargs):
    operation = case.operation.definition.raw
    name = operation["operationId"]
    if name not in scenes:
        scenes[name] = Scene(cast, name, case.path)
    turn = statuses[name].total()
    if turn % 3 != 2 or _names_the_founder(case):  # The third goes as it was generated.
        _make_real(case, scenes[name], name)
    _keep_on_loopback(case, scenes[name])
    _shorten_wait(case)
    # Where a token is needed, its lack is refused before anything else is looked at.
    is_anonymous = turn == 0 if operation["security"] == [{"token": []}] else turn % 2 == 0
    if not is_anonymous:
        case.headers["Authorization"] = f"Bearer {cast.admin.token}"


@schemathesis.hook
def after_call(context, case, response):
    name = case.operation.definition.raw["operationId"]
    statuses[name][response.status_code] += 1
    if name in SPOILS_THE_ADMIN and response.status_code < 300:
        cast.replace_admin()


def _names_the_founder(case):
    return str(case.path_parameters.get("username")).lower() == "admin"


def _make_real(case, scene, name):
    if name == "importReplay":
        case.body = as_bytes(jstris_file("fuzz"))
    if name == "addToBroadcast":
        case.body = {"ticket": scene.ticket, "from": 0, "inputs": [[100, "hard"]]}
    if name in ("showBroadcast", "listBroadcastUpdates"):
        case.query.pop("key", None)
        case.query.pop("cursor", None)
    for parameter in case.path_parameters:
        case.path_parameters[parameter] = getattr(scene, parameter)
    for field in (*REAL_FIELDS, "username") if name in ("logIn", "recoverAccount") else REAL_FIELDS:
        if isinstance(case.body, dict) and field in case.body:
            real = getattr(scene, field)
            if type(case.body[field]) is type(real):
                case.body[field] = real


def _keep_on_loopback(case, scene):
    """The platform would look up a generated host, and post to it."""
    if isinstance(case.body, dict) and isinstance(case.body.get("url"), str):
        case.body["url"] = scene.url


def _shorten_wait(case):
    wait = case.query.get("wait")
    with suppress(TypeError, ValueError, IndexError, OverflowError):
        if 0.01 < float(wait[0] if isinstance(wait, list) else wait) <= 30:
            case.query["wait"] = 0.01
