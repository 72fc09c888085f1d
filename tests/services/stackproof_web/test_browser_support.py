"""The linter that holds the oldest supported browsers."""

import subprocess
from pathlib import Path

from tests.support.programs import need

ROOT = Path(__file__).parents[3]

FILES = {
    "apis.js": """
        export const either = AbortSignal.any([]);
        export const query = new URLSearchParams().size;
        export const map = new Map().size;
        // Optional: it only saves power.
        globalThis.requestIdleCallback?.(() => {});
    """,
    "syntax.js": """
        export const letters = /[a-z]/v;
    """,
    "sheet.css": """
        a { user-select: none; }
        b { -webkit-user-select: none; user-select: none; color: color-mix(in srgb, red, blue); }
        i { b { color: red; } }
        p { color: light-dark(red, blue); }
    """,
}


def test_it_finds_what_ios_16_lacks_and_nothing_else(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text.lstrip())
    command = [need("node"), "tests/js/lint/browsers.mjs", tmp_path]
    linter = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    places = {Path(line.split(": ")[0]).name for line in linter.stderr.splitlines()}
    assert linter.returncode == 1
    assert places == {
        *("apis.js:1", "apis.js:2", "syntax.js:1"),
        *("sheet.css:1", "sheet.css:3", "sheet.css:4"),
    }
