import sys

import pytest

from stackproof_ops.programs import ProgramUnavailable, find_program


@pytest.fixture
def fetcher(tmp_path, monkeypatch):
    """Empties PATH, and stands a script in for the process that would reach conda-forge."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("STACKPROOF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "fetch"))

    def behave(script):
        (tmp_path / "fetch").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "fetch").chmod(0o755)

    return behave


def test_a_program_on_the_path_is_not_fetched(fetcher, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/tool").touch(0o755)
    assert find_program("tool", package="tools", say=pytest.fail) == tmp_path / "bin/tool"


def test_a_missing_program_is_fetched_once(fetcher, tmp_path):
    fetcher('/bin/mkdir "$4"')
    said = []
    found = {find_program("tool", package="tools", say=said.append) for _ in range(2)}
    assert found == {tmp_path / "cache/tools/bin/tool"}
    assert len(said) == 1


def test_a_failed_fetch_says_what_to_do_and_is_not_taken_for_a_whole_one(fetcher, tmp_path):
    fetcher('/bin/mkdir -p "$4/half"; echo "no route to host" >&2; exit 1')
    with pytest.raises(ProgramUnavailable, match="no route to host\nInstall tools with"):
        find_program("tool", package="tools", say=print)

    fetcher('/bin/mkdir "$4"')
    find_program("tool", package="tools", say=print)
    assert not (tmp_path / "cache/tools/half").exists()
