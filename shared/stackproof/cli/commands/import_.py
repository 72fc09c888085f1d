"""`stackproof import`"""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Final

import click

from stackproof.cli import sending
from stackproof.cli.connecting import with_client
from stackproof.cli.failures import Failure
from stackproof.cli.printing import progress_bar, say

if TYPE_CHECKING:
    from stackproof.client import Client, Record

SUFFIXES: Final = (".ttr", ".json", ".txt")


@click.command("import")
@click.argument(
    "paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@sending.wait_option
@click.option("--json", "as_json", is_flag=True, help="Print each record, or {error}, as JSON.")
@with_client
def command(client: "Client", paths: tuple[Path, ...], wait: int, as_json: bool) -> None:
    """Send TETR.IO 40 LINES and Jstris 40-line Sprint replays, and wait for their verdicts.

    A FILE may be a folder of them, or - for standard input. Sending one again is harmless. The
    exit code is 1 if any is refused or rejected, and otherwise 3 if a verdict or the server is
    still to come.
    """
    files = list(_files_in(paths))
    statuses: Counter[str] = Counter()
    with progress_bar() as track:
        sent = [
            _send(client, file) for file in track(files, total=len(files), description="Sending")
        ]
    outcomes = sending.with_verdicts(client, sent, wait)
    for number, (file, outcome) in enumerate(zip(files, outcomes, strict=True), 1):
        sending.show(outcome, client.url, as_json, f"[{number}/{len(files)}] {file}: ")
        statuses[sending.status_of(outcome)] += 1
    if len(files) > 1:
        say(", ".join(f"{count:,} {status}" for status, count in statuses.most_common()), err=True)
    raise SystemExit(sending.exit_code(statuses, waited=wait > 0))


def _files_in(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif found := sorted(each for each in path.iterdir() if each.suffix.lower() in SUFFIXES):
            yield from found
        else:
            raise Failure(f"the folder {path} has no file that ends in {', '.join(SUFFIXES)}")


def _send(client: "Client", path: Path) -> "Record | sending.Refused":
    from stackproof.runs import MAX_BYTES

    try:
        with click.open_file(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        return sending.Refused("unreadable", (error.strerror or str(error)).lower())
    if len(data) > MAX_BYTES:
        return sending.Refused("too_large", f"it is over the limit of {MAX_BYTES:,} bytes")
    return sending.attempt(lambda: client.import_replay(data, wait=0))
