"""Output for terminals. Other people's text passes through `plain`, so that it stays text."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click


def plain(value: object) -> str:
    """One line that cannot move the cursor, change colours or reorder what follows it."""
    return "".join(
        character if character.isprintable() else character.encode("unicode_escape").decode()
        for character in str(value)
    )


def say(line: object = "", *, err: bool = False) -> None:
    click.echo(plain(line), err=err)


def print_json(value: object) -> None:
    """One line of JSON, in ASCII."""
    click.echo(json.dumps(value, separators=(",", ":")))


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], *, right: Sequence[str] = ()
) -> None:
    """Columns named in `right` are aligned right, and None is an empty cell.

    Nothing is wrapped or cut to fit the terminal, since ids are there to be copied.
    """
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, header_style="bold")
    for heading in headings:
        table.add_column(Text(plain(heading)), justify="right" if heading in right else "left")
    for row in rows:
        table.add_row(*(Text("" if cell is None else plain(cell)) for cell in row))
    console = Console(width=100_000, height=25)
    with console.capture() as captured:
        console.print(table)
    for line in captured.get().splitlines():
        click.echo(line.rstrip())


@contextmanager
def progress_bar() -> Iterator[Callable[..., Iterable[Any]]]:
    """Gives rich's `track(items, total=, description=)`. It shows only if stderr is a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
        yield progress.track


def duration(ms: int) -> str:
    """As on a stopwatch: 1:01.250."""
    return f"{ms // 60_000}:{ms % 60_000 / 1000:06.3f}"
