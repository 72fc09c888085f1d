"""`stackproof submit`"""

from typing import TYPE_CHECKING, BinaryIO

import click

from stackproof.cli import sending
from stackproof.cli.connecting import with_client
from stackproof.cli.failures import Failure

if TYPE_CHECKING:
    from stackproof.client import Client, Record
    from stackproof.runs import Run, RunError


@click.command("submit")
@click.argument("file", type=click.File("rb"))
@sending.wait_option
@click.option("--json", "as_json", is_flag=True, help="Print each record, or {error}, as JSON.")
@with_client
def command(client: "Client", file: BinaryIO, wait: int, as_json: bool) -> None:
    """Send runs and wait for their verdicts.

    FILE (- for standard input) holds a run, or one on each line. Each gets a verdict, and
    sending one again is harmless. The exit code is 1 if any is refused or rejected, and
    otherwise 3 if a verdict or the server is still to come.
    """
    from stackproof.imports import is_import
    from stackproof.runs import scan_runs

    if is_import(data := file.read()):
        raise Failure("this is a TETR.IO or Jstris replay; send it with `stackproof import`")
    sent = (_send(client, run, number) for number, run in enumerate(scan_runs(data), 1))
    statuses = set()
    for outcome in sending.with_verdicts(client, sent, wait):
        sending.show(outcome, client.url, as_json)
        statuses.add(sending.status_of(outcome))
    raise SystemExit(sending.exit_code(statuses, waited=wait > 0))


def _send(client: "Client", run: "Run | RunError", number: int) -> "Record | sending.Refused":
    if isinstance(run, Exception):
        return sending.Refused(run.code, run.detail)
    return sending.attempt(lambda: client.submit(run, wait=0), f"run {number}: ")
