import json
from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner

from stackproof.cli.commands import season, tournament
from tests.support.runs import dropping, judged


@pytest.fixture
def run(platform, tmp_path):
    def run(*arguments, status=0, command=tournament.command):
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
    assert run("seed", cup, one).splitlines()[1].split()[:3] == [one, "(bot)", "1"]
    run("start", cup)

    players[0].post(f"/tournaments/{cup}/tickets")
    players[3].post(f"/tournaments/{cup}/tickets")
    run("void", cup, 1, 1, "--reason", "Lag")
    assert "2040-01-01" in run("extend", cup, "--match", 1, "--until", "2040-01-01T00:00Z")
    for match, winner in [(1, one), (2, two), (3, one)]:
        assert f"{winner} (bot) (organiser)" in run(
            "result", cup, match, winner, "--reason", "Seen"
        )
    assert "would be lost" in run("undo", cup, 1, "--dry-run")
    assert "add --cascade" in run("undo", cup, 1, status=1)
    run("undo", cup, 1, "--cascade")
    assert f"[1] {one} (bot) v [4] {four}" in run("bracket", cup, "--open")
    run("remove", cup, four, "--reason", "Rude")
    assert f"#1 {one} (bot) (forfeit)" in run("bracket", cup)
    assert "disqualified" in run("show", cup)
    run("reinstate", cup, four)
    assert two in run("ratings", "master", "--limit", 1000)
    assert "1 result(s) would leave" in run("cancel", cup, "--dry-run")
    assert "cancelled" in run("cancel", cup)

    assert json.loads(run("show", cup, "--json"))["grand_final_reset"] is False
    assert "Rude" in run("log", cup)
    assert len(run("export", cup, "matches").splitlines()) == 7
    assert two not in run("ratings", "master", "--limit", 1000)


def test_a_qualifier_is_closed_and_a_swiss_is_seeded_from_it(run, players, wait_until):
    heats = run("create", "Heats", "--mode", "sprint", "--format", "qualifier")
    run("enter", heats, *(player.username for player in players))
    run("start", heats)
    for player in players[:3]:
        ticket = player.post(f"/tournaments/{heats}/tickets").json()
        judged(player, dropping(1, ticket["seed"]) | {"mode": "sprint", "ticket": ticket["ticket"]})
    assert "closing time" in run("extend", heats, "--minutes", 5)
    run("close", heats)
    wait_until(lambda: "finished" in run("show", heats), interval=0.25)
    swiss = run("create", "Swiss", "--mode", "sprint", "--format", "swiss", "--from", heats, 3)
    run("start", swiss)
    assert "Buchholz" in run("show", swiss)
    assert len(run("bracket", swiss).splitlines()) == 2


def test_a_tournament_is_previewed_edited_copied_and_deleted(run, players):
    form = ("--mode", "sprint", "--format", "single_elimination", "--best-of-round", "final", 3)
    assert "[3] -+" in run("create", "Cup", *form, "--preview", 3)
    cup = run("create", "Cup", *form, "--starts-at", "2040-01-31 18:00", "--repeat", "weekly")
    run("enter", cup, *(player.username for player in players))
    assert players[3].username in run("preview", cup)
    assert "starts 2040-01-31 18:00" in run("edit", cup, "--no-rated", "--clear", "best-of-round")
    copy = json.loads(run("show", run("copy", cup, "--with-entrants"), "--json"))
    assert (copy["rated"], copy["best_of_by_round"], copy["entrant_count"]) == (False, None, 4)
    assert "only once" in run("create", "Two", *form, *("--from", cup, 2) * 2, status=2)
    assert "use a time like" in run("edit", cup, "--starts-at", "tomorrow", status=2)
    run("delete", cup)
    assert cup not in run("list", "--mine")


def test_a_tournament_starts_by_itself_and_its_season_is_exported(run, players, wait_until):
    league = run("create", "League", "--points", "3, 1", command=season.command)
    cup = run("create", "Cup", "--mode", "sprint", "--format", "swiss", "--season", league)
    one, two = (player.username for player in players[:2])
    run("enter", cup, one, two)
    run("edit", cup, "--starts-at", datetime.now(UTC) + timedelta(seconds=4))
    wait_until(lambda: "running" in run("show", cup), interval=0.25)
    assert run("needs-you", cup) == "Nothing needs you."
    assert "(forfeit)" in run("result", cup, 1, two, "--forfeit", "--reason", "Absent")
    run("edit", league, "--points", "4,2", command=season.command)
    rows = run("export", league, command=season.command).splitlines()[1:]
    assert rows == [f"1,{two},4,1,4", f"2,{one},2,1,2"]
    assert league in run("list", "--mine", command=season.command)
    assert "take them out first" in run("delete", league, command=season.command, status=1)


def test_mistakes_are_explained_and_a_name_stays_text(run, players):
    name = "[red]\x1b[2J"
    cup = run("create", name, "--mode", "sprint", "--format", "swiss")
    assert '"nobody-at-all"' in run("enter", cup, "nobody-at-all", status=1)
    assert "either usernames or --csv" in run("enter", cup, status=2)
    assert "there is no match 9" in run("undo", cup, 9, status=1)
    assert "[red]\\x1b[2J" in run("enter", cup, players[0].username)
    assert "[red]\\x1b[2J" in run("list", "--player", players[0].username)
