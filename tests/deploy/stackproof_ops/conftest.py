import pytest

from tests.support.platform import LocalPlatform
from tests.support.programs import need


@pytest.fixture(scope="module")
def up(tmp_path_factory):
    """A `stackproof up` that one file's tests may kill and restart, whatever the topology."""
    need("redis-server")
    with LocalPlatform(tmp_path_factory.mktemp("up")) as running:
        yield running
