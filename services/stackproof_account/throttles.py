"""Rate limits on everything that hashes a password.

Hundreds of players may share one address, and one of them may be guessing. So nothing is counted
by name alone, and an address's wrong guesses never use up the log-ins of those who are not guessed
at. Each device at an address has its own count at a name. A guesser can pose as many devices, so
those also share a larger count, from which only a device known to the account is exempt.
"""

from contextlib import suppress
from typing import Final

import redis
from flask import Response, g
from flask_limiter import RateLimitExceeded
from limits import RateLimitItem, parse

from stackproof_account import accounts, devices
from stackproof_account.tokens import Grant
from stackproof_service.http.rate_limits import (
    by_address,
    by_player,
    limiter,
    rate_limit,
    seconds_until_allowed,
)
from stackproof_service.identity.players import name_key
from stackproof_service.problems import RATE_LIMITED, Problem

SIGN_UPS: Final = "1000/minute;3000/day"
GUESSES: Final = "10/minute;30/hour"
GUESSES_OF_ALL_DEVICES: Final = "30/minute;90/hour"
# Wrong passwords from one address, at all names together. Above the first figure it is suspect and
# gets fewer guesses at each name; above the second, only known devices log in from it.
SUSPECT_ABOVE: Final = parse("200/hour")
BLOCKED_ABOVE: Final = parse("5000/hour")
GUESSES_WHEN_SUSPECT: Final = "3/10 minutes"
GUESSES_OF_ALL_DEVICES_WHEN_SUSPECT: Final = "9/10 minutes"


def _was_refused(response: Response) -> bool:
    return response.status_code in (401, 403)


def _succeeded(response: Response) -> bool:
    return response.status_code < 300


def _by_guesser() -> str:
    return str(g.guesser)


def _by_guessers_device() -> str:
    return f"{g.guesser} {devices.label()}"


def _is_unsuspected() -> bool:
    return not g.is_suspect


sign_ups = rate_limit(SIGN_UPS, by_address, deduct_when=_succeeded)
changes = rate_limit("60/minute", by_player)
settings_changes = rate_limit("120/minute", by_player)
# For the routes on which a stolen token could be used to guess its owner's password.
password_checks = rate_limit(GUESSES, by_player)


def log_in(username: str, password: str) -> Grant:
    """Log in, unless this caller has guessed wrongly too often."""
    player = accounts.find(username)
    if player and devices.is_known_to(player):
        g.guesser, g.is_suspect = f"device {player.id}", False
    else:
        # By id, or each of a player's former names would be worth as many guesses again.
        g.guesser = f"{by_address()} {player.id if player else name_key(username)}"
        g.is_suspect = _address_exceeds(SUSPECT_ABOVE)
        # Names are public, so refusing an unknown one unchecked gives nothing away.
        if g.is_suspect and (player is None or _address_exceeds(BLOCKED_ABOVE)):
            raise _too_many_guesses(60)
    try:
        return _log_in(username, password)
    except RateLimitExceeded as error:
        if error.limit.deduct_when is _succeeded:
            raise
        raise _too_many_guesses(seconds_until_allowed()) from error
    except Problem as problem:
        if problem.refusal is accounts.BAD_CREDENTIALS:
            _count_wrong_guess()
        raise


@rate_limit("120/minute", _by_guesser, deduct_when=_succeeded)
@rate_limit(GUESSES, _by_guessers_device, deduct_when=_was_refused)
@rate_limit(GUESSES_OF_ALL_DEVICES, _by_guesser, deduct_when=_was_refused)
@rate_limit(
    GUESSES_WHEN_SUSPECT, _by_guessers_device, deduct_when=_was_refused, exempt_when=_is_unsuspected
)
@rate_limit(
    GUESSES_OF_ALL_DEVICES_WHEN_SUSPECT,
    _by_guesser,
    deduct_when=_was_refused,
    exempt_when=_is_unsuspected,
)
def _log_in(username: str, password: str) -> Grant:
    return accounts.log_in(username, password, devices.name())


def _address_exceeds(limit: RateLimitItem) -> bool:
    with suppress(redis.RedisError):
        return limiter.enabled and not limiter.limiter.test(limit, "wrong guesses", by_address())
    return False


def _count_wrong_guess() -> None:
    with suppress(redis.RedisError):
        for limit in (SUSPECT_ABOVE, BLOCKED_ABOVE) if limiter.enabled else ():
            limiter.limiter.hit(limit, "wrong guesses", by_address())


def _too_many_guesses(wait: int) -> Problem:
    return RATE_LIMITED(
        f"too many wrong passwords have come from your address; check the name and try again in "
        f"{wait} s, or use a recovery code or a browser in which you have logged in before",
        retry_after=wait,
    )
