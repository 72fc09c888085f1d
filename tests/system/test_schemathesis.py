"""Requests generated from the served OpenAPI document find no 500 and no answer outside it.

For a deeper search, raise FUZZ_EXAMPLES and vary FUZZ_SEED.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from stackproof_ops.openapi.merging import DOCUMENT_FILE, operations
from tests.support.platform import ROOT, environment_with

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)
CONFIG = f"""
seed = {os.environ.get("FUZZ_SEED", 1)}
hooks = "tests.support.fuzz_hooks"
suppress-health-check = ["all"]
warnings = false
request-timeout = 60
analysis.constants.enabled = false

[generation]
max-examples = {os.environ.get("FUZZ_EXAMPLES", 3)}
database = "none"
no-shrink = true
with-security-parameters = false

# Values learnt from answers would differ between runs, and would get the hooks' players banned.
[phases]
examples.enabled = false  # Slow, and the coverage phase starts from the examples anyway.
coverage.extra-data-sources.responses = false
fuzzing.extra-data-sources.responses = false
fuzzing.error-feedback.enabled = false
stateful.enabled = false
coverage.unexpected-methods = []
"""


def test_the_platform_serves_the_document_to_any_origin(platform):
    served = platform.anonymous.get("/openapi.json")
    assert served.content == DOCUMENT_FILE.read_bytes()
    assert served.headers["Access-Control-Allow-Origin"] == "*"


@pytest.mark.timeout(1800)
def test_every_answer_to_strangers_and_admins_is_in_the_document(
    start_platform, receiver, tmp_path
):
    # Its own, since this bans players and re-verifies everything.
    platform = start_platform(webhooks_allow_private="on")
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    admin_code = platform.command("create-admin", "--link").stdout.strip().partition("=")[2]
    program = Path(sys.executable).with_name("schemathesis")
    fuzzing = subprocess.run(
        [program, "run", f"{platform.url}/api/v1/openapi.json", "--checks", ",".join(CHECKS)],
        env=environment_with(url=platform.url, token=platform.admin.token)
        | {"PYTHONPATH": str(ROOT), "FUZZ_ADMIN_CODE": admin_code, "FUZZ_RECEIVER": receiver.url},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    print(fuzzing.stdout, fuzzing.stderr)
    assert fuzzing.returncode == 0

    # A run that only ever met 401s and 404s would pass too, and would prove nothing.
    statuses = json.loads((tmp_path / "statuses.json").read_text())
    for _, _, operation in operations(json.loads(DOCUMENT_FILE.read_text())["paths"]):
        seen = statuses[name := operation["operationId"]]
        assert min(seen) < "300", f"{name} never succeeded ({seen}); see fuzz_scene.py"
        assert "401" in seen or operation["security"] != [{"token": []}], name
    assert platform.is_healthy()
