"""Rate limits on everything that hashes a password.

No limit counts by name alone, for then a stranger's wrong guesses would lock the owner out.
"""

from flask import Response, g

from stackproof_account import accounts
from stackproof_account.tokens import Grant
from stackproof_service.http.rate_limits import by_address, by_player, rate_limit
from stackproof_service.identity.players import name_key

GUESSES = "10/minute;30/hour"


def _was_refused(response: Response) -> bool:
    return response.status_code in (401, 403)


def _by_address_and_name() -> str:
    return f"{by_address()} {g.name_tried}"


# Wide enough for a hall of players behind one address.
sign_ups = rate_limit("60/minute;1000/day", by_address)
log_ins = rate_limit("120/minute", by_address)
changes = rate_limit("60/minute", by_player)
# For the routes on which a stolen token could be used to guess its owner's password.
password_checks = rate_limit(GUESSES, by_player)


def log_in(username: str, password: str) -> Grant:
    """Log in, unless this address has guessed wrongly at this name too often."""
    g.name_tried = name_key(username)
    return _log_in(username, password)


@rate_limit(GUESSES, _by_address_and_name, deduct_when=_was_refused)
def _log_in(username: str, password: str) -> Grant:
    return accounts.log_in(username, password)
