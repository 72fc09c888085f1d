"""`stackproof conform`"""

import math

import click

from stackproof.catalog import PLAYED_HERE
from stackproof.cli.failures import REFUSED, Failure
from stackproof.cli.printing import say


@click.command("conform", context_settings={"allow_interspersed_args": False})
@click.argument("engine", metavar="-- COMMAND...", nargs=-1, required=True)
@click.option(
    "--mode",
    "modes",
    multiple=True,
    type=click.Choice(list(PLAYED_HERE), case_sensitive=False),
    help="Send only this mode's vectors. Can be repeated. By default, all but the puzzles.",
)
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0.01, 86_400),
    default=30,
    show_default=True,
    help="How long to wait for each answer.",
)
def command(engine: tuple[str, ...], modes: tuple[str, ...], timeout: float) -> None:
    """Check your own engine against the published vectors.

    COMMAND reads one run a line from standard input. For each it writes one line of JSON,
    {"result": {...}, "locks": [...]}. The exit code is 1 unless every answer is right.
    """
    from stackproof.conformance import load_vectors
    from stackproof.conformance.checking import MOST_FAILURES_IN_A_ROW, try_engine

    if math.isnan(timeout):
        raise click.BadParameter("must be a number", param_hint="--timeout")
    modes = modes or tuple(mode.id for mode in PLAYED_HERE.values() if mode.is_raced)
    vectors = [vector for vector in load_vectors() if vector.run["mode"] in modes]
    tried = passed = without_locks = 0
    try:
        for vector, faults, lacks_locks in try_engine(engine, vectors, timeout):
            tried += 1
            passed += not faults
            without_locks += not faults and lacks_locks
            if faults:
                click.secho(f"FAIL line {vector.line}, {vector.name}", bold=True)
                click.echo("".join(f"  {line}\n" for line in faults))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Failure(f"cannot start {engine[0]}: {error.strerror}") from error
    if tried < len(vectors):
        missed, untried = MOST_FAILURES_IN_A_ROW, len(vectors) - tried
        say(f"Gave up after {missed} missed answers in a row; {untried} not tried.")
    note = f" ({without_locks} on the result alone: no locks were given)" if without_locks else ""
    say(f"{passed} of {len(vectors)} vectors passed{note}.")
    if passed < len(vectors):
        raise SystemExit(REFUSED)
