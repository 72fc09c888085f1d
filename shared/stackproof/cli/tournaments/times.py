"""Times as an organiser types and reads them: in this machine's zone, unless one is given."""

from datetime import datetime

import click


def time(text: str) -> str:
    """An option's type."""
    try:
        return datetime.fromisoformat(text.strip().upper()).astimezone().isoformat()
    except (ValueError, OverflowError):
        advice = f"use a time like '2040-01-31 18:00' or 2040-01-31T18:00Z, not {text!r}"
        raise click.BadParameter(advice) from None


def local(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M:%S %Z}"
