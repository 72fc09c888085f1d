import pytest
from click.testing import CliRunner

from stackproof.cli.commands.audit import command
from tests.support.scripted_server import ScriptedServer

NOTHING = {"entries": [], "next": None, "total": 0}


def modes(*entries):
    return {"entries": list(entries), "next": None}


def audit(*answers, options=(), env=None):
    with ScriptedServer(*answers) as server:
        return CliRunner().invoke(command, [server.url, *options], env=env), server.heard


@pytest.mark.parametrize("mode", [{"id": "zen\x1b", "rules": 1}, {"id": "sprint", "rules": 99}])
def test_what_this_version_cannot_play_is_named_and_not_passed(mode):
    done, _ = audit(modes(mode), NOTHING, options=["--period", "all"])
    assert done.exit_code == 3
    assert "needs a newer stackproof" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (modes(), "lists no modes"),
        (modes({"id": 7}), "cannot be read"),
        ((200, b"<html>", {}), "not as a stackproof server"),
    ],
)
def test_a_server_with_nothing_to_audit_does_not_pass(answer, cause):
    done, _ = audit(answer)
    assert done.exit_code == 1
    assert cause in done.stderr


def test_a_mistyped_mode_does_not_pass():
    done, _ = audit(modes({"id": "sprint", "rules": 1}), NOTHING, options=["--mode", "sprnt"])
    assert done.exit_code == 1
    assert "no mode sprnt; the server has sprint" in done.stderr


def test_a_terminal_gets_a_progress_bar_and_the_server_gets_no_token():
    env = {"TTY_COMPATIBLE": "1", "TERM": "xterm", "STACKPROOF_TOKEN": "sp_secret"}
    done, heard = audit(modes({"id": "sprint", "rules": 1}), NOTHING, env=env)
    assert done.stdout == "Replayed 0 runs on 16 boards: no differences.\n"
    assert "Reading boards" in done.stderr
    assert "16/16" in done.stderr
    assert not any("Authorization" in request.headers for request in heard)
