"""Settings, read once from `STACKPROOF_*` environment variables."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

LOG_LEVELS = ("debug", "info", "warning", "error")


class SettingError(Exception):
    """A setting is missing or makes no sense."""


@dataclass(frozen=True)
class Settings:
    """Each property is one variable: `redis_url` is `STACKPROOF_REDIS_URL`."""

    environment: Mapping[str, str] = field(repr=False)

    def database_url(self, service: str) -> str:
        name = f"{service.upper()}_DATABASE_URL"
        if url := self._text(name):
            return url
        if data := self._text("DATA"):
            return f"sqlite:///{Path(data).resolve() / service}.db"
        raise SettingError(f"set STACKPROOF_{name}, or STACKPROOF_DATA to a folder for SQLite")

    @property
    def redis_url(self) -> str:
        url = self._text("REDIS_URL")
        if not url.startswith(("redis://", "rediss://", "unix://")):
            raise SettingError("set STACKPROOF_REDIS_URL to a redis://, rediss:// or unix:// URL")
        return url

    @property
    def secrets(self) -> list[str]:
        """The last one signs, and all of them verify."""
        secrets = [part.strip() for part in self._text("SECRETS").split(",") if part.strip()]
        if not secrets or min(map(len, secrets)) < 16:
            raise SettingError(
                "set STACKPROOF_SECRETS to one or more secrets of at least 16 characters, "
                "separated by commas"
            )
        return secrets

    @property
    def rate_limits(self) -> bool:
        return self._choice("RATE_LIMITS", ("on", "off"), default="on") == "on"

    @property
    def trusted_proxies(self) -> int:
        return int(self._number("TRUSTED_PROXIES", 0))

    @property
    def log_level(self) -> str:
        return self._choice("LOG_LEVEL", LOG_LEVELS, default="info")

    @property
    def batches_in_flight(self) -> int:
        return max(1, int(self._number("BATCHES_IN_FLIGHT", 2)))

    @property
    def max_average_pps(self) -> float:
        return self._number("MAX_AVERAGE_PPS", 10)

    @property
    def max_burst_pps(self) -> float:
        return self._number("MAX_BURST_PPS", 15)

    @property
    def min_gap_variation(self) -> float:
        return self._number("MIN_GAP_VARIATION", 0.05)

    def check(self) -> None:
        """Read every setting, so that a wrong one stops the start and not a later request."""
        for name, attribute in vars(Settings).items():
            if isinstance(attribute, property):
                getattr(self, name)

    def _text(self, name: str) -> str:
        return self.environment.get(f"STACKPROOF_{name}", "").strip()

    def _choice(self, name: str, choices: tuple[str, ...], default: str) -> str:
        text = self._text(name).lower() or default
        if text not in choices:
            raise SettingError(f"STACKPROOF_{name} is {text!r}; use one of {', '.join(choices)}")
        return text

    def _number(self, name: str, default: float) -> float:
        text = self._text(name)
        try:
            number = float(text or default)
        except ValueError:
            number = math.nan
        if not 0 <= number < math.inf:
            raise SettingError(f"STACKPROOF_{name} is {text!r}; use a number that is 0 or more")
        return number


@cache
def settings() -> Settings:
    return Settings(dict(os.environ))
