"""Memory of `stackproof up` over many runs, and their size on disk.

`python -m benchmarks.footprint [--runs N]`. Linux only, since it reads PSS.
"""

import json

import click

from benchmarks.harness import report, running
from tests.support.workload import sign_up_sprinters, submit_together

CLIENTS = 64
STEPS = 10


def megabytes(platform):
    return sum(process.memory_full_info().pss for process in platform.processes()) / 1e6


@click.command()
@click.option("--runs", default=50_000)
def main(runs):
    each = -(-runs // (CLIENTS * STEPS))
    with running("up") as platform:
        print(f"  {0:>7,} runs  {megabytes(platform):.0f} MB")
        sprinters = sign_up_sprinters(platform, CLIENTS)
        levels = []
        for step in range(1, STEPS + 1):
            submit_together(platform.url, sprinters, each, wait=30)
            levels.append(megabytes(platform))
            print(f"  {step * each * CLIENTS:>7,} runs  {levels[-1]:.0f} MB")
        report("Memory (PSS) at its highest", max(levels), at_most=450, unit="MB")
        growth = levels[-1] - levels[STEPS // 2 - 1]
        report("Growth over the second half", growth, at_most=10, unit="MB")

        sample = platform.select("replay", "SELECT id, inputs FROM runs ORDER BY id DESC LIMIT 200")
        logs = [platform.anonymous.get(f"/runs/{row.id}/replay").json()["inputs"] for row in sample]
        stored = sum(len(row.inputs) for row in sample) / len(sample)
        text = sum(len(json.dumps(log, separators=(",", ":"))) for log in logs) / len(sample)
        print(f"  a log is {stored:.0f} bytes stored, and {text:.0f} as compact JSON")
        report("A stored Sprint log, to its JSON", stored / text, at_most=0.25)

        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        sizes = {name: platform.select(name, query)[0][0] for name in ("replay", "scoring")}
        total = each * CLIENTS * STEPS
        print("Disk a run:", ", ".join(f"{name} {size // total} B" for name, size in sizes.items()))


if __name__ == "__main__":
    main()
