"""Settings, read once from `STACKPROOF_*` environment variables."""

import os
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote

from pydantic import BeforeValidator, Field, IPvAnyNetwork, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

# A type's description completes the error about a wrong value: "...; use a number that is ...".
Amount = Annotated[
    float, Field(ge=0, allow_inf_nan=False, description="a number that is 0 or more")
]
Count = Annotated[int, Field(ge=0, description="a whole number that is 0 or more")]
PositiveCount = Annotated[int, Field(ge=1, description="a whole number that is 1 or more")]
Switch = Annotated[bool, Field(description="on or off")]
LogLevel = Annotated[
    Literal["debug", "info", "warning", "error"],
    Field(description="one of debug, info, warning, error"),
]
Proxies = Annotated[
    Count | tuple[IPvAnyNetwork, ...],
    NoDecode,
    BeforeValidator(lambda text: text if str(text).isdigit() else text.replace(",", " ").split()),
    Field(description="your proxies' addresses or networks, separated by commas, or their number"),
]
Origin = Annotated[
    str,
    BeforeValidator(lambda text: text.rstrip("/")),
    Field(
        pattern=r"^((?i)https?://[\w.:\[\]-]+)?$",
        description="the address that players open, with no path, such as https://cup.example.org",
    ),
]
Secret = Annotated[str, Field(repr=False)]


class SettingError(Exception):
    """A setting is missing or makes no sense."""


class Settings(BaseSettings):
    """Each field is one variable: `log_level` is `STACKPROOF_LOG_LEVEL`. Empty means unset."""

    model_config = SettingsConfigDict(env_prefix="STACKPROOF_", env_ignore_empty=True, frozen=True)

    data: Path | None = None
    account_database_url: Secret = ""
    replay_database_url: Secret = ""
    scoring_database_url: Secret = ""
    # Checked when used, since `migrate` and `backup` need neither.
    given_redis_url: Secret = Field(default="", validation_alias="STACKPROOF_REDIS_URL")
    given_secrets: Secret = Field(default="", validation_alias="STACKPROOF_SECRETS")

    log_level: LogLevel = "info"
    rate_limits: Switch = True
    trusted_proxies: Proxies = 0
    proxy_sets_receipt_time: Switch = False

    public_url: Origin = ""  # Without it, links use the address that a request came to.
    listening_url: str = ""  # Set by `up`: the address that it tells players to open.
    webhooks_allow_private: Switch = False

    batches_in_flight: PositiveCount = 2

    max_average_pps: Amount = 10
    max_burst_pps: Amount = 15
    min_gap_variation: Amount = 0.05

    @field_validator("*", mode="before")
    @classmethod
    def _strip(cls, value: Any) -> Any:
        return value.strip() if isinstance(value, str) else value

    @field_validator("log_level", mode="before")
    @classmethod
    def _lower(cls, value: str) -> str:
        return value.lower()

    def database_url(self, service: str) -> str:
        name = f"{service}_database_url"
        if url := getattr(self, name):
            return str(url)
        if self.data:
            return f"sqlite:///{quote(str(self.data.resolve() / service))}.db"
        raise SettingError(f"set {_variable(name)}, or STACKPROOF_DATA to a folder for SQLite")

    @property
    def redis_url(self) -> str:
        if not self.given_redis_url.startswith(("redis://", "rediss://", "unix://")):
            raise SettingError("set STACKPROOF_REDIS_URL to a redis://, rediss:// or unix:// URL")
        return self.given_redis_url

    @property
    def secrets(self) -> list[str]:
        """The last one signs, and all of them verify."""
        secrets = [part.strip() for part in self.given_secrets.split(",") if part.strip()]
        if not secrets or min(map(len, secrets)) < 16:
            raise SettingError(
                "set STACKPROOF_SECRETS to one or more secrets of at least 16 characters, "
                "separated by commas"
            )
        return secrets

    def check(self) -> None:
        """Require what every service needs, so that its absence stops the start."""
        _ = self.redis_url, self.secrets


@cache
def settings() -> Settings:
    try:
        return Settings()
    except ValidationError as refusal:
        error = refusal.errors()[0]
        name = str(error["loc"][0])
        wanted = Settings.model_fields[name].description
        advice = f"use {wanted}" if wanted else error["msg"]
        given = os.environ.get(_variable(name), error["input"])
        raise SettingError(f"{_variable(name)} is {given!r}; {advice}") from None


def _variable(field: str) -> str:
    return f"STACKPROOF_{field.upper()}"
