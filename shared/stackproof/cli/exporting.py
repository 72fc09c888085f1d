"""A player's data, joined from every service that keeps some."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Final

from stackproof.cli.failures import Failure

if TYPE_CHECKING:
    from stackproof.client import Client

# Of each list under `/exports`. A run comes with its whole log.
PAGE_SIZES: Final = {
    "scores": 200,
    "reports": 200,
    "ratings": 200,
    "tournaments": 200,
    "challenges": 200,
    "runs": 20,
}


def pieces_of(client: "Client") -> Iterator[str]:
    """One JSON object, in pieces: a player's runs need not fit in memory together."""
    yield json.dumps(client.request("GET", "/exports/account")).removesuffix("}")
    for name, page_size in PAGE_SIZES.items():
        yield f',\n"{name}": ['
        for index, entry in enumerate(client.entries(f"/exports/{name}", limit=page_size)):
            yield f"{',' if index else ''}\n{json.dumps(entry)}"
        yield "]"
    yield "}\n"


def save(path: Path, pieces: Iterable[str]) -> None:
    """A download that fails leaves an earlier export as it was. The file is private."""
    if not path.parent.is_dir():
        raise Failure(f"{path.parent}: no such folder")
    if path.exists() and not path.is_file():
        raise Failure(f"{path} is not a regular file; leave FILE out to use standard output")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(0o600)
        with draft.open("w") as file:
            file.writelines(pieces)
        draft.replace(path)
