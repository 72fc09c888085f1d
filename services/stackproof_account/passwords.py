"""Hashing passwords with Argon2id. It is slow by design: never do it inside a transaction."""

import secrets
import threading
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from stackproof_service.problems import UNAVAILABLE

Answer = TypeVar("Answer")

HASHES_AT_ONCE = 2
# Half of gunicorn's threads, so that a flood of log-ins leaves room for every other request.
MOST_WAITING = 128

_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# Threads of their own, not a semaphore: malloc keeps a hash's 19 MiB for each thread that made one.
_hashers = ThreadPoolExecutor(HASHES_AT_ONCE, thread_name_prefix="argon2")
_seats = threading.BoundedSemaphore(MOST_WAITING)


def hash_of(password: str) -> str:
    return _in_turn(lambda: _hasher.hash(_normal(password)))


def matches(password: str, stored: str | None) -> bool:
    """With no hash to match, this takes as long as with one."""
    against = stored or _decoy()
    try:
        return _in_turn(lambda: _hasher.verify(against, _normal(password)))
    except VerifyMismatchError:
        return False


def generate() -> str:
    return "-".join(secrets.token_hex(3) for _ in range(4))


@cache
def _decoy() -> str:
    return hash_of(secrets.token_hex())


def _normal(password: str) -> str:
    """Keyboards differ in how they encode an accented letter."""
    return unicodedata.normalize("NFKC", password)


def _in_turn(work: Callable[[], Answer]) -> Answer:
    if not _seats.acquire(blocking=False):
        raise UNAVAILABLE("too many passwords are waiting to be checked", retry_after=2)
    try:
        return _hashers.submit(work).result()
    finally:
        _seats.release()
