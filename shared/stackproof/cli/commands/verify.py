"""`stackproof verify`"""

from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

import click

from stackproof.cli.failures import REFUSED
from stackproof.cli.printing import print_json, say

if TYPE_CHECKING:
    from stackproof.engine import Playback
    from stackproof.runs import Run, RunError


class Check(NamedTuple):
    """A wrong claim has both a playback and an error."""

    playback: "Playback | None"
    error: dict[str, str] | None


@click.command("verify")
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print {result} or {error} for each run.")
@click.option("--trace", is_flag=True, help="Like --json, with each run's locks as well.")
def command(file: BinaryIO, as_json: bool, trace: bool) -> None:
    """Play runs again, with no server, and print their results.

    FILE (- for standard input) holds a run, or one on each line. The exit code is 1 if any run
    cannot be read, has an illegal step, or claims a result that its log does not give.
    """
    from stackproof.runs import scan_runs

    failed = False
    for index, run in enumerate(scan_runs(file.read())):
        check = _check(run, trace)
        if as_json or trace:
            print_json(_as_json(check, trace))
        elif check.playback and not isinstance(run, Exception):
            _show(run, check.playback, is_first=index == 0)
        if check.error:
            failed = True
            # A run that could not be read already says where it is.
            place = "" if isinstance(run, Exception) else f"run {index + 1}: "
            say(f"Error: {place}{check.error['detail']}", err=True)
    if failed:
        raise SystemExit(REFUSED)


def _check(run: "Run | RunError", trace: bool) -> Check:
    from stackproof.engine import IllegalStep, replay
    from stackproof.runs import claim_mismatch

    if isinstance(run, Exception):
        return Check(None, {"code": run.code, "detail": run.detail})
    try:
        playback = replay(run, trace=trace)
    except IllegalStep as error:
        return Check(None, {"code": "illegal_step", "detail": error.detail})
    mismatch = claim_mismatch(run.claim, playback.result.as_dict())
    return Check(playback, {"code": "claim_mismatch", "detail": mismatch} if mismatch else None)


def _as_json(check: Check, trace: bool) -> dict[str, Any]:
    answer: dict[str, Any] = {}
    if check.playback:
        answer["result"] = check.playback.result.as_dict()
        if trace:
            answer["locks"] = check.playback.locks
    if check.error:
        answer["error"] = check.error
    return answer


def _show(run: "Run", playback: "Playback", *, is_first: bool) -> None:
    from stackproof.pictures.drawing import final_board
    from stackproof.pictures.summary import summarise

    lines = [*summarise(run, playback), "", *final_board(run, playback)]
    click.echo("\n".join(lines if is_first else ["", *lines]))
