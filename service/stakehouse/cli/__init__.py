"""The `stakehouse` command. Each subcommand has a module of its own."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from stakehouse.cli.environment import check_variables
from stakehouse.cli.output import Failure, complain, runnable, say
from stakehouse.store.embedded.errors import CannotStart

# Each one's module, and its function or group there. Importing them all takes most of a second.
SUBCOMMANDS = {
    "serve": ("serve", "serve"),
    "demo": ("demo", "demo"),
    "export": ("exports", "export_session"),
    "import": ("exports", "import_session"),
    "backup": ("backups", "backup"),
    "restore": ("backups", "restore"),
    "operator-key": ("operator_key", "operator_key"),
    "schema": ("schema", "commands"),
    "sessions": ("sessions", "commands"),
}

# Typer's own tracebacks can show local variables, and those hold keys and passwords.
commands = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"stakehouse {version('stakehouse')}")
        raise typer.Exit


@commands.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A table server for tabletop role-playing games of stakes."""
    check_variables()


def _add(name: str) -> None:
    module, attribute = SUBCOMMANDS[name]
    command = getattr(import_module(f"{__name__}.{module}"), attribute)
    if isinstance(command, typer.Typer):
        commands.add_typer(command, name=name)
    else:
        commands.command(name)(command)


def main() -> None:
    first = sys.argv[1] if len(sys.argv) > 1 else ""
    if first in SUBCOMMANDS:
        _add(first)
    elif first != "--version":
        for name in SUBCOMMANDS:
            _add(name)
    try:
        commands(prog_name="stakehouse")
    except (Failure, CannotStart) as failure:
        complain(runnable(str(failure)))
        raise SystemExit(1) from None
