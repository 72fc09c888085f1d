"""The tokens that `stackproof login` remembers, one for each server, in a private file."""

import json
import os
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

import click

from stackproof.cli.failures import Failure


@dataclass(frozen=True)
class Login:
    url: str
    username: str
    token: str
    pasted: bool = False
    """The token was made elsewhere and may be in use there, so logging out leaves it valid."""


def logins_file() -> Path:
    folder = os.environ.get("STACKPROOF_CONFIG") or click.get_app_dir("stackproof")
    return Path(folder) / "logins.json"


def find(url: str | None) -> Login | None:
    """The log-in for a server; with no server named, the latest one."""
    return next((login for login in reversed(_read()) if url in (None, login.url)), None)


def remember(login: Login) -> None:
    _write([*(other for other in _read() if other.url != login.url), login])


def forget(url: str) -> None:
    _write([login for login in _read() if login.url != url])


def _read() -> list[Login]:
    path = logins_file()
    try:
        entries = json.loads(path.read_bytes())["logins"]
        return [
            Login(str(it["url"]), str(it["username"]), str(it["token"]), bool(it.get("pasted")))
            for it in entries
        ]
    except FileNotFoundError:
        return []
    except (ValueError, LookupError, TypeError):
        raise Failure(f"{path} is damaged; delete it and log in again") from None


def _write(logins: list[Login]) -> None:
    path = logins_file()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The new file is private from its first byte, and replaces the old one whole or not at all.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
        json.dump({"logins": [asdict(login) for login in logins]}, file, indent=2)
    Path(file.name).replace(path)
