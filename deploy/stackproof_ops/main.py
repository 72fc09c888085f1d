"""The `stackproof` command. A subcommand is imported only when it runs, so `verify` is quick."""

import pkgutil
from importlib import import_module
from importlib.metadata import version

import click

import stackproof.cli.commands
import stackproof_ops.commands

MODULES = {
    module.name.replace("_", "-"): f"{package.__name__}.{module.name}"
    for package in (stackproof.cli.commands, stackproof_ops.commands)
    for module in pkgutil.iter_modules(package.__path__)
}


class LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(MODULES[cmd_name]).command if cmd_name in MODULES else None


def _show_version(ctx: click.Context, _option: click.Parameter, asked: bool) -> None:
    if asked:
        from stackproof.engine import is_compiled

        engine = "compiled" if is_compiled() else "pure Python"
        click.echo(f"stackproof {version('stackproof')} ({engine} engine)")
        ctx.exit()


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and which engine is running.",
)
def main() -> None:
    """Falling-block games where every record is proven."""
