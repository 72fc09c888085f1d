"""`stackproof watch`"""

import math
import re
import time
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Final

import click

from stackproof.cli.connecting import connect, token_option, url_option
from stackproof.cli.failures import Failure, clear_failures

if TYPE_CHECKING:
    from stackproof.pictures.layout import Animation
    from stackproof.runs import Run

FRAMES_A_SECOND: Final = 30
_LOOKS_LIKE_AN_ID: Final = re.compile(r"[\w-]+")
_LINK: Final = re.compile(r"(?P<server>https?://\S+)/watch/(?P<id>[\w-]+)/?([?#].*)?")


@click.command("watch")
@click.argument("source", metavar="FILE_OR_ID")
@click.option(
    "--speed",
    type=click.FloatRange(0.01, 10_000),
    default=1,
    show_default=True,
    help="How many times as fast as it was played.",
)
@click.option(
    "--run",
    "number",
    type=click.IntRange(1, 10**9),
    default=1,
    show_default=True,
    help="Which run, in a file that holds several.",
)
@url_option
@token_option
@clear_failures()
def command(source: str, speed: float, number: int, url: str | None, token: str | None) -> None:
    """Play a run in the terminal; Ctrl-C stops it.

    FILE_OR_ID is a file, - for standard input, the id of a run on the server, or a link to its
    replay. When the output is not a terminal, only the last frame is printed.
    """
    from stackproof.engine import IllegalStep, replay
    from stackproof.pictures.drawing import animate
    from stackproof.pictures.summary import summarise

    if math.isnan(speed):
        raise click.BadParameter("must be a number", param_hint="--speed")
    if link := _LINK.fullmatch(source):
        run = _fetch(link["id"], link["server"], token=None)  # It may be another server's token.
    elif source != "-" and _LOOKS_LIKE_AN_ID.fullmatch(source) and not Path(source).exists():
        run = _fetch(source, url, token)
    else:
        run = _read(source, number)
    try:
        playback = replay(run, trace=True)
    except IllegalStep as error:
        raise Failure(error.detail) from error
    _show(animate(run, playback), speed)
    click.echo("\n".join(["", *summarise(run, playback)]))


def _fetch(run_id: str, url: str | None, token: str | None) -> "Run":
    from stackproof.runs import parse_run

    with connect(url, token) as client:
        return parse_run(client.replay(run_id))


def _read(path: str, number: int) -> "Run":
    from stackproof.imports import scan_games

    with click.open_file(path, "rb") as file:
        runs = list(islice(scan_games(file.read()), number))
    if len(runs) < number:
        raise Failure(f"there is no run {number}; the file holds {len(runs)}")
    if isinstance(run := runs[-1], Exception):
        raise run
    return run


def _show(animation: "Animation", speed: float) -> None:
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    console = Console()
    if console.is_interactive:
        with Live(console=console, auto_refresh=False, transient=True) as live:
            began = time.monotonic()
            while (ms := round((time.monotonic() - began) * speed * 1000)) < animation.length_ms:
                live.update(
                    Text.from_ansi("\n".join(animation.frame_at(ms)), no_wrap=True), refresh=True
                )
                time.sleep(1 / FRAMES_A_SECOND)
    click.echo("\n".join(animation.frame_at(animation.length_ms)))
