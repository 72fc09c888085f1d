"""The long fault test: `python -m benchmarks.faults [--runs N] [--faults N] [--seed N]`.

It exits non-zero if a run, an import or a webhook's event is lost or doubled, or if a board,
a bracket, the season or a broadcast is wrong.
"""

import shutil
import tempfile
import time
from pathlib import Path

import click

from tests.support.consistency import check_consistency
from tests.support.faults import FaultRun
from tests.support.production import ProductionPlatform


@click.command()
@click.option("--runs", default=30_000)
@click.option("--faults", default=507)
@click.option("--seed", default=1)
def main(runs, faults, seed):
    folder = Path(tempfile.mkdtemp(prefix="stackproof-faults-"))
    print(f"Seed {seed}. If this fails, the logs stay in {folder}")
    with (
        ProductionPlatform(folder, webhooks_allow_private="on") as platform,
        FaultRun(platform, seed=seed) as run,
    ):
        began = time.monotonic()
        ledger = run.run(runs=runs, faults=faults)
        verdicts = check_consistency(platform, ledger)
        seconds = time.monotonic() - began
        resent = platform.whole_log().count("run sent again")
    shutil.rmtree(folder)

    games = {sent.game for sent in ledger.runs if sent.game}
    print(f"{ledger.faults.total()} faults in {seconds:.0f} s: {_listed(ledger.faults)}")
    print(f"{verdicts.total():,} runs acknowledged, each with one verdict: {_listed(verdicts)}")
    print(f"Imports among them: {len(ledger.imports):,}")
    print(f"Broadcasts: {_listed(ledger.broadcasts)}")
    events = {received.id for received, _ in ledger.deliveries}
    print(f"Webhook events: {len(events):,}, in {len(ledger.deliveries):,} requests")
    print(f"Tournaments finished: {len(ledger.tournaments)}, with {len(games)} games")
    print(f"Requests repeated: {_listed(ledger.retries)}. Silent runs sent again: {resent:,}")
    print("Boards, brackets, the season and the events equal those worked out from the runs.")


def _listed(counts):
    return "; ".join(f"{name} {count:,}" for name, count in sorted(counts.items()))


if __name__ == "__main__":
    main()
