"""`python -m benchmarks.event_night [--topology production] [CROWD...]`; by default, all."""

from functools import partial

import click

from benchmarks.event_night import cup, disturbances, live_games, spectators
from benchmarks.harness import running, topology_option

FULL_HALL = partial(cup.measure, players=512, watching=2000, watch=spectators.on_events)
CROWDS = {
    "old-pages": partial(cup.measure, players=128, watching=22, watch=spectators.as_old_pages),
    "full-hall": FULL_HALL,
    "full-hall-in-browsers": partial(FULL_HALL, in_browsers=True),
    "live-games": live_games.measure,
    "sign-ups": disturbances.measure_sign_ups,
    "costly-logs": disturbances.measure_costly_logs,
    "stalled-uploads": disturbances.measure_stalled_uploads,
}


@click.command()
@topology_option
@click.argument("crowds", nargs=-1, type=click.Choice(CROWDS))
def main(topology, crowds):
    for name in crowds or CROWDS:
        print(f"-- {name}")
        with running(topology, rate_limits="on") as platform:
            CROWDS[name](platform)


if __name__ == "__main__":
    main()
