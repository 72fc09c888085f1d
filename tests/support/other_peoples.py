"""Test data that other people made. It stays beside the checkout, and never in it."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[3] / "shared" / "data"


def other_peoples(name):
    """The path of such a file. Without it the test is skipped."""
    if not (FOLDER / name).exists():
        pytest.skip(f"{name} is other people's data, expected in ../shared/data")
    return FOLDER / name
