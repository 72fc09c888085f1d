"""Shows that `stackproof up` works outside the checkout: `python -m tests.check_install [VENV]`.

It is installed twice, into a new virtual environment: from a git+file URL of the last commit with
no C compiler, then from a wheel, which must hold the compiled engine. VENV keeps the latter.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import requests

from tests.support.platform import ROOT, LocalPlatform, wait_until


def run(*command, **options):
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, **options)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}"
    return done.stdout


def check(venv, folder, engine):
    platform = LocalPlatform(folder, "--demo")
    platform.program = venv / "bin/stackproof"
    platform.environment.pop("PYTHONPATH", None)
    version = run(platform.program, "--version", cwd=folder).strip()
    assert engine in version, version
    with platform:
        wait_until(lambda: "boards:" in platform.log() or "Traceback" in platform.log())
        assert platform.log().count(" verified, ") == 3, platform.log()
        for path in ("/", "/static/play/page.js", "/api/v1/openapi.json", "/api/v1/vectors"):
            assert requests.get(platform.url + path, timeout=60).status_code == 200, path
        for mode in ("1024-puzzle", "tetradrop"):
            assert platform.anonymous.entries(f"/modes/{mode}/stages"), mode
    assert platform.process.returncode == 0, platform.log()
    print(f"From {folder.name}, {version} starts, verifies three runs and stops.")


def main(scratch, venv):
    run(sys.executable, "-m", "venv", "--clear", venv)
    install = [venv / "bin/pip", "install", "--quiet", "--disable-pip-version-check"]

    run(*install, "--no-compile", f"git+{ROOT.as_uri()}", env=os.environ | {"CC": "false"})
    check(venv, scratch / "git", "pure Python")

    run(sys.executable, "-m", "build", "--outdir", scratch / "dist", ROOT, stderr=subprocess.STDOUT)
    run(*install, "--force-reinstall", "--no-deps", *(scratch / "dist").glob("*.whl"))
    check(venv, scratch / "wheel", "compiled")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="stackproof-install-") as scratch:
        main(Path(scratch), Path(sys.argv[1] if sys.argv[1:] else f"{scratch}/venv").absolute())
