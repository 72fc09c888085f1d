from tests.support.site import Cup


def test_an_organiser_tries_a_forms_export_and_then_enters_it(platform, tmp_path):
    cup, player, sheet = Cup(platform, "round_robin"), platform.sign_up(), tmp_path / "form.csv"
    sheet.write_text(f"Player;Nickname\nx;@{player.username}\ny;Zoë\n", "cp1252")

    def enter(*options):
        arguments = ("tournament", "enter", cup.id, "--csv", sheet, *options)
        return platform.command(*arguments, caller=platform.admin)

    assert '"Player", "Nickname"' in enter().stderr
    tried = enter("--column", "nickname", "--dry-run")
    assert tried.stdout == f"Nothing was saved. It would enter {player.username}.\n"
    assert tried.stderr == 'Skipped "Zoë" (row 3): no player has this name.\n'
    assert platform.anonymous.get(cup.path).json()["entrant_count"] == 0
    enter("--column", "nickname", "--skip-unknown")
    assert platform.anonymous.get(cup.path).json()["entrant_count"] == 1
