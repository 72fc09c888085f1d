"""Where the puzzle modes' built-in stages are."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from stackproof.catalog.modes import MODES


def stage_folder(mode: str) -> Traversable:
    """The folder of a puzzle mode's stages, one `ID.txt` each."""
    return files("stackproof") / "stages" / mode


@cache
def stage_ids(mode: str) -> tuple[str, ...]:
    """A mode's built-in stages in teaching order, which is the order of their ids."""
    if not MODES[mode].is_puzzle:
        return ()
    names = (file.name for file in stage_folder(mode).iterdir())
    return tuple(sorted(name.removesuffix(".txt") for name in names if name.endswith(".txt")))
