"""The client's files, under addresses that a browser may cache for good.

A page is a hundred modules that import each other by relative paths. The shell loads the first
from a folder named after the contents of them all, so a reload asks for none of them again, and
any change gives them all new addresses.
"""

import hashlib
import os
import time
from functools import lru_cache
from pathlib import Path
from typing import Final

from flask import Response, send_from_directory

STATIC: Final = Path(__file__).parent / "static"
RULE: Final = "/static/@<version>/<path:name>"


def shell() -> str:
    """index.html. Its import map stays as it is, since the security policy holds its hash."""
    page = (STATIC / "index.html").read_text(encoding="utf-8")
    return page.replace('="/static/', f'="/static/@{current_version()}/')


def send_asset(version: str, name: str) -> Response:
    """A tab that has been open since another version gets today's file, but may not keep it."""
    response = send_from_directory(STATIC, name)
    if version == current_version():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def current_version() -> str:
    """Checked once a second, so that an edit shows without a restart."""
    return _version_at(int(time.monotonic()))


@lru_cache(1)
def _version_at(_second: int) -> str:
    files = (Path(folder, name) for folder, _, names in os.walk(STATIC) for name in names)
    return _digest(tuple((file, file.stat().st_mtime_ns) for file in sorted(files)))


@lru_cache(1)
def _digest(files: tuple[tuple[Path, int], ...]) -> str:
    """Of names and contents alone, so that all servers of one release agree."""
    digest = hashlib.sha256()
    for file, _modified in files:
        digest.update(file.relative_to(STATIC).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:12]
