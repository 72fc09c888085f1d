"""The Markdown pages lead to each other, and to files that exist."""

import re

import pytest

from tests.support.docs import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```$", "", page.read_text())


def links(page):
    """Each relative link and picture of a page, as its file and its anchor."""
    found = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page).lower())
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_anchor_resolves(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target.name


def test_the_readme_lists_every_page():
    readme = ROOT / "README.md"
    assert set(PAGES) - {target for target, _ in links(readme)} <= {readme}


def test_every_picture_is_shown():
    linked = {target for page in PAGES for target, _ in links(page)}
    assert set(ROOT.glob("docs/pictures/*")) <= linked
