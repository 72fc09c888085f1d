"""An automated accessibility check, by axe-core with all of its default rules."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.programs import missing

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def assert_accessible(page):
    """Check what the page shows now, and that none of it is wider than the screen."""
    if not AXE.is_file():
        missing("axe-core is not installed; run `npm ci`")
    expect(page.locator(".state.loading:visible")).to_have_count(0)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate(
        "axe.run({resultTypes: ['violations'], preload: false}).then((all) => all.violations)"
    )
    faults = [
        f"{violation['help']}: {node['html']}\n{node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]
    assert not faults, "\n\n".join(faults)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
