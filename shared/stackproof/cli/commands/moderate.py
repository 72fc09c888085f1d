"""`stackproof moderate`"""

import heapq
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, Final

import click

from stackproof.cli.connecting import with_client
from stackproof.cli.failures import TRY_LATER
from stackproof.cli.figures import figure, progress
from stackproof.cli.printing import print_json, print_table, say
from stackproof.cli.verdicts import verdict_line

if TYPE_CHECKING:
    from stackproof.client import Client

LOGS: Final = ("/admin/logs/runs", "/admin/logs/accounts")

json_option = click.option("--json", "as_json", is_flag=True, help="Print {entries} as JSON.")
limit_option = click.option(
    "--limit", type=click.IntRange(min=1), default=50, show_default=True, help="Entries to show."
)


def reason_option(*, required: bool = False, seen_by: str) -> Callable[[Any], Any]:
    return click.option("--reason", required=required, help=f"Why. {seen_by} can read it.")


@click.group("moderate")
def command() -> None:
    """Decide about runs and players. It needs the moderator role."""


@command.command()
@limit_option
@json_option
@with_client
def queue(client: "Client", limit: int, as_json: bool) -> None:
    """List held, reported and flagged runs: tournaments' first, and then the oldest."""
    entries = list(islice(client.entries("/admin/runs/queue"), limit + 1))
    if as_json:
        print_json({"entries": entries[:limit]})
    elif entries:
        rows = (row for entry in entries[:limit] for row in _queue_rows(entry))
        print_table(("Run", "Player", "Mode", "Result", "Why"), rows, right=("Result",))
        more = " More are waiting: raise --limit." if len(entries) > limit else ""
        say(f"Watch one at {client.url}/watch/RUN.{more}")
    else:
        say("No run is waiting for a moderator.")


@command.command()
@click.argument("run_id")
@click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
@with_client
def show(client: "Client", run_id: str, as_json: bool) -> None:
    """Show a run's verdict, reports and fair-play evidence, and its player's history."""
    from stackproof.client import segment

    case = client.request("GET", f"/admin/runs/{segment(run_id)}")
    if as_json:
        print_json(case)
        return
    say(verdict_line(case["run"], client.url))
    for report in case["reports"]:
        closed = "" if report["open"] else " (closed)"
        say(f"Reported by {report['by']['username']}{closed}: {report['reason']}")
    for line in _fair_play_lines(case["fair_play"]) if case["fair_play"] else ():
        say(line)
    player, name = case["player"], case["run"]["player"]["username"]
    counts = [f"{count:,} {status}" for status, count in player["runs"].items() if count]
    counts.append(f"{player['reported_runs']:,} reported")
    say(f"Runs of {name}{' (banned)' if player['banned'] else ''}: {', '.join(counts)}.")
    if player["decisions"]:
        _print_log(player["decisions"])


@command.command()
@click.argument("run_id")
@reason_option(seen_by="Moderators")
@with_client
def approve(client: "Client", run_id: str, reason: str | None) -> None:
    """Put a run on its boards, and close its reports."""
    _decide(client, run_id, "approve", reason)


@command.command()
@click.argument("run_id")
@reason_option(required=True, seen_by="Anyone")
@with_client
def remove(client: "Client", run_id: str, reason: str) -> None:
    """Take a run off its boards. The player's next best takes its place."""
    _decide(client, run_id, "remove", reason)


@command.command()
@click.argument("run_id")
@reason_option(seen_by="Moderators")
@with_client
def restore(client: "Client", run_id: str, reason: str | None) -> None:
    """Undo a removal."""
    _decide(client, run_id, "restore", reason)


@command.command()
@click.argument("run_id")
@reason_option(seen_by="Moderators")
@with_client
def undo(client: "Client", run_id: str, reason: str | None) -> None:
    """Take back the last decision on a run, and reopen its reports."""
    _decide(client, run_id, "undo", reason)


@command.command()
@click.argument("username")
@reason_option(required=True, seen_by="Moderators and the player")
@with_client
def ban(client: "Client", username: str, reason: str) -> None:
    """Take a player off every board, and refuse their runs."""
    player = client.request("POST", _ban_of(username), json={"reason": reason}, repeatable=True)
    say(f"{player['username']} is banned.")


@command.command()
@click.argument("username")
@reason_option(seen_by="Moderators and the player")
@with_client
def unban(client: "Client", username: str, reason: str | None) -> None:
    """Lift a ban. The player's runs return to the boards."""
    player = client.request("DELETE", _ban_of(username), json={"reason": reason}, repeatable=True)
    say(f"{player['username']} is not banned.")


@command.command()
@click.argument("username")
@click.argument("new_name")
@reason_option(required=True, seen_by="Moderators and the player")
@with_client
def rename(client: "Client", username: str, new_name: str, reason: str) -> None:
    """Give a player another name. The old one leads nowhere, so tell them the new one."""
    from stackproof.client import segment

    body = {"username": new_name, "reason": reason}
    player = client.request("PATCH", f"/admin/players/{segment(username)}", json=body)
    say(f"{username} is now {player['username']}.")


@command.command()
@limit_option
@json_option
@with_client
def log(client: "Client", limit: int, as_json: bool) -> None:
    """Show what has been done to runs and to players, newest first."""
    joined = heapq.merge(*map(client.entries, LOGS), key=lambda entry: entry["at"], reverse=True)
    entries = list(islice(joined, limit))
    if as_json:
        print_json({"entries": entries})
    else:
        _print_log(entries)


def _fair_play_lines(found: dict[str, Any]) -> Iterator[str]:
    for flag in found["flags"]:
        yield f"Flagged{' (strong)' if flag['strong'] else ''}: {flag['text']}"
    if (level := found["level"]) and level["jump"]:
        yield f"It beats their best of {level['earlier_runs']:,} runs by {level['gain']:.0%}."
    if (tickets := found["tickets"]) and tickets["many"]:
        yield f"They left {tickets['unused']:,} tickets unused in the hour before it."


def _print_log(entries: list[dict[str, Any]]) -> None:
    rows = (
        (entry["at"], entry["by"]["username"], entry["action"], entry["subject"], entry["reason"])
        for entry in entries
    )
    print_table(("Time", "By", "Action", "Subject", "Reason"), rows)


def _queue_rows(entry: dict[str, Any]) -> Iterator[tuple[object, ...]]:
    """One row for each cause; the run is named on the first."""
    run = entry["run"]
    causes = [f"held: {run['reason']['detail']}"] if run["status"] == "held" else []
    causes += [f"reported by {one['by']['username']}: {one['reason']}" for one in entry["reports"]]
    causes += [f"flagged: {flag['text']}" for flag in entry["flags"]]
    mode = " ".join(filter(None, (run["mode"], run["stage"])))
    mode += " (tournament)" if entry["urgent"] else ""
    if run["unfinished"]:
        result = f"unfinished, {progress(run['mode'], run['result'])}"
    else:
        result = figure(run["mode"], run["result"]) if run["result"] else run["status"]
    about: tuple[object, ...] = (run["id"], run["player"]["username"], mode, result)
    for cause in causes or [run["status"]]:
        yield (*about, cause)
        about = (None,) * len(about)


def _decide(client: "Client", run_id: str, action: str, reason: str | None) -> None:
    from stackproof.client import segment

    path = f"/admin/runs/{segment(run_id)}/{action}"
    record = client.request("POST", path, params={"wait": 30}, json={"reason": reason})
    say(verdict_line(record, client.url))
    if record["status"] == "pending":
        say("The decision is stored, and reaches the boards once the workers catch up.", err=True)
        sys.exit(TRY_LATER)


def _ban_of(username: str) -> str:
    from stackproof.client import segment

    return f"/admin/players/{segment(username)}/ban"
