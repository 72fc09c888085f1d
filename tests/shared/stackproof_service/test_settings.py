import os

import pytest

from stackproof_service.settings import SettingError, settings

SOUND = {"SECRETS": "a-secret-of-some-length", "REDIS_URL": "redis://127.0.0.1"}


@pytest.fixture
def read(monkeypatch):
    for name in [name for name in os.environ if name.startswith("STACKPROOF_")]:
        monkeypatch.delenv(name)

    def read_with(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"STACKPROOF_{name}", value)
        settings.cache_clear()
        return settings()

    yield read_with
    settings.cache_clear()


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("SECRETS", "", "set STACKPROOF_SECRETS to one or more secrets of at least 16"),
        ("SECRETS", "short", "set STACKPROOF_SECRETS to one or more secrets of at least 16"),
        ("REDIS_URL", "localhost", "set STACKPROOF_REDIS_URL to a redis://"),
        ("RATE_LIMITS", "maybe", "STACKPROOF_RATE_LIMITS is 'maybe'; use on or off"),
        ("LOG_LEVEL", "loud", "STACKPROOF_LOG_LEVEL is 'loud'; use one of debug, info"),
        ("MAX_BURST_PPS", "fast", "STACKPROOF_MAX_BURST_PPS is 'fast'; use a number that is 0"),
        ("MAX_BURST_PPS", "nan", "STACKPROOF_MAX_BURST_PPS is 'nan'; use a number that is 0"),
        ("TRUSTED_PROXIES", "-1", "STACKPROOF_TRUSTED_PROXIES is '-1'; use your proxies' addr"),
    ],
)
def test_a_wrong_setting_is_named_at_the_start(read, name, value, message):
    read(**SOUND).check()
    with pytest.raises(SettingError, match=message):
        read(**{name: value}).check()


def test_letter_case_and_spaces_do_not_matter_and_empty_means_unset(read):
    given = read(RATE_LIMITS=" OFF ", LOG_LEVEL="Warning ", MAX_AVERAGE_PPS="7.5", MAX_BURST_PPS="")
    assert (given.rate_limits, given.log_level) == (False, "warning")
    assert (given.max_average_pps, given.max_burst_pps) == (7.5, 15)


def test_a_database_needs_neither_redis_nor_a_secret(read, tmp_path):
    with pytest.raises(SettingError, match="set STACKPROOF_REPLAY_DATABASE_URL, or"):
        read().database_url("replay")
    given = read(DATA=str(tmp_path), SCORING_DATABASE_URL="postgresql://db/scoring")
    assert given.database_url("replay") == f"sqlite:///{tmp_path}/replay.db"
    assert given.database_url("scoring") == "postgresql://db/scoring"


def test_printing_the_settings_shows_no_secret(read):
    assert SOUND["SECRETS"] not in repr(read(**SOUND))
