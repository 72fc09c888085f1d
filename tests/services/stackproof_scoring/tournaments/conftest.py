import pytest

from tests.support.scoring_app import open_scoring


@pytest.fixture(scope="module")
def scoring(tmp_path_factory):
    with open_scoring(tmp_path_factory.mktemp("scoring")) as opened:
        yield opened
