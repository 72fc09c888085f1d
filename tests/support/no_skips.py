"""A pytest plugin for CI, which has everything: a test that skips there has failed."""

import pytest


def _as_failure(report):
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"CI runs every test. {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _as_failure((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _as_failure((yield))
