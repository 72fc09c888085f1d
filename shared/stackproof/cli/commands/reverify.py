"""`stackproof reverify`"""

import sys
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Final

import click

from stackproof.cli.connecting import with_client
from stackproof.cli.failures import REFUSED
from stackproof.cli.printing import print_json, print_table, say

if TYPE_CHECKING:
    from stackproof.client import Client

STATUSES: Final = ("verified", "rejected", "held", "removed")
LOOK_EVERY: Final = 1


def _instant(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise click.BadParameter("use a time like 2030-01-31 or 2030-01-31T18:00Z") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat()


@click.command("reverify")
@click.argument("run_ids", nargs=-1, metavar="[RUN_ID]...")
@click.option("--all", "everything", is_flag=True, help="Every stored run.")
@click.option("--mode", help="Only this mode's runs.")
@click.option("--player", metavar="USERNAME", help="Only this player's runs.")
@click.option("--status", type=click.Choice(STATUSES, case_sensitive=False), help="Only these.")
@click.option("--since", metavar="TIME", callback=_instant, help="Received at or after this (UTC).")
@click.option("--until", metavar="TIME", callback=_instant, help="Received before this (UTC).")
@click.option("--reason", help="Why, for the moderation log.")
@click.option("--resume", metavar="ID", help="Follow a re-verification that was started earlier.")
@click.option("--json", "as_json", is_flag=True, help="Print {id, total, differences} as JSON.")
@with_client
def command(
    client: "Client",
    everything: bool,
    reason: str | None,
    resume: str | None,
    as_json: bool,
    **filters: Any,
) -> None:
    """Judge stored runs again, and show the verdicts that change.

    It needs the admin role. The new verdicts replace the old; decisions of moderators stand.
    The exit code is 1 if any verdict changed.
    """
    from stackproof.client import segment

    # An empty text, as from an unset shell variable, must not widen the choice.
    choice = {name: value for name, value in filters.items() if value not in (None, ())}
    if [bool(choice), everything, resume is not None].count(True) != 1:
        raise click.UsageError("give run ids or filters, or else --all, or else --resume")
    if resume is None:
        body = choice | ({"reason": reason} if reason else {})
        resume = client.request("POST", "/admin/reverifications", json=body)["id"]
        say(f"Started. If interrupted, it goes on: follow it with --resume {resume}", err=True)
    path = f"/admin/reverifications/{segment(resume)}"
    total = _await_end(client, path)
    differences = list(client.entries(f"{path}/differences"))
    if as_json:
        print_json({"id": resume, "total": total, "differences": differences})
    else:
        if differences:
            rows = (row for difference in differences for row in _rows(difference))
            print_table(("Run", "Field", "Before", "After"), rows)
        say(f"{len(differences):,} of {total:,} verdicts changed.")
    if differences:
        sys.exit(REFUSED)


def _await_end(client: "Client", path: str) -> int:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Judging", total=None)
        while True:
            next_look = time.monotonic() + LOOK_EVERY
            job = client.request("GET", path, params={"wait": LOOK_EVERY})
            progress.update(bar, total=job["total"], completed=job["total"] - job["pending"])
            if job["status"] == "finished":
                return int(job["total"])
            time.sleep(max(0, next_look - time.monotonic()))  # A crowded server does not wait.


def _rows(difference: dict[str, Any]) -> Iterator[tuple[object, ...]]:
    before, after = _flat(difference["before"]), _flat(difference["after"])
    for name in {"status": None, **before, **after}:
        if before.get(name) != after.get(name):
            yield difference["run_id"], name, before.get(name), after.get(name)


def _flat(verdict: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in verdict.items():
        inner = value.items() if isinstance(value, dict) else [("", value)]
        flat |= {f"{name}.{part}".removesuffix("."): item for part, item in inner}
    return flat
