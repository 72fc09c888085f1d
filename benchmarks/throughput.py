"""CPU for each verified Sprint, and the wait for a verdict, against the floor.

`python -m benchmarks.throughput [--topology production]`. The floor and the platform take turns,
so that whatever else the machine is doing weighs on both. The clients' own CPU is not counted.
"""

import time
from collections import Counter
from contextlib import suppress
from statistics import median

import click
import psutil

from benchmarks.floor import running_floor
from benchmarks.harness import report, running, scratch_folder, topology_option
from tests.support.platform import Caller, wait_until
from tests.support.workload import sign_up_sprinters, submit_from, submit_together

CLIENTS = 64
ROUNDS = 3
# Against the floor: CPU for clients that wait, for clients that only submit, and the idle wait.
TARGETS = {"up": (1.3, 1.0, 3), "production": (2, 2, 5)}


class Load:
    """The CPU, by process, and the time that one server has spent on rounds of runs."""

    def __init__(self, server, *, wait=0):
        self._server, self._wait = server, wait
        self.cpu, self.runs, self.seconds = Counter(), 0, 0

    def add_round(self, sprinters, each):
        before, began = cpu_seconds(self._server), time.monotonic()
        records = submit_together(self._server.url, sprinters, each, wait=self._wait)
        wait_until(lambda: Caller(self._server.url).get("/health").json()["backlog"] == 0)
        self.seconds += time.monotonic() - began
        self.cpu += cpu_seconds(self._server) - before
        self.runs += len(records)

    @property
    def ms_a_run(self):
        return 1000 * self.cpu.total() / self.runs

    def __str__(self):
        shares = ((name, 1000 * cpu / self.runs) for name, cpu in self.cpu.most_common())
        parts = ", ".join(f"{name} {ms:.2f}" for name, ms in shares if ms >= 0.01)
        return f"{self.ms_a_run:.2f} ms CPU a run, {self.runs / self.seconds:.0f} runs/s ({parts})"


def cpu_seconds(server):
    spent = Counter()
    for name in server.names():
        for process in server.processes(name):
            with suppress(psutil.NoSuchProcess):
                spent[name] += sum(process.cpu_times()[:4])  # With children that have ended.
    return spent


def measure_cpu(platform, floor, sprinters, each, targets):
    loads = {
        "floor": Load(floor),
        "clients that wait for each verdict": Load(platform, wait=30),
        "clients that only submit": Load(platform),
    }
    for server in (floor, platform):
        Load(server).add_round(sprinters, 3)  # Threads and connections start here.
    for _ in range(ROUNDS):
        for load in loads.values():
            load.add_round(sprinters, each)
    for name, load in loads.items():
        print(f"  {name}: {load}")
    for name, target in zip(list(loads)[1:], targets, strict=True):
        report(f"CPU a run, {name}", loads[name].ms_a_run / loads["floor"].ms_a_run, at_most=target)


def measure_latency(platform, floor, sprinter, target):
    waits = {floor: [], platform: []}
    for _ in range(20):
        for server, seconds in waits.items():
            answers = submit_from(server.url, sprinter, 11, wait=30, pause=0.02)
            seconds += [each for _, each in answers[1:]]  # The first also opens the connection.
    floor_ms, platform_ms = (1000 * median(seconds) for seconds in waits.values())
    print(f"  floor's round trip {floor_ms:.1f} ms; submit to verdict {platform_ms:.1f} ms")
    report("Submit to verdict when idle, median", platform_ms / floor_ms, at_most=target)


@click.command()
@topology_option
@click.option("--each", default=20, help="Runs from each client in each round.")
def main(topology, each):
    with (
        running(topology) as platform,
        scratch_folder() as folder,
        running_floor(folder) as floor,
    ):
        sprinters = sign_up_sprinters(platform, CLIENTS)
        measure_cpu(platform, floor, sprinters, each, TARGETS[topology][:2])
        measure_latency(platform, floor, sprinters[0], TARGETS[topology][2])
        statuses = platform.select("replay", "SELECT DISTINCT status FROM runs")
        assert statuses == [("verified",)], statuses


if __name__ == "__main__":
    main()
