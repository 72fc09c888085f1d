"""What the platform's benchmarks share: a platform to measure, and a line for each target."""

import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import click

from stackproof.engine import is_compiled
from tests.support.production import TOPOLOGIES

topology_option = click.option("--topology", type=click.Choice(TOPOLOGIES), default="up")


@contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory(prefix="stackproof-bench-") as folder:
        yield Path(folder)


@contextmanager
def running(topology, **settings):
    engine = "compiled" if is_compiled() else "pure Python"
    print(f"{topology}, {engine} engine, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    with scratch_folder() as folder, TOPOLOGIES[topology](folder, **settings) as platform:
        yield platform


def report(measure, value, *, at_most, unit="×"):
    """A miss lets the benchmark finish, and then makes it exit with status 1."""
    verdict = "met" if value <= at_most else "MISSED"
    if verdict == "MISSED":
        click.get_current_context().call_on_close(lambda: sys.exit(1))
    print(f"{measure}: {value:.2f} {unit} (target at most {at_most}: {verdict})")
