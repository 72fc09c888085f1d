"""`stackproof solve`"""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from stackproof.catalog import MODES, Mode, stage_ids
from stackproof.cli.failures import TRY_LATER, Failure
from stackproof.cli.printing import print_json, say

if TYPE_CHECKING:
    from stackproof.engine.interface import PuzzleEngine
    from stackproof.engine.search import OnProgress, Progress

PUZZLES: Final = [mode.id for mode in MODES.values() if mode.is_puzzle]
SECONDS_BETWEEN_REPORTS: Final = 2.0


@click.command("solve")
@click.argument("mode_id", metavar="MODE", type=click.Choice(PUZZLES, case_sensitive=False))
@click.argument("source", metavar="STAGE")
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="STATES",
    default=1_000_000,
    show_default=True,
    help="Give up after this many states.",
)
def command(mode_id: str, source: str, limit: int) -> None:
    """Find a best solution of a puzzle stage, and print it as a run.

    MODE is 1024-puzzle or tetradrop. STAGE is a built-in stage's id, a stage file, or - for
    standard input. Progress and the summary go to stderr. The exit code is 1 if the stage has no
    solution or cannot be read, and 3 if the search reached its limit.
    """
    from stackproof.engine import puzzle_engine
    from stackproof.engine.search import Outcome

    mode, puzzle = MODES[mode_id], puzzle_engine(mode_id)
    stage = _read_stage(mode, puzzle, source)
    started = time.monotonic()
    solution = puzzle.solve(stage, limit=limit, on_progress=_reporter(mode, limit))
    elapsed = f"{time.monotonic() - started:.1f} s"
    effort = f"{_count(solution.states, 'states')} in {elapsed}"
    cost = _count(solution.cost, mode.ranked_by)

    if solution.outcome is Outcome.NONE:
        raise Failure(f"{stage.name} has no solution ({effort}).")
    if solution.outcome is Outcome.LIMIT_REACHED:
        raise Failure(
            f"reached the limit of {_count(limit, 'states')} after {elapsed}. "
            f"Any solution takes at least {cost}; raise --limit to search on.",
            TRY_LATER,
        )
    name = stage.id or Path(source).stem
    print_json({"mode": mode.id, "rules": mode.rules, "stage": name, "inputs": solution.inputs})
    say(f"{stage.name}: solved in {cost}, the fewest possible ({effort}).", err=True)
    if stage.par not in (None, solution.cost):
        say(f"The file gives par as {stage.par}; it should be {solution.cost}.", err=True)
    if stage.id is None:
        say("Only runs of built-in stages can be verified or submitted.", err=True)


def _read_stage(mode: Mode, puzzle: "PuzzleEngine", source: str) -> Any:
    from stackproof.engine.errors import StageError
    from stackproof.engine.stage_text import MAX_STAGE_BYTES
    from stackproof.runs.errors import unknown_name

    if source.lower() in stage_ids(mode.id):
        return puzzle.load_stage(source.lower())
    try:
        with click.open_file(source, "rb") as file:
            return puzzle.parse_stage(file.read(MAX_STAGE_BYTES + 1))
    except FileNotFoundError:
        unknown = unknown_name("stage", source, stage_ids(mode.id))
        raise Failure(f"no such file, and {unknown}") from None
    except OSError as error:
        raise Failure(f"{source}: {error.strerror}") from None
    except StageError as error:
        raise Failure(f"{source}: {error}") from None


def _reporter(mode: Mode, limit: int) -> "OnProgress":
    """A search that ends quickly says nothing. A long one gives a line every few seconds."""
    last = time.monotonic()

    def report(progress: "Progress") -> None:
        nonlocal last
        if time.monotonic() - last >= SECONDS_BETWEEN_REPORTS:
            last = time.monotonic()
            least = _count(progress.cost, mode.ranked_by)
            say(f"{progress.states:,} of at most {limit:,} states; trying {least}", err=True)

    return report


def _count(number: int, plural: str) -> str:
    return f"{number:,} {plural.removesuffix('s') if number == 1 else plural}"
