import json
import re
import secrets

import pytest

from tests.support.docs import ROOT, run_page

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def test_the_readmes_curl_example_gets_a_verified_run_onto_a_board(platform, tmp_path):
    name = f"alice{secrets.token_hex(4)}"
    output = run_page("README.md", platform.url, tmp_path, replace={"alice": name})
    record, board = map(json.loads, output.splitlines())
    assert (record["status"], record["timing"]) == ("verified", "offline")
    assert record["id"] in [entry["run_id"] for entry in board["entries"]]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_between_pages_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
