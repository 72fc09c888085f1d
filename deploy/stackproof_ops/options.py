"""What the operators' commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default="data",
    show_default=True,
    envvar="STACKPROOF_DATA",
    help="The data folder, for every database that has no STACKPROOF_*_DATABASE_URL.",
)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Report what an operator can put right in a sentence, without a traceback."""
    from alembic.util import CommandError
    from sqlalchemy.exc import ArgumentError, DBAPIError

    from stackproof_service.settings import SettingError

    try:
        yield
    except SettingError as error:
        raise click.ClickException(f"A setting is missing or wrong: {error}.") from error
    except ArgumentError as error:
        raise click.ClickException(f"A STACKPROOF_*_DATABASE_URL is wrong: {error}") from error
    except DBAPIError as error:
        raise click.ClickException(f"A database cannot be used: {error.orig}") from error
    except CommandError as error:
        raise click.ClickException(
            f"A database was written by a later version of stackproof; upgrade. ({error})"
        ) from error
    except OSError as error:
        raise click.ClickException(str(error)) from error
