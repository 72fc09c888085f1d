"""`stackproof leaderboard`"""

from itertools import islice
from typing import TYPE_CHECKING, Any, Final

import click

from stackproof.catalog import MODES
from stackproof.cli.connecting import with_client
from stackproof.cli.figures import figure
from stackproof.cli.printing import duration, print_json, print_table, say

if TYPE_CHECKING:
    from stackproof.client import BoardEntry, Client

HEADINGS: Final = ("Rank", "Player", "Country", "Result", "Timing", "Date", "Run")


def _one_of(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


@click.command("leaderboard", epilog=f"Modes: {', '.join(MODES)}.")
@click.argument("mode")
@click.option("--period", type=_one_of("all", "day", "week", "month"), help="Default: all.")
@click.option("--date", metavar="YYYY-MM-DD", help="A day in that period, in UTC. Default: today.")
@click.option("--timing", type=_one_of("live", "any"), help="Default: live; for imports, any.")
@click.option("--division", type=_one_of("human", "bot"), help="Default: human.")
@click.option("--stage", metavar="ID", help="The stage, in a puzzle mode.")
@click.option("--country", metavar="CODE", help="Only players from this country.")
@click.option("--around", metavar="USERNAME", help="The part of the board around this player.")
@click.option("--following", is_flag=True, default=None, help="Only you and those you follow.")
@click.option("--rules", metavar="N", type=int, help="The rules version. Default: the current one.")
@click.option(
    "--limit", type=click.IntRange(min=1), default=20, show_default=True, help="Entries to show."
)
@click.option("--json", "as_json", is_flag=True, help="Print {entries, total} as JSON.")
@with_client
def command(client: "Client", mode: str, limit: int, as_json: bool, **filters: Any) -> None:
    """Show a mode's board: each player's best run."""
    from stackproof.client import segment
    from stackproof.client.connection import LARGEST_PAGE

    mode = mode.lower()
    entries: list[BoardEntry] = []
    path = f"/leaderboards/{segment(mode)}"
    for page in client.pages(path, limit=min(limit, LARGEST_PAGE), **filters):
        entries += islice(page["entries"], limit - len(entries))
        if len(entries) == limit:
            break
    if as_json:
        print_json({"entries": entries, "total": page["total"]})
    elif entries:
        rows = (_row(mode, entry, filters["timing"]) for entry in entries)
        print_table(HEADINGS, rows, right=("Rank", "Result"))
        say(f"{len(entries):,} of {page['total']:,}")
    else:
        say(f"Nobody is on this board yet.{_other_boards(filters, page)}")
    if page.get("notice") and not as_json:
        say(page["notice"])


def _row(mode: str, entry: "BoardEntry", timing: str | None) -> tuple[object, ...]:
    # The live board is in the order of ranked_ms, and the other in that of the log's own time.
    ranked_ms = None if timing == "any" else entry["ranked_ms"]
    return (
        entry["rank"],
        entry["player"]["username"],
        entry["country"],
        duration(ranked_ms) if ranked_ms else _result(mode, entry["result"] or {}),
        "paced" if entry["paced"] else entry["timing"],
        entry["received_at"][:10],
        entry["run_id"],
    )


def _result(mode: str, result: dict[str, Any]) -> str:
    """Steps are shown where there are any, since they break a tie."""
    return figure(mode, result) + (f" in {result['steps']:,} steps" if "steps" in result else "")


def _other_boards(filters: dict[str, Any], page: dict[str, Any]) -> str:
    hints = []
    if not filters["timing"] and not filters["stage"] and not page.get("notice"):
        hints.append(" Offline runs show with --timing any.")
    if not filters["division"]:
        hints.append(" Bots show with --division bot.")
    return "".join(hints)
