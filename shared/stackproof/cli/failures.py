"""How a command fails: one line on stderr, and an exit code that a script can act on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import click

from stackproof.cli.printing import plain

# 2 is click's, for a wrong command line.
REFUSED: Final = 1
TRY_LATER: Final = 3

_ADVICE: Final = {"unauthorized": "run `stackproof login`, or set STACKPROOF_TOKEN"}


class Failure(click.ClickException):
    def __init__(self, message: object, exit_code: int = REFUSED) -> None:
        super().__init__(plain(message))
        self.exit_code = exit_code  # type: ignore[misc]


@contextmanager
def clear_failures() -> Iterator[None]:
    """Turn a refusal, a bad run or an unusable file into a `Failure`. Also a decorator."""
    try:
        yield
    except BrokenPipeError:
        raise  # click ends quietly when `head` has had enough.
    except Exception as error:
        if failure := _as_failure(error):
            raise failure from error
        raise


def _as_failure(error: Exception) -> Failure | None:
    from stackproof.bots.tbp import EngineError
    from stackproof.client import ClientError
    from stackproof.runs import RunError

    match error:
        case ClientError():
            advice = f"; {_ADVICE[error.code]}" if error.code in _ADVICE else ""
            return Failure(f"{error}{advice}", TRY_LATER if error.is_temporary else REFUSED)
        case RunError():
            return Failure(error.detail)
        case EngineError():
            return Failure(error)
        case OSError(filename=str(name), strerror=str(cause)):
            return Failure(f"{name}: {cause.lower()}")
    return None
