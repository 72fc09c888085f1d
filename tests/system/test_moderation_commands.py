import json

import pytest
from click.testing import CliRunner

from stackproof.cli.commands import moderate, reverify
from tests.support.docs import run_page
from tests.support.platform import Caller
from tests.support.runs import dropping, judged, played
from tests.support.scripted_server import ScriptedServer


def invoke(module, caller, *arguments):
    options = ["--url", caller.url, "--token", caller.token]
    return CliRunner().invoke(module.command, [*arguments, *options])


def test_the_moderation_page_runs_and_the_log_joins_both_services(platform, tmp_path):
    player = platform.sign_up()
    held = judged(player, played(ms_per_piece=20))
    env = {"STACKPROOF_TOKEN": platform.admin.token, "RUN": held["id"]}
    output = run_page(
        "docs/moderation.md", platform.url, tmp_path, env=env, replace={"mallory": player.username}
    )
    assert "removed: sprint, Played with a macro" in output
    assert f"Runs of {player.username}: 1 held, 0 reported." in output
    assert output.count("0 of 1 verdicts changed.") == 2

    player_again = invoke(moderate, platform.admin, "ban", player.username, "--reason", "Again")
    assert player_again.stdout == f"{player.username} is banned.\n"
    log = json.loads(invoke(moderate, platform.admin, "log", "--json").stdout)["entries"]
    actions = [each["action"] for each in log if each["subject"] in (held["id"], player.username)]
    assert actions == ["ban", "unban", "ban", "undo", "restore", "remove", "approve"]


def test_the_queue_gives_each_cause_and_a_reporters_text_stays_text(platform):
    player, reporter = platform.sign_up(), platform.sign_up()
    held, reported = judged(player, played(ms_per_piece=20)), judged(player, dropping(2))
    reporter.post(f"/runs/{reported['id']}/reports", json={"reason": "[red]\x1b[2J\nfake row"})
    shown = invoke(moderate, platform.admin, "queue", "--limit", "10000").stdout
    rows = {line.split()[0]: line for line in shown.splitlines()}
    assert rows[held["id"]].endswith(f"held: {held['reason']['detail']}")
    assert rows[reported["id"]].endswith(rf"{reporter.username}: [red]\x1b[2J\nfake row")


def test_a_player_is_told_which_role_they_lack(platform):
    player = platform.sign_up()
    assert "needs the moderator role" in invoke(moderate, player, "queue").stderr
    assert "needs the admin role" in invoke(reverify, player, "--all").stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "or else --all"),
        (["--all", "--mode", "sprint"], "or else --all"),
        (["--since", "yesterday"], "use a time like"),
        (["--player", ""], "player: "),
        (["no-such-run"], "run_ids[0]"),
    ],
)
def test_a_slip_never_reverifies_everything(platform, arguments, cause):
    done = invoke(reverify, platform.admin, *arguments)
    assert done.exit_code != 0
    assert cause in done.stderr


def test_reverify_shows_the_fields_that_changed_and_exits_with_one():
    before = {"status": "verified", "result": {"score": 9, "lines": 2}, "reason": None}
    after = {
        "status": "held",
        "result": {"score": 7, "lines": 2},
        "reason": {"code": "implausible"},
    }
    differences = {"entries": [{"run_id": "r1", "before": before, "after": after}], "next": None}
    with ScriptedServer({"status": "finished", "total": 5, "pending": 0}, differences) as server:
        done = invoke(reverify, Caller(server.url, "sp_any"), "--resume", "job")
    assert done.exit_code == 1
    assert [line.split() for line in done.stdout.splitlines()[1:]] == [
        ["r1", "status", "verified", "held"],
        ["r1", "result.score", "9", "7"],
        ["r1", "reason.code", "implausible"],
        ["1", "of", "5", "verdicts", "changed."],
    ]
