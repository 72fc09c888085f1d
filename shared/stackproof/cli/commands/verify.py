"""`stackproof verify`"""

from typing import TYPE_CHECKING, Any, NamedTuple

import click

from stackproof.cli.failures import REFUSED
from stackproof.cli.printing import plain, print_json, say

if TYPE_CHECKING:
    from stackproof.engine import Playback
    from stackproof.runs import Run, RunError


class Check(NamedTuple):
    """A wrong claim has both a playback and an error."""

    playback: "Playback | None"
    error: dict[str, str] | None


@click.command("verify")
@click.argument(
    "paths",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
)
@click.option("--json", "as_json", is_flag=True, help="Print {result} or {error} for each run.")
@click.option("--trace", is_flag=True, help="Like --json, with each run's locks as well.")
def command(paths: tuple[str, ...], as_json: bool, trace: bool) -> None:
    """Play runs again, with no server, and print their results.

    A FILE (- for standard input) holds a run, one run on each line, or a TETR.IO or Jstris
    replay. The exit code is 1 if any run cannot be read, has an illegal step or claims a result
    that its log does not give, or if the server would reject a replay.
    """
    from stackproof.imports import scan_games

    failed = has_shown = False
    for path in paths:
        with click.open_file(path, "rb") as file:
            data = file.read()
        for number, run in enumerate(scan_games(data), 1):
            check = _check(run, trace)
            if as_json or trace:
                print_json(_as_json(check, trace))
            elif check.playback and not isinstance(run, Exception):
                _show(run, check.playback, path if len(paths) > 1 else None, has_shown)
                has_shown = True
            if check.error:
                failed = True
                place = f"{path}: " if len(paths) > 1 else ""
                # A run that could not be read already says where it is.
                place += "" if isinstance(run, Exception) or run.source else f"run {number}: "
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
    if playback.fault:
        return Check(playback, playback.fault._asdict())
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


def _show(run: "Run", playback: "Playback", path: str | None, is_later: bool) -> None:
    from stackproof.pictures.drawing import final_board
    from stackproof.pictures.summary import summarise

    lines = [*summarise(run, playback), "", *final_board(run, playback)]
    heading = [plain(path)] if path else []
    click.echo("\n".join([""] * is_later + heading + lines))
