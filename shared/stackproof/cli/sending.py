"""Sending many games to a server: one game's refusal stops no other."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Final, NamedTuple

import click

from stackproof.cli.failures import REFUSED
from stackproof.cli.printing import print_json, say
from stackproof.cli.verdicts import EXIT_CODES, verdict_line

if TYPE_CHECKING:
    from stackproof.client import Client, Record

# Games go ahead of their verdicts by this many, so that the server can judge them together.
BATCH: Final = 50
# The refusals of one game. Any other would meet every game that follows, too.
ONE_GAMES_FAULT: Final = (400, 409, 413, 422)

wait_option = click.option(
    "--wait",
    metavar="SECONDS",
    type=click.IntRange(min=0),
    default=60,
    show_default=True,
    help="How long to wait for a verdict.",
)


class Refused(NamedTuple):
    code: str
    detail: str


def attempt(send: Callable[[], "Record"], place: str = "") -> "Record | Refused":
    from stackproof.client import ApiError

    try:
        return send()
    except ApiError as error:
        if error.status not in ONE_GAMES_FAULT:
            raise
        return Refused(error.code, place + error.detail)


def with_verdicts(
    client: "Client", sent: Iterable["Record | Refused"], wait: int
) -> Iterator["Record | Refused"]:
    """The same outcomes in the same order, each once it is judged or `wait` seconds have passed."""
    sent = iter(sent)
    while batch := list(islice(sent, BATCH)):
        for outcome in batch:
            if wait and not isinstance(outcome, Refused) and outcome["status"] == "pending":
                outcome = client.record(outcome["id"], wait=wait)
                if outcome["status"] == "pending":
                    wait = 0  # The games behind it would each wait as long, and in vain.
            yield outcome


def show(outcome: "Record | Refused", url: str, as_json: bool, place: str = "") -> None:
    if isinstance(outcome, Refused) and as_json:
        print_json({"error": outcome._asdict()})
    elif isinstance(outcome, Refused):
        say(f"{place}refused: {outcome.detail} ({outcome.code})", err=True)
    elif as_json:
        print_json(outcome)
    else:
        say(place + verdict_line(outcome, url))


def status_of(outcome: "Record | Refused") -> str:
    return "refused" if isinstance(outcome, Refused) else outcome["status"]


def exit_code(statuses: Iterable[str], *, waited: bool) -> int:
    """A refusal or a rejection outranks a verdict that is still to come."""
    codes = {"refused": REFUSED, **EXIT_CODES} | ({} if waited else {"pending": 0})
    return min({codes.get(status, 0) for status in statuses} - {0}, default=0)
