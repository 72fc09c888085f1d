"""How long the solver takes on every built-in puzzle stage: python -m benchmarks.stages

The exit code is 1 if a stage is not solved at its par, or takes more CPU time than the target.
"""

import time

import click

from stackproof.catalog import stage_ids
from stackproof.cli.commands.solve import PUZZLES
from stackproof.cli.printing import print_table
from stackproof.engine import is_compiled, puzzle_engine
from stackproof.engine.search import Outcome

HEADINGS = ("stage", "par", "states", "CPU s", "fault")


def measure(mode, stage_id, target):
    puzzle = puzzle_engine(mode)
    stage = puzzle.load_stage(stage_id)
    started = time.process_time()
    solution = puzzle.solve(stage)
    seconds = time.process_time() - started
    if solution.outcome is not Outcome.SOLVED:
        fault = f"not solved: {solution.outcome}"
    elif solution.cost != stage.par:
        fault = f"solved in {solution.cost}"
    else:
        fault = f"over {target:g} s" if seconds > target else None
    return stage_id, stage.par, solution.states, seconds, fault


@click.command(help=__doc__)
@click.option("--mode", "modes", type=click.Choice(PUZZLES), multiple=True, default=PUZZLES)
@click.option("--target", default=10.0, show_default=True, help="CPU seconds for each stage.")
def main(modes, target):
    click.echo(f"{'Compiled' if is_compiled() else 'Pure Python'} engine")
    failed = False
    for mode in modes:
        rows = [measure(mode, stage_id, target) for stage_id in stage_ids(mode)]
        times = [seconds for *_, seconds, _ in rows]
        failed |= any(fault for *_, fault in rows)
        click.echo(
            f"\n{mode}: {len(rows)} stages in {sum(times):.1f} s, slowest {max(times):.2f} s"
        )
        shown = [
            (id, par, f"{n:,}", f"{seconds:.2f}", fault) for id, par, n, seconds, fault in rows
        ]
        print_table(HEADINGS, shown, right=HEADINGS[1:4])
    raise SystemExit(int(failed))


if __name__ == "__main__":
    main()
