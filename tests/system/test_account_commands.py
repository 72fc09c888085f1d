import json
import secrets
import stat

import pytest
from click.testing import CliRunner

from stackproof import simulate
from stackproof.cli.commands.account import command
from tests.support.docs import run_page
from tests.support.platform import Caller
from tests.support.runs import dropping, judged
from tests.support.scripted_server import ScriptedServer, problem


@pytest.fixture
def account(platform, tmp_path):
    def invoke(caller, *arguments, url=platform.url, **options):
        env = {"STACKPROOF_CONFIG": str(tmp_path / "config"), "STACKPROOF_TOKEN": caller.token}
        return CliRunner().invoke(command, [*map(str, arguments), "--url", url], env=env, **options)

    return invoke


def test_the_accounts_page_runs_from_sign_up_to_deletion(platform, tmp_path):
    name = f"ada{secrets.token_hex(4)}"
    output = run_page("docs/accounts.md", platform.url, tmp_path, replace={" ada": f" {name}"})
    assert f"{name}: human, GB, since" in output
    assert "stackproof client (this one)" in output
    assert output.endswith(f"{name}_l is deleted.\n")
    assert json.loads((tmp_path / f"{name}.json").read_text())["former_names"] == [name]
    assert json.loads((tmp_path / ".config/logins.json").read_text())["logins"] == []


def test_an_export_joins_three_services_in_one_private_file(platform, account, tmp_path):
    player, file = platform.sign_up(), tmp_path / "mine.json"
    records = [judged(player, dropping(pieces)) for pieces in (1, 2)]
    assert account(player, "export", file).exit_code == 0
    export = json.loads(file.read_text())
    assert export == json.loads(account(player, "export").stdout)
    assert export["account"]["id"] == player.id
    assert (
        export["reports"]
        == export["ratings"]
        == export["tournaments"]
        == export["challenges"]
        == []
    )
    assert [score["run_id"] for score in export["scores"]] == [each["id"] for each in records]
    results = [simulate(each["run"]).as_dict() for each in reversed(export["runs"])]
    assert results == [record["result"] for record in records]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_an_export_that_fails_midway_leaves_the_earlier_one(platform, account, tmp_path):
    file = tmp_path / "mine.json"
    file.write_text("earlier")
    with ScriptedServer({"account": {}}, problem(500, "internal")) as server:
        done = account(Caller(server.url, "sp_any"), "export", file, url=server.url)
    assert (done.exit_code, file.read_text()) == (1, "earlier")
    assert list(tmp_path.iterdir()) == [file]


def test_a_token_is_made_listed_as_plain_text_and_revoked(platform, account):
    player = platform.sign_up()
    bot = Caller(platform.url, account(player, "create-token", "[red]\x1b[2J").stdout.strip())
    assert bot.post("/tickets", json={"mode": "sprint"}).status_code == 201
    row = account(player, "tokens").stdout.splitlines()[1]
    assert row.endswith(r"[red]\x1b[2J")
    assert account(player, "revoke-token", row.split()[0]).exit_code == 0
    assert bot.get("/accounts/me").status_code == 401


def test_an_admin_changes_one_role_and_leaves_the_others(platform, account):
    name = platform.sign_up().username
    account(platform.admin, "roles", name, "--grant", "organiser", "--grant", "moderator")
    revoked = account(platform.admin, "roles", name, "--revoke", "moderator")
    assert revoked.stdout == account(platform.admin, "roles", name).stdout == f"{name}: organiser\n"


def test_a_reset_prints_a_password_that_logs_in(platform, account):
    name = platform.sign_up().username
    password = account(platform.admin, "reset-password", name).stdout.strip()
    form = {"username": name, "password": password}
    assert platform.anonymous.post("/sessions", json=form).status_code == 201


def test_nothing_is_deleted_without_a_yes_and_the_password(platform, account):
    player = platform.sign_up()
    assert account(player, "delete", input=f"n\n{player.password}\n").exit_code == 1
    assert "holds no password" in account(player, "delete", "--yes").stderr
    assert "wrong_password" in account(player, "delete", "--yes", input="a guess\n").stderr
    assert player.get("/accounts/me").status_code == 200


def test_a_player_follows_an_admins_link_from_the_command_line(platform, account):
    player = platform.sign_up()
    link = account(platform.admin, "recovery-link", player.username).stdout
    assert link.startswith(f"{platform.url}/recover#name={player.username}&code=")
    recovered = account(player, "recover", player.username, input=f"{link}my own password\n")
    assert len(recovered.stdout.split()) == 8
    form = {"username": player.username, "password": "my own password"}
    assert platform.anonymous.post("/sessions", json=form).status_code == 201


def test_a_player_is_found_followed_and_renamed_from_the_command_line(platform):
    fan, star = platform.sign_up(), platform.sign_up()
    assert star.username in platform.command("players", "find", star.username[2:]).stdout
    platform.command("players", "follow", star.username, caller=fan)
    rename = ("moderate", "rename", star.username, f"{star.username}x", "--reason", "Offensive")
    assert platform.command(*rename, caller=platform.admin).returncode == 0
    assert f"{star.username}x" in platform.command("players", "following", caller=fan).stdout
