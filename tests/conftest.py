"""Fixtures that start real platforms."""

from contextlib import ExitStack

import pytest

from tests.support import platform as platforms
from tests.support.production import TOPOLOGIES
from tests.support.programs import need
from tests.support.receiver import Receiver


def pytest_addoption(parser):
    parser.addoption(
        "--topology",
        choices=TOPOLOGIES,
        default="up",
        help="Test `stackproof up`, or the processes of docker-compose.yml.",
    )


@pytest.fixture(scope="session")
def topology(pytestconfig):
    need("redis-server")
    return TOPOLOGIES[pytestconfig.getoption("topology")]


@pytest.fixture(scope="session")
def platform(topology, tmp_path_factory):
    """Shared by every test, so use new players and never assume an empty board."""
    with topology(tmp_path_factory.mktemp("platform")) as running:
        yield running


@pytest.fixture
def start_platform(topology, tmp_path_factory):
    """`start_platform(rate_limits="on")` gives a test an empty platform of its own."""
    with ExitStack() as started:
        yield lambda **settings: started.enter_context(
            topology(tmp_path_factory.mktemp("platform"), **settings)
        )


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture(scope="session")
def wait_until():
    return platforms.wait_until


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """Show the end of a platform's log under a test that failed."""
    report = yield
    if report.failed:
        for value in getattr(item, "funcargs", {}).values():
            if isinstance(value, platforms.Platform):
                report.sections.append(("platform log", value.log()[-6000:]))
    return report
