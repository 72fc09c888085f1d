import re

from stackproof import Game
from stackproof.catalog import stage_ids
from stackproof.engine import describe_stage
from tests.support.docs import DOCUMENTED_URL, ROOT, run_page


def test_the_commands_for_checking_runs_work(tmp_path):
    assert "Sprint: completed" in run_page("docs/local-tools.md", DOCUMENTED_URL, tmp_path)


def test_the_command_for_checking_an_engine_works(tmp_path):
    output = run_page("docs/conformance.md", DOCUMENTED_URL, tmp_path)
    assert re.search(r"^(\d+) of \1 vectors passed\.$", output, re.MULTILINE)


def test_the_example_stage_is_solved(tmp_path):
    assert '"stage":"ledge"' in run_page("docs/1024-stages.md", DOCUMENTED_URL, tmp_path)


def test_the_table_of_stages_gives_their_goals_and_pars():
    page = (ROOT / "docs/1024-stages.md").read_text()
    for stage in (describe_stage("1024-puzzle", it) for it in stage_ids("1024-puzzle")):
        goal = " ".join(map(str, stage["goal"].values()))
        assert f"| `{stage['id']}` | {goal} | {stage['par']} |" in page


def test_the_worked_example_of_dealing_is_what_the_engine_deals():
    page = (ROOT / "docs/rules.md").read_text()
    game = Game("sprint", re.search(r"`([0-9a-f]{32})`", page)[1])
    assert " ".join(piece.shape for piece in [game.piece, *game.previews(8)]) in page
