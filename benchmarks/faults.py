"""The long fault test: `python -m benchmarks.faults [--runs N] [--faults N] [--seed N]`.

It exits non-zero if a run is lost or judged twice, or if a board or a bracket is wrong.
"""

import shutil
import tempfile
import time
from pathlib import Path

import click

from tests.support.consistency import check_consistency
from tests.support.faults import Storm
from tests.support.production import ProductionPlatform


@click.command()
@click.option("--runs", default=10_000)
@click.option("--faults", default=208)
@click.option("--seed", default=1)
def main(runs, faults, seed):
    folder = Path(tempfile.mkdtemp(prefix="stackproof-faults-"))
    print(f"Seed {seed}. If this fails, the logs stay in {folder}")
    with ProductionPlatform(folder) as platform:
        began = time.monotonic()
        ledger = Storm(platform, seed=seed).blow(runs=runs, faults=faults)
        verdicts = check_consistency(platform, ledger)
        seconds = time.monotonic() - began
        resent = platform.whole_log().count("run sent again")
    shutil.rmtree(folder)

    games = {sent.game for sent in ledger.runs if sent.game}
    print(f"{ledger.faults.total()} faults in {seconds:.0f} s: {_listed(ledger.faults)}")
    print(f"{len(ledger.runs):,} runs acknowledged, each with one verdict: {_listed(verdicts)}")
    print(f"Tournaments finished: {len(ledger.tournaments)}, with {len(games)} games")
    print(f"Requests repeated: {_listed(ledger.retries)}. Silent runs sent again: {resent:,}")
    print("Boards and brackets equal those worked out from the runs.")


def _listed(counts):
    return "; ".join(f"{name} {count:,}" for name, count in sorted(counts.items()))


if __name__ == "__main__":
    main()
