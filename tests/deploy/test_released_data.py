import pytest

from tests.support.platform import Caller, LocalPlatform
from tests.support.programs import need
from tests.support.released_data import (
    RELEASES,
    assert_carries_on,
    assert_opens_whole,
    unpack,
    unpack_backup,
)


def test_the_first_release_is_kept():
    assert "0.1.0.tar.xz" in [release.name for release in RELEASES]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_data_of_a_release_opens_whole_and_carries_on(release, tmp_path):
    need("redis-server")
    platform = LocalPlatform(tmp_path)
    answers = unpack(release, platform.data)
    with platform:
        assert_opens_whole(platform, answers)
        cabinet = Caller(platform.url, answers["play_token"])
        assert cabinet.post("/tickets", json={"mode": "sprint"}).status_code == 201
        assert_carries_on(platform, answers)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_backup_of_a_release_restores_whole(release, tmp_path):
    need("redis-server")
    answers = unpack(release, tmp_path / "released")
    platform = LocalPlatform(tmp_path)
    restored = platform.command("restore", unpack_backup(release, tmp_path / "backup"))
    assert restored.returncode == 0, restored.stderr
    with platform:
        assert_opens_whole(platform, answers)
