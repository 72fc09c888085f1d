import pytest

from tests.support.venue import open_venue


@pytest.fixture(scope="module")
def venue(tmp_path_factory):
    with open_venue(tmp_path_factory.mktemp("venue")) as opened:
        yield opened
