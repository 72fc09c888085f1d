"""A great backlog drains with bounded Redis memory, and a tournament's run goes first.

`python -m benchmarks.backlog [--runs N] [--topology production]`
"""

import click

from benchmarks.harness import running, topology_option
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
    print(
        f"Redis: {drained.idle_redis_bytes / 1e6:.1f} MB before, "
        f"{drained.most_redis_bytes / 1e6:.1f} MB at its peak, "
        f"{drained.most_messages} messages queued at most"
    )
    print(
        f"The tournament's run came last, and was judged after {drained.tournament_seconds:.2f} s, "
        f"ahead of {drained.overtaken:,} others"
    )


if __name__ == "__main__":
    main()
