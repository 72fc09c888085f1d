"""Servers and tools that tests need. `python -m tests.support.programs` fetches what is missing."""

import os
import sys
from pathlib import Path

import pytest

from stackproof_ops.programs import ProgramUnavailable, find_program

PACKAGES = {
    "redis-server": "redis-server",
    "nginx": "nginx",
    "postgres": "postgresql",
    "docker-compose": "docker-compose",
    "node": "nodejs",
    "geckodriver": "geckodriver",
}


def missing(reason):
    """Skip a test for want of a tool; in CI, where everything must run, fail it."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def need(program):
    """The path of `program`, fetched if need be."""
    try:
        return locate(program)
    except ProgramUnavailable as error:
        missing(str(error))


def locate(program):
    # PostgreSQL refuses to run as root, and the user it runs as instead cannot enter root's home.
    cache = Path("/var/cache/stackproof") if program == "postgres" and os.geteuid() == 0 else None
    return find_program(program, package=PACKAGES[program], say=_say, cache=cache)


def _say(text):
    print(text, file=sys.stderr)


def main(programs):
    """Print the programs' folders in the form of PATH."""
    folders = []
    for program in programs:
        try:
            folders.append(str(locate(program).parent))
        except ProgramUnavailable as error:
            _say(f"{error}\nThe tests that need {program} will be skipped.")
    print(os.pathsep.join(dict.fromkeys(folders)))


if __name__ == "__main__":
    main(sys.argv[1:] or PACKAGES)
