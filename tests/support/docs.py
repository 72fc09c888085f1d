"""Runs a Markdown page's commands as a reader would: in order, in one shell, in an empty folder.

Blocks fenced as `sh` run. Fence as `bash` what must not, such as installing or starting a server.
A `python` or `json` block under a line `<!-- file: NAME -->` is saved under that name.
"""

import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCUMENTED_URL = "http://127.0.0.1:8000"

_BLOCK = re.compile(
    r"(?:^<!-- file: (?P<file>\S+) -->\n+)?^(?P<indent> *)```(?P<language>\w*)\n"
    r"(?P<body>.*?)^(?P=indent)```$",
    re.MULTILINE | re.DOTALL,
)


def script_of(page):
    """The shell script that a page amounts to."""
    steps = []
    for block in _BLOCK.finditer((ROOT / page).read_text()):
        body = re.sub(f"(?m)^{block['indent']}", "", block["body"])
        if block["file"]:
            steps.append(f"printf %s {shlex.quote(body)} > {block['file']}\n")
        elif block["language"] == "sh":
            steps.append(body)
    assert steps, f"{page} has no `sh` block"
    return "".join(steps)


def run_page(page, url, folder, *, env=None, replace=None, timeout=120):
    """Run a page against the server at `url` and give its stdout. Any failing command fails it.

    `replace` maps text of the page to what stands for it here, such as a name that must be unique.
    `examples/` is linked into the folder, and log-ins are remembered inside it.
    """
    script = script_of(page).replace(DOCUMENTED_URL, url)
    for old, new in (replace or {}).items():
        assert old in script, f"the commands of {page} no longer hold {old!r}"
        script = script.replace(old, new)
    with suppress(FileExistsError):
        (folder / "examples").symlink_to(ROOT / "examples")
    return run_script(script, url, folder, env=env, timeout=timeout)


def run_script(script, url, folder, *, env=None, timeout=120):
    """Run shell commands with this Python's `stackproof` on the path, and give their stdout."""
    inherited = {name: value for name, value in os.environ.items() if "STACKPROOF_" not in name}
    own = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "STACKPROOF_URL": url,
        "STACKPROOF_CONFIG": str(folder / ".config"),
    }
    with subprocess.Popen(
        ["bash", "-euxo", "pipefail", "-c", script],
        cwd=folder,
        env=inherited | own | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as shell:
        try:
            output, trace = shell.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            os.killpg(shell.pid, signal.SIGKILL)
            output, trace = shell.communicate()
    assert shell.returncode == 0, (
        f"exit {shell.returncode}\n--- commands\n{trace[-4000:]}\n--- output\n{output[-4000:]}"
    )
    return output
