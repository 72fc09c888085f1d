"""`stackproof audit`"""

import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Final

import click

from stackproof.cli.failures import REFUSED, TRY_LATER, clear_failures
from stackproof.cli.printing import print_json, progress_bar, say

if TYPE_CHECKING:
    from stackproof.audit import Finding, Report

PERIODS: Final = ("all", "day", "week", "month")


@click.command("audit")
@click.argument("url", envvar="STACKPROOF_URL")
@click.option("--mode", "modes", metavar="MODE", multiple=True, help="Only this mode. Repeatable.")
@click.option(
    "--period",
    "periods",
    type=click.Choice(PERIODS, case_sensitive=False),
    multiple=True,
    help="Only this period. Repeatable.",
)
@click.option(
    "--date",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="Which day, week and month, in UTC. Default: today's.",
)
@click.option("--country", metavar="CODE", help="This country's boards, not the world's.")
@click.option(
    "--wait",
    type=click.IntRange(0, 3600),
    metavar="SECONDS",
    default=30,
    show_default=True,
    help="How long to wait for runs that are being judged again.",
)
@click.option(
    "--fairplay",
    is_flag=True,
    help="Also list people's runs whose key timing is like a script's. The exit code ignores them.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@clear_failures()
def command(
    url: str,
    modes: tuple[str, ...],
    periods: tuple[str, ...],
    date: datetime | None,
    country: str | None,
    wait: int,
    fairplay: bool,
    as_json: bool,
) -> None:
    """Check a server's boards by replaying every run on them here.

    It needs no account. The exit code is 0 if all is as stated, 1 for any difference, and 3 if
    something could not be checked.
    """
    from stackproof.audit import Scope, audit
    from stackproof.catalog import MODES
    from stackproof.client import Client

    if url.lower() in MODES:
        raise click.UsageError(f"{url} is a mode; give the server's URL, and `--mode {url}`")
    scope = Scope(
        modes=[mode.lower() for mode in modes],
        periods=[period for period in PERIODS if period in (periods or PERIODS)],
        day=(date or datetime.now(UTC)).date(),
        country=country,
    )
    with Client(url) as client, progress_bar() as track:
        report = audit(client, scope, patience=wait, fairplay=fairplay, track=track)
    if as_json:
        flagged = {"flagged": _grouped(report.flagged)} if fairplay else {}
        print_json(_as_json(report) | flagged)
    else:
        _describe(report, fairplay)
    if report.differences or report.unchecked or report.unknown:
        sys.exit(REFUSED if report.differences else TRY_LATER)


def _grouped(findings: Iterable["Finding"]) -> list[dict[str, Any]]:
    """A run is on several boards, and what is wrong with it is said once."""
    boards: dict[tuple[str | None, str], list[str]] = {}
    for finding in findings:
        boards.setdefault((finding.run_id, finding.text), []).append(str(finding.board))
    return [
        {"run_id": run_id, "detail": text, "boards": names}
        for (run_id, text), names in boards.items()
    ]


def _as_json(report: "Report") -> dict[str, Any]:
    return {
        "boards": report.boards,
        "runs": report.runs,
        "differences": _grouped(report.differences),
        "unchecked": _grouped(report.unchecked),
        "unknown": [str(contest) for contest in report.unknown],
        "changed": sorted(map(str, report.changed)),
    }


def _describe(report: "Report", fairplay: bool) -> None:
    differences, unchecked = _grouped(report.differences), _grouped(report.unchecked)
    flagged = _grouped(report.flagged)
    labelled = {"DIFFERENT": differences, "unchecked": unchecked, "flagged": flagged}
    for label, findings in labelled.items():
        for finding in findings:
            first, *others = finding["boards"]
            run = f"run {finding['run_id']} on " if finding["run_id"] else ""
            more = f" and {_count(len(others), 'other board')}" if others else ""
            say(f"{label}: {run}{first}{more}")
            say(f"    {finding['detail']}")
    for contest in report.unknown:
        say(f"unchecked: {contest}, which needs a newer stackproof than this one")
    if report.changed:
        say(f"{_count(len(report.changed), 'board')} changed during the audit, as boards do.")
    verdict = _count(len(differences), "difference") if differences else "no differences"
    if gaps := len(unchecked) + len(report.unknown):
        verdict += f", {gaps:,} unchecked"
    say(f"Replayed {_count(report.runs, 'run')} on {_count(report.boards, 'board')}: {verdict}.")
    if fairplay:
        say(f"Key timing: {_count(len(flagged), 'run')} flagged. A flag is evidence, not proof.")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
