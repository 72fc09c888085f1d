import json

import pytest
from click.testing import CliRunner

from stackproof.cli.commands.tournament import command


@pytest.fixture
def run(platform, tmp_path):
    def run(*arguments, status=0):
        env = {
            "STACKPROOF_URL": platform.url,
            "STACKPROOF_TOKEN": platform.admin.token,
            "STACKPROOF_CONFIG": str(tmp_path),
        }
        done = CliRunner(env=env).invoke(command, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.output.strip()

    return run


@pytest.fixture(scope="module")
def players(platform):
    return [platform.sign_up(bot=True) for _ in range(4)]


def test_an_organiser_runs_and_repairs_a_bracket(run, players, tmp_path):
    one, two, three, four = (player.username for player in players)
    cup = run("create", "Cup", "--mode", "master", "--format", "double-elimination", "--no-reset")
    sheet = tmp_path / "entrants.csv"
    sheet.write_text(f"Entrants\n\nUsername;Club\n{two};x\n{one};y\n", encoding="utf-16")
    assert "2 entered" in run("enter", cup, "--csv", sheet)
    run("enter", cup, three, four)
    assert run("seed", cup, one).splitlines()[1].split()[:2] == [one, "1"]
    run("start", cup)

    players[0].post(f"/tournaments/{cup}/tickets")
    players[3].post(f"/tournaments/{cup}/tickets")
    run("void", cup, 1, 1, "--reason", "Lag")
    assert "2040-01-01" in run("extend", cup, "--match", 1, "--until", "2040-01-01T00:00Z")
    for match, winner in [(1, one), (2, two), (3, one)]:
        assert f"{winner} (organiser)" in run("result", cup, match, winner, "--reason", "Seen")
    assert "add --cascade" in run("undo", cup, 1, status=1)
    run("undo", cup, 1, "--cascade")
    assert f"[1] {one} v [4] {four}" in run("bracket", cup, "--open")
    run("remove", cup, four, "--reason", "Rude")
    assert f"#1 {one} (forfeit)" in run("bracket", cup)
    assert "disqualified" in run("show", cup)
    run("reinstate", cup, four)
    assert "cancelled" in run("cancel", cup)

    assert json.loads(run("show", cup, "--json"))["grand_final_reset"] is False
    assert "Rude" in run("log", cup)
    assert len(run("export", cup, "matches").splitlines()) == 7
    assert two in run("ratings", "master", "--limit", 1000)


def test_a_qualifier_is_closed_and_a_swiss_is_seeded_from_it(run, players, wait_until):
    heats = run("create", "Heats", "--mode", "sprint", "--format", "qualifier")
    run("enter", heats, *(player.username for player in players))
    run("start", heats)
    assert "closing time" in run("extend", heats, "--minutes", 5)
    run("close", heats)
    wait_until(lambda: "finished" in run("show", heats), interval=0.25)
    swiss = run("create", "Swiss", "--mode", "sprint", "--format", "swiss", "--from", heats, 3)
    run("start", swiss)
    assert "Buchholz" in run("show", swiss)
    assert len(run("bracket", swiss).splitlines()) == 2


def test_mistakes_are_explained_and_a_name_stays_text(run, players):
    name = "[red]\x1b[2J"
    cup = run("create", name, "--mode", "sprint", "--format", "swiss")
    assert '"nobody-at-all"' in run("enter", cup, "nobody-at-all", status=1)
    assert "either usernames or --csv" in run("enter", cup, status=2)
    assert "there is no match 9" in run("undo", cup, 9, status=1)
    assert "[red]\\x1b[2J" in run("enter", cup, players[0].username)
    assert "[red]\\x1b[2J" in run("list", "--player", players[0].username)
