"""login, logout, submit, leaderboard and bot, against the real platform."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

import stackproof
from stackproof import bots
from stackproof.cli import logins
from stackproof_ops.main import main
from tests.support.scripted_server import ScriptedServer, problem


@pytest.fixture
def cli(platform, tmp_path, monkeypatch):
    monkeypatch.setenv("STACKPROOF_CONFIG", str(tmp_path))
    monkeypatch.setenv("STACKPROOF_URL", platform.url)

    def invoke(line, input=None, *, player=None, exit_code=0):
        env = {"STACKPROOF_TOKEN": player and player.token}
        result = CliRunner().invoke(main, line, input, env, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result

    return invoke


@pytest.fixture
def bot(platform):
    return platform.sign_up(bot=True)


def short_run(pieces=2, mode="marathon"):
    return bots.play(mode, secrets.token_hex(16), max_pieces=pieces)


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_log_in_is_used_by_later_commands_until_the_log_out(cli, platform):
    name = f"p{secrets.token_hex(6)}"
    cli("login --sign-up --bot", f"{name}\na long password\na long password\n")
    token = logins.find(platform.url).token
    assert cli("submit -", json.dumps(short_run())).stdout.startswith("verified: marathon")
    cli("logout")
    assert logins.find(platform.url) is None
    assert "stackproof login" in cli("submit -", json.dumps(short_run()), exit_code=1).stderr
    assert (
        "revoked" in cli(f"submit - --token {token}", json.dumps(short_run()), exit_code=1).stderr
    )


def test_a_wrong_password_leaves_the_last_log_in(cli, platform, bot):
    line = f"login {bot.username} --password-stdin --print-token"
    token = cli(line, f"{bot.password}\r\n".encode("utf-16")).stdout.strip()
    assert "bad_credentials" in cli(line, "a wrong password", exit_code=1).stderr
    assert "holds no password" in cli(line, "", exit_code=1).stderr
    assert logins.find(platform.url).token == token


def test_a_pasted_token_outlives_the_log_out(cli, platform, bot):
    assert bot.username in cli("login --token-stdin", bot.token + "\n").stderr
    cli("logout")
    assert logins.find(platform.url) is None
    assert bot.get("/accounts/me").status_code == 200


def test_a_play_token_can_be_remembered_and_a_false_one_cannot(cli, platform, bot):
    assert "unauthorized" in cli("login --token-stdin", "sp_false", exit_code=1).stderr
    assert logins.find(platform.url) is None
    cli("login --token-stdin", bot.post("/tokens", json={"name": "my bot"}).json()["token"])
    (record,) = json_lines(cli("bot marathon --pieces 1 --submit --json"))
    assert record["player"]["id"] == bot.id


def test_a_token_that_could_not_be_revoked_is_kept_unless_told_otherwise(cli):
    with ScriptedServer(problem(503, "unavailable")) as server:
        logins.remember(logins.Login(server.url, "ada", "token"))
        assert "--forget" in cli(f"logout --url {server.url}", exit_code=3).stderr
        assert logins.find(server.url)
        cli(f"logout --forget --url {server.url}")
    assert logins.find(server.url) is None


def test_a_run_is_the_same_run_however_its_file_was_saved(cli, bot):
    run = short_run()
    shouted = run | {"mode": "MARATHON", "seed": run["seed"].upper()}
    pretty = json.dumps(shouted, indent=2).replace("\n", "\r\n")
    files = [json.dumps(run), pretty.encode("utf-16"), f"\n{pretty}\n\n".encode("utf-8-sig")]
    records = [json_lines(cli("submit - --json", file, player=bot))[0] for file in files]
    assert records[0]["status"] == "verified"
    assert records == [records[0]] * 3


def test_every_line_of_a_file_gets_its_own_answer_in_order(cli, bot):
    lines = [
        json.dumps(short_run() | {"inputs": [[1, "harddrop"]]}),
        json.dumps(short_run() | {"ticket": "forged"}),
        json.dumps(short_run(mode="sprint")),
        json.dumps(short_run()),
    ]
    file = "\n".join(lines)
    typo, forged, short, good = json_lines(cli("submit - --json", file, player=bot, exit_code=1))
    assert typo["error"]["detail"].startswith("line 1: inputs[0]")
    assert forged["error"]["code"] == "bad_ticket"
    assert (short["reason"]["code"], good["status"]) == ("not_completed", "verified")
    in_words = cli("submit -", file, player=bot, exit_code=1).output.splitlines()
    assert [line.split(":")[0] for line in in_words] == [
        "refused",
        "refused",
        "rejected",
        "verified",
    ]


def test_an_empty_file_is_an_error(cli, bot):
    assert "nothing to read" in cli("submit -", "\n", player=bot, exit_code=1).stderr


def test_verdicts_that_do_not_come_are_waited_for_once(cli):
    pending = {"id": "1", "status": "pending"}
    file = "\n".join(json.dumps(short_run(1)) for _ in range(3))
    with ScriptedServer(pending) as server:
        result = cli(f"submit - --wait 1 --json --url {server.url}", file, exit_code=3)
        assert [request.method for request in server.heard] == ["POST"] * 3 + ["GET"]
        cli(f"submit - --wait 0 --json --url {server.url}", file)
    assert json_lines(result) == [pending] * 3


def test_each_filter_narrows_the_board(cli, platform):
    player = platform.sign_up(bot=True, country="TV")
    (record,) = json_lines(cli("bot master --pieces 3 --submit --json", player=player))
    day, name = record["received_at"][:10], player.username
    board = "leaderboard MASTER --division bot --timing any --country tv"

    table = cli(f"{board} --period week --date {day} --rules 1 --around {name}").stdout
    (row,) = [line.split() for line in table.splitlines() if name in line]
    score = str(record["result"]["score"])
    assert row[1:] == [name, "TV", score, "points", "offline", day, record["id"]]
    for other in (
        "--division human",
        "--timing live",
        "--country nr",
        "--period day --date 2020-01-01",
    ):
        assert name not in cli(f"{board} {other}").stdout


def test_a_long_board_is_fetched_only_as_far_as_the_limit(cli):
    pages = [{"entries": [n] * 200, "next": str(n), "total": 900} for n in (1, 2, 3)]
    with ScriptedServer(*pages) as server:
        (board,) = json_lines(cli(f"leaderboard sprint --limit 201 --json --url {server.url}"))
    assert board == {"entries": [1] * 200 + [2], "total": 900}
    assert len(server.heard) == 2


@pytest.mark.parametrize(
    ("line", "exit_code", "words"),
    [
        ("leaderboard sprnt", 1, 'did you mean "sprint"?'),
        ("leaderboard tetradrop", 1, "stage"),
        ("leaderboard sprint --date today", 1, "2030-01-31"),
        ("bot sprint --seed 12", 1, "32 hex digits"),
        ("bot sprint --live --seed 12", 2, "comes with its ticket"),
        ("bot sprint --live", 1, "stackproof login"),
        ("submit no-such-file", 2, "No such file"),
        ("login ada --bot", 2, "--sign-up"),
    ],
)
def test_a_mistake_is_explained(cli, line, exit_code, words):
    assert words in cli(line, exit_code=exit_code).stderr


def test_the_bot_prints_a_run_that_completes_its_mode(cli):
    (run,) = json_lines(cli(f"bot sprint --seed {'5eed' * 8}"))
    assert (run["seed"], stackproof.simulate(run).end) == ("5eed" * 8, "completed")


def test_a_live_run_that_cannot_be_sent_is_printed(cli):
    ticket = {"ticket": "sealed", "mode": "marathon", "rules": 1, "seed": "5eed" * 8}
    with ScriptedServer(ticket, problem(403, "banned")) as server:
        result = cli(f"bot marathon --live --pieces 2 --pace 1 --url {server.url}", exit_code=1)
    (run,) = json_lines(result)
    assert (run["ticket"], stackproof.simulate(run).pieces) == ("sealed", 2)


def test_two_bots_play_a_tournament_to_its_end(cli, platform):
    strong, weak = platform.sign_up(bot=True), platform.sign_up(bot=True)
    form = {"name": "Bots' cup", "mode": "marathon", "format": "single_elimination", "best_of": 3}
    cup = platform.admin.post("/admin/tournaments", json=form).json()["id"]
    entrants = {"usernames": [weak.username, strong.username]}
    platform.admin.post(f"/admin/tournaments/{cup}/entrants", json=entrants)
    assert "not started" in cli(f"bot marathon --tournament {cup}", exit_code=1).stderr
    assert "not sprint" in cli(f"bot sprint --tournament {cup}", exit_code=1).stderr
    platform.admin.post(f"/admin/tournaments/{cup}/start")

    def play(player, pieces):
        line = f"bot marathon --tournament {cup} --pace 10 --pieces {pieces}"
        return platform.command(*line.split(), caller=player, timeout=120)

    with ThreadPoolExecutor() as pool:
        results = list(pool.map(play, (strong, weak), (5, 1)))
    assert [(it.returncode, it.stdout.count("verified")) for it in results] == [(0, 2)] * 2
    standings = platform.anonymous.get(f"/tournaments/{cup}").json()["standings"]
    assert (standings[0]["place"], standings[0]["player"]["id"]) == (1, strong.id)
