"""docs/clients.md from top to bottom, which runs every program in examples/."""

import json
import os
import secrets
import shutil

import pytest

from tests.support.docs import ROOT, run_page
from tests.support.programs import missing, need


def test_the_guide_leads_to_verified_runs_from_every_kind_of_client(
    platform, tmp_path, monkeypatch
):
    if not (shutil.which("curl") and shutil.which("jq")):
        missing("the guide uses curl and jq")
    monkeypatch.setenv("PATH", str(need("node").parent), prepend=os.pathsep)
    bot, other = f"b{secrets.token_hex(6)}", f"o{secrets.token_hex(6)}"
    names = {"my-bot": bot, "my-other-bot": other}
    output = run_page("docs/clients.md", platform.url, tmp_path, replace=names, timeout=240)

    runs = platform.anonymous.entries(f"/players/{bot}/runs")[::-1]
    by_curl = runs.pop(2)  # Ranked by score, so a stall of two seconds would make it late.
    assert (by_curl["status"], by_curl["result"]["pieces"]) == ("verified", 1)
    assert by_curl["timing_reason"] in (None, "too_late")
    assert [(run["client"], run["status"], run["timing"]) for run in runs] == [
        ("stackproof bot", "verified", "live"),
        ("stackproof bot", "verified", "offline"),
        ("bot.py", "verified", "live"),
        ("bot.mjs", "verified", "live"),
        ("stackproof.client", "verified", "live"),
    ]
    (recorded,) = platform.anonymous.entries(f"/players/{other}/runs")
    assert (recorded["status"], recorded["timing"]) == ("verified", "offline")
    (printed,) = [line for line in output.splitlines() if line.startswith("{") and other in line]
    assert json.loads(printed) == recorded


@pytest.mark.parametrize("example", ["bot.py", "bot.mjs"])
def test_an_example_bot_fits_on_one_page(example):
    assert len((ROOT / "examples" / example).read_text().splitlines()) <= 80
