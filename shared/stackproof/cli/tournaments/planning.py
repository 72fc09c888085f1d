"""Creating, editing, copying and deleting tournaments."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

import click

from stackproof.cli.connecting import with_client
from stackproof.cli.printing import say
from stackproof.cli.tournaments import brackets
from stackproof.cli.tournaments.arguments import admin_path, reason_optional, tournament_id
from stackproof.cli.tournaments.times import time

if TYPE_CHECKING:
    from stackproof.client import Client

FORMATS: Final = ("qualifier", "single_elimination", "double_elimination", "round_robin", "swiss")


def _switch(name: str, description: str, *parameter: str) -> Any:
    return click.option(f"--{name}/--no-{name}", *parameter, default=None, help=description)


_SETTINGS: Final = (
    click.option("--description", help="Rules, prizes, where to chat."),
    click.option("--season", metavar="ID", help="The season that it gives points in."),
    click.option("--best-of", type=int, help="Games in a match; odd. Default: 1."),
    click.option(
        "--best-of-round",
        "best_of_by_round",
        type=(str, int),
        multiple=True,
        metavar="ROUND GAMES",
        help="For final, semi_final, quarter_final or a round's number. Repeat it for each.",
    ),
    click.option("--attempts", type=int, help="In a qualifier. Default: 3."),
    click.option("--rounds", type=int, help="In Swiss. Default: enough for one winner."),
    click.option("--groups", type=int, help="In a round robin."),
    _switch("third-place", "Play for third, in single elimination."),
    _switch("reset", "A second grand final, in double elimination.", "grand_final_reset"),
    click.option("--seeds", metavar="shared|per_player", help="Default: shared, in matches."),
    _switch("require-paced", "Count only paced runs."),
    _switch("rated", "Let its matches change the ratings, as by default."),
    click.option("--starts-at", type=time, help="Start by itself, as in '2040-01-31 18:00'."),
    click.option("--closes-at", type=time, help="No run received later counts."),
    click.option("--repeat", metavar="daily|weekly", help="Create the next one at each start."),
    click.option("--time-zone", help="Whose clocks a repeat keeps to. Default: this machine's."),
    click.option("--match-minutes", type=float, help="From a match's opening to its deadline."),
    click.option(
        "--show-up-minutes", type=float, help="For the second player to come. 0: no limit."
    ),
    click.option(
        "--from",
        type=(str, int),
        multiple=True,
        metavar="ID TOP",
        help="Seed from another tournament, or from the top of each of its groups.",
    ),
    _switch("open-registration", "Let players enter themselves."),
    _switch("late-entry", "Let players enter a qualifier or Swiss, even after the start."),
    _switch("allow-bots", "Let bots enter themselves."),
    click.option("--division", metavar="open|human|bot", help="Who may enter. Default: open."),
    click.option("--max-entrants", type=int),
    _switch("check-in", "Start with only those who have checked in."),
    click.option("--check-in-minutes", type=int, help="Open check-in this long before the start."),
    click.option(
        "--co-organiser",
        "co_organisers",
        multiple=True,
        metavar="USERNAME",
        help="Repeat it for each.",
    ),
)


def settings(*, required: bool) -> Callable[[Callable[..., None]], Callable[..., None]]:
    formats = f"{', '.join(FORMATS)}."
    options = (
        click.option("--mode", required=required, help="Any mode but the puzzles."),
        click.option("--format", required=required, metavar="FORMAT", help=formats),
        *_SETTINGS,
    )

    def add(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return add


@click.command()
@click.argument("name")
@settings(required=True)
@click.option("--preview", type=int, metavar="N", help="Create nothing; draw it for N entrants.")
@with_client
def create(client: "Client", preview: int | None, **options: Any) -> None:
    """Create a tournament, and print its id."""
    form = _form(options)
    if preview is None:
        say(client.request("POST", "/admin/tournaments", json=form)["id"])
    else:
        form["entrants"] = preview
        _print_preview(client.request("POST", admin_path("preview"), json=form))


@click.command()
@tournament_id
@click.option("--name")
@settings(required=False)
@click.option("--clear", multiple=True, metavar="SETTING", help="Put one back to its default.")
@reason_optional
@with_client
def edit(client: "Client", id_: str, clear: tuple[str, ...], **options: Any) -> None:
    """Change a tournament's settings. After the start, only some can change."""
    form = dict.fromkeys(_setting_named(name) for name in clear) | _form(options)
    if not form.keys() - {"reason"}:
        raise click.UsageError("give a setting to change")
    brackets.say_state(client.request("PATCH", admin_path(id_), json=form))


@click.command()
@tournament_id
@click.option("--name")
@click.option("--with-entrants", is_flag=True, help="Enter the same players.")
@settings(required=False)
@with_client
def copy(client: "Client", id_: str, **options: Any) -> None:
    """Create a tournament like another, and print its id.

    Its times, --repeat and --from are not copied.
    """
    say(client.request("POST", admin_path(id_, "copy"), json=_form(options))["id"])


@click.command()
@tournament_id
@with_client
def preview(client: "Client", id_: str) -> None:
    """Show the draw that the start would make."""
    _print_preview(client.request("GET", admin_path(id_, "preview")))


@click.command()
@tournament_id
@with_client
def delete(client: "Client", id_: str) -> None:
    """Delete a tournament that has not started."""
    client.send("DELETE", admin_path(id_))
    say("Deleted.")


def _form(options: dict[str, Any]) -> dict[str, Any]:
    form = {name: value for name, value in options.items() if value not in (None, ())}
    if "format" in form:
        form["format"] = form["format"].replace("-", "_")
    if "best_of_by_round" in form:
        lengths = form["best_of_by_round"]
        form["best_of_by_round"] = {
            name.lower().replace("-", "_"): games for name, games in lengths
        }
    if "from" in form:
        (source, top), *more = form["from"]
        if more:
            raise click.UsageError(
                "--from can be given only once; for pools, use one round robin with --groups"
            )
        form["from"] = {"tournament": source, "top": top}
    if "repeat" in form and "time_zone" not in form:
        from tzlocal import get_localzone_name

        form["time_zone"] = get_localzone_name()
    return form


def _setting_named(option: str) -> str:
    """The API's name for what an option sets."""
    flag = f"--{option.removeprefix('--').replace('_', '-')}"
    names = (parameter.name for parameter in edit.params if flag in parameter.opts)
    return next(names, None) or option


def _print_preview(drawn: Any) -> None:
    if drawn["matches"]:
        brackets.print_draw(drawn["matches"])
    else:
        say(f"With {drawn['entrant_count']} entrants there are no matches to draw.")


COMMANDS: Final = (create, edit, copy, preview, delete)
