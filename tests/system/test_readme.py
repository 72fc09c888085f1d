import json
import secrets

from tests.support.docs import run_page


def test_the_readmes_curl_example_gets_a_verified_run_onto_a_board(platform, tmp_path):
    name = f"alice{secrets.token_hex(4)}"
    output = run_page("README.md", platform.url, tmp_path, replace={"alice": name})
    record, board = map(json.loads, output.splitlines())
    assert (record["status"], record["timing"]) == ("verified", "offline")
    assert record["id"] in [entry["run_id"] for entry in board["entries"]]
