"""`stackproof tournament`"""

import click

from stackproof.cli.tournaments import entrants, following, planning, rulings


@click.group(
    "tournament",
    commands=[*planning.COMMANDS, *entrants.COMMANDS, *following.COMMANDS, *rulings.COMMANDS],
)
def command() -> None:
    """Organise and follow tournaments.

    ID is what `create` prints. MATCH is a match's number, as `bracket` shows it. Times are in this
    machine's zone, unless you give another.
    """
