"""The `stackproof` command. A subcommand is imported only when it runs, so `verify` is quick."""

import pkgutil
from difflib import get_close_matches
from importlib import import_module
from importlib.metadata import version

import click

import stackproof.cli.commands
import stackproof_ops.commands
from stackproof_ops.environment import drop_other_programs_settings

MODULES = {
    module.name.rstrip("_").replace("_", "-"): f"{package.__name__}.{module.name}"
    for package in (stackproof.cli.commands, stackproof_ops.commands)
    for module in pkgutil.iter_modules(package.__path__)
}


class LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        if MODULES[cmd_name].startswith(stackproof_ops.commands.__name__):
            drop_other_programs_settings()
        command: click.Command = import_module(MODULES[cmd_name]).command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """click's own suggestions come from the commands already loaded, which are none."""
        if args[0] not in MODULES and not ctx.resilient_parsing:
            for name in get_close_matches(args[0], MODULES, n=1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {name!r}?")
        return super().resolve_command(ctx, args)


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
