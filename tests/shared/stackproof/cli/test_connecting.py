import stat

import click
import pytest
from click.testing import CliRunner

from stackproof.cli import logins
from stackproof.cli.connecting import connect, with_client
from stackproof.cli.logins import Login
from stackproof.client import connection
from tests.support.scripted_server import ScriptedServer, problem


@click.command()
@with_client
def whoami(client):
    click.echo(client.me())


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("STACKPROOF_CONFIG", str(tmp_path / "config"))
    monkeypatch.delenv("STACKPROOF_URL", raising=False)
    monkeypatch.delenv("STACKPROOF_TOKEN", raising=False)
    monkeypatch.setattr(connection, "FIRST_PAUSE", 0.001)


@pytest.mark.parametrize(
    ("url", "token", "chosen"),
    [
        (None, None, ("https://b.example", "for b")),
        ("A.example/", None, ("https://a.example", "for a")),
        ("a.example", "given", ("https://a.example", "given")),
        ("http://a.example", None, ("http://a.example", None)),
        ("a.example:444", None, ("https://a.example:444", None)),
        ("c.example", None, ("https://c.example", None)),
        (None, "given", ("http://127.0.0.1:8000", "given")),
    ],
)
def test_a_token_goes_only_to_the_server_it_is_for(url, token, chosen):
    logins.remember(Login("https://b.example", "ada", "an old one"))
    logins.remember(Login("https://a.example", "ada", "for a"))
    logins.remember(Login("https://b.example", "ada", "for b"))
    client = connect(url, token)
    assert (client.url, client.token) == chosen


def test_only_its_owner_can_read_the_file_of_log_ins():
    logins.remember(Login("https://a.example", "ada", "first"))
    logins.logins_file().chmod(0o644)
    logins.remember(Login("https://a.example", "ada", "second"))
    assert stat.S_IMODE(logins.logins_file().stat().st_mode) == 0o600
    assert stat.S_IMODE(logins.logins_file().parent.stat().st_mode) == 0o700


@pytest.mark.parametrize("content", ["", "[]", '{"logins": [1]}', '{"logins": [{}]}'])
def test_a_damaged_file_of_log_ins_is_named(content):
    logins.remember(Login("https://a.example", "ada", "token"))
    logins.logins_file().write_text(content)
    with ScriptedServer({}) as server:
        result = CliRunner().invoke(whoami, ["--url", server.url])
    assert result.exit_code == 1
    assert f"{logins.logins_file()} is damaged" in result.stderr


def test_options_come_before_the_environment():
    with ScriptedServer({}) as server:
        env = {"STACKPROOF_URL": server.url, "STACKPROOF_TOKEN": "from-env"}
        CliRunner().invoke(whoami, env=env)
        CliRunner().invoke(whoami, ["--token", "typed"], env=env)
    tokens = [request.headers["Authorization"] for request in server.heard]
    assert tokens == ["Bearer from-env", "Bearer typed"]


@pytest.mark.parametrize(
    ("answer", "exit_code", "words"),
    [
        (problem(401, "unauthorized"), 1, "run `stackproof login`"),
        (problem(503, "unavailable"), 3, "the cause of unavailable (unavailable)"),
        ((403, {"code": "banned", "detail": "\x1b]0;title\x07\n"}, {}), 1, r"\x1b]0;title\x07\n"),
    ],
)
def test_a_failure_is_one_safe_line_and_an_exit_code(answer, exit_code, words):
    with ScriptedServer(answer) as server:
        result = CliRunner().invoke(whoami, ["--url", server.url])
    assert (result.exit_code, result.stdout) == (exit_code, "")
    (line,) = result.stderr.splitlines()
    assert words in line
