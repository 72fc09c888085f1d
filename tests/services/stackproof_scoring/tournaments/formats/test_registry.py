import re
from pathlib import Path

import stackproof_scoring
import stackproof_web
from stackproof.cli.tournaments import planning
from stackproof_scoring.tournaments.formats import FORMATS


def test_at_most_one_file_outside_the_formats_folder_names_a_format():
    names = re.compile("|".join(name.replace("_", ".") for name in FORMATS), re.IGNORECASE)
    root = Path(stackproof_scoring.__file__).parent
    naming = [
        path.relative_to(root)
        for path in root.rglob("*.py")
        if path.parent.name not in ("formats", "migrations") and names.search(path.read_text())
    ]
    # There, `close_qualifier` is a published operation id.
    assert naming == [Path("tournaments/api/admin_routes.py")]


def test_one_file_of_the_browser_names_formats_and_it_has_them_all():
    names = re.compile(rf"(?m)(?:\"|^ +)({'|'.join(FORMATS)})[\":]")
    root = Path(stackproof_web.__file__).parent / "static"
    found = {
        path.relative_to(root): set(names.findall(path.read_text())) for path in root.rglob("*.js")
    }
    naming = {path: named for path, named in found.items() if named}
    assert naming == {Path("tournaments/formats.js"): set(FORMATS)}


def test_the_commands_help_lists_every_format():
    assert set(planning.FORMATS) == set(FORMATS)
