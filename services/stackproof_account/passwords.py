"""Hashing passwords with Argon2id.

It is slow by design: do it only in a route marked `@costly`, and never inside a transaction.
"""

import secrets
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def hash_of(password: str) -> str:
    return _hasher.hash(_normal(password))


def matches(password: str, stored: str | None) -> bool:
    """With no hash to match, this takes as long as with one."""
    against = stored or _decoy()
    try:
        return _hasher.verify(against, _normal(password))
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
