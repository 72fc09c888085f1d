from click.testing import CliRunner

from stackproof_ops.main import main


def test_a_misspelt_command_gets_a_suggestion():
    done = CliRunner().invoke(main, ["verfy", "run.json"])
    assert done.exit_code == 2
    assert "No such command 'verfy'. Did you mean 'verify'?" in done.output
