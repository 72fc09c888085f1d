"""A great backlog drains with bounded Redis memory, and a tournament's run goes first.

`python -m benchmarks.backlog [--runs N] [--topology production]`
"""

import click

from benchmarks.harness import report, running, topology_option
from tests.support.backlog import drain_a_backlog


@click.command()
@topology_option
@click.option("--runs", default=100_000)
def main(topology, runs):
    with running(topology) as platform:
        drained = drain_a_backlog(platform, runs=runs, clients=20)
    print(
        f"{runs:,} runs drained in {drained.seconds:.0f} s, {runs / drained.seconds:.0f} a second"
    )
    print(f"  {drained.most_messages} messages queued at most")
    growth = (drained.most_redis_bytes - drained.idle_redis_bytes) / 1e6
    report("Growth of Redis at its peak", growth, at_most=64, unit="MB")
    print(f"  the tournament's run came last, and took {drained.tournament_seconds:.2f} s")
    report("Runs judged before it", runs - drained.overtaken, at_most=500, unit="runs")


if __name__ == "__main__":
    main()
