import re
from pathlib import Path

import stackproof_scoring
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
