"""Programs that pip cannot install, found on PATH or fetched from conda-forge without root.

`python -m stackproof_ops.programs PACKAGE FOLDER` does one fetch.
"""

import asyncio
import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path


class ProgramUnavailable(Exception):
    """A program is not installed and could not be fetched."""


def cache_folder() -> Path:
    if chosen := os.environ.get("STACKPROOF_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "stackproof"


def find_program(
    program: str, *, package: str, say: Callable[[str], None], cache: Path | None = None
) -> Path:
    """The path of `program`. If it is not on PATH, its conda `package` is fetched, once."""
    if installed := shutil.which(program):
        return Path(installed)
    prefix = (cache or cache_folder()) / package
    try:
        _fetch_once(package, prefix, say)
    except (OSError, ProgramUnavailable) as error:
        raise ProgramUnavailable(
            f"{program} is not on PATH, and fetching it from conda-forge failed: {error}\n"
            f"Install {package} with your system's package manager, then try again."
        ) from error
    return prefix / "bin" / program


def _fetch_once(package: str, prefix: Path, say: Callable[[str], None]) -> None:
    complete = prefix / ".complete"
    if complete.exists():
        return
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with prefix.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if complete.exists():
            return
        say(f"Fetching {package} from conda-forge into {prefix} (first time only)")
        shutil.rmtree(prefix, ignore_errors=True)
        # In a process of its own: rattler starts threads, and `up` must have none when it forks.
        fetch = subprocess.run(
            [sys.executable, "-m", __name__, package, prefix], capture_output=True, text=True
        )
        if fetch.returncode != 0:
            last_line = fetch.stderr.strip().rpartition("\n")[2]
            raise ProgramUnavailable(last_line or f"exit status {fetch.returncode}")
        complete.touch()


async def _install(package: str, prefix: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"], [package], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(_install(sys.argv[1], Path(sys.argv[2])))
    os._exit(0)  # rattler's threads can crash the interpreter as it shuts down.
