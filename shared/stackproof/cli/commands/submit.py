"""`stackproof submit`"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO, Final

import click

from stackproof.cli.connecting import with_client
from stackproof.cli.failures import REFUSED
from stackproof.cli.printing import print_json, say
from stackproof.cli.verdicts import EXIT_CODES, verdict_line

if TYPE_CHECKING:
    from stackproof.client import ApiError, Client, Record
    from stackproof.runs import Run, RunError

    Outcome = Record | RunError | ApiError

# Runs go ahead of their verdicts by this many, so that the server can judge them together.
BATCH: Final = 50
# The refusals of one run. Any other would meet every run that follows, too.
ONE_RUNS_FAULT: Final = (400, 409, 413, 422)


@click.command("submit")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--wait",
    metavar="SECONDS",
    type=click.IntRange(min=0),
    default=60,
    show_default=True,
    help="How long to wait for a verdict.",
)
@click.option("--json", "as_json", is_flag=True, help="Print each record, or {error}, as JSON.")
@with_client
def command(client: "Client", file: BinaryIO, wait: int, as_json: bool) -> None:
    """Send runs and wait for their verdicts.

    FILE (- for standard input) holds a run, or one on each line. Each gets a verdict, and
    sending one again is harmless. The exit code is 1 if any is refused or rejected, and
    otherwise 3 if a verdict or the server is still to come.
    """
    from stackproof.runs import scan_runs

    codes = set()
    for outcome in _outcomes(client, scan_runs(file.read()), wait):
        _print(outcome, client.url, as_json)
        if isinstance(outcome, Exception):
            codes.add(REFUSED)
        elif wait or outcome["status"] != "pending":
            codes.add(EXIT_CODES.get(outcome["status"], 0))
    raise SystemExit(min(codes - {0}, default=0))


def _outcomes(client: "Client", runs: Iterable["Run | RunError"], wait: int) -> Iterator["Outcome"]:
    numbered = enumerate(runs, 1)
    while batch := list(islice(numbered, BATCH)):
        for outcome in [_send(client, run, number) for number, run in batch]:
            if wait and isinstance(outcome, dict) and outcome["status"] == "pending":
                outcome = client.record(outcome["id"], wait=wait)
                if outcome["status"] == "pending":
                    wait = 0  # The runs behind it would each wait as long, and in vain.
            yield outcome


def _send(client: "Client", run: "Run | RunError", number: int) -> "Outcome":
    from stackproof.client import ApiError

    if isinstance(run, Exception):
        return run
    try:
        return client.submit(run, wait=0)
    except ApiError as error:
        if error.status not in ONE_RUNS_FAULT:
            raise
        return ApiError(error.code, f"run {number}: {error.detail}", error.status)


def _print(outcome: "Outcome", url: str, as_json: bool) -> None:
    if not isinstance(outcome, Exception):
        if as_json:
            print_json(outcome)
        else:
            say(verdict_line(outcome, url))
    elif as_json:
        print_json({"error": {"code": outcome.code, "detail": outcome.detail}})
    else:
        say(f"refused: {outcome.detail} ({outcome.code})", err=True)
