"""The typer application: command registration and invocation."""

import os
from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile
from typing import Annotated

import typer

from sim import atomic_io
from sim.cli import localized_help
from sim.cli.catalog_commands import CATALOG_COMMANDS
from sim.cli_common import console
from sim.cli_common.options import expand_option_groups
from sim.errors import InputError
from sim.i18n import LANGUAGE_ENV_VAR, set_language
from sim.studies import registry
from sim.version import __version__


def build_app() -> typer.Typer:
    """Build the application from the registered studies and the catalog commands."""
    app = typer.Typer(
        cls=localized_help.LocalizedGroup,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback(invoke_without_command=True)(_handle_global_options)
    for name, command in collect_commands().items():
        app.command(name, cls=localized_help.LocalizedCommand)(expand_option_groups(command))
    return app


def collect_commands() -> dict[str, Callable[..., None]]:
    """Return the function of each command by name, in the order of `--help`."""

    def select_commands(is_utility: bool) -> dict[str, Callable[..., None]]:
        return {
            study.key: study.get_command()
            for study in registry.STUDIES
            if study.get_command and study.is_utility == is_utility
        }

    return select_commands(is_utility=False) | CATALOG_COMMANDS | select_commands(is_utility=True)


def _handle_global_options(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    lang: Annotated[str, typer.Option(metavar="en|ru", envvar=LANGUAGE_ENV_VAR, help="The language.")] = "en",
) -> None:
    """A Monte-Carlo balance simulator for the tabletop RPG Monsterslayer.

    Start with: monstroboy report long-road
    """
    if version or context.invoked_subcommand is None:
        print(f"monstroboy {__version__}" if version else context.get_help())
        raise typer.Exit
    console.silence_matplotlib_log()


def run_command_line(arguments: Sequence[str]) -> int:
    """Run the command line `arguments` and return the exit code."""
    console.install_encoding_fallback()
    try:
        _apply_language_option(arguments)
        with atomic_io.track_command_paths():
            build_app()(args=list(arguments), prog_name="monstroboy")
    except InputError as error:
        console.print_error(error)
        return console.EXIT_BAD_INPUT
    except SystemExit as system_exit:
        if isinstance(system_exit.__context__, BrokenPipeError):
            raise system_exit.__context__ from None
        return int(system_exit.code or 0)
    return 0


def _apply_language_option(arguments: Sequence[str]) -> None:
    """Apply --lang before typer parses `arguments`, since help and usage errors precede option handling."""
    options = takewhile(lambda argument: argument != "--", arguments)
    tokens = [
        part
        for argument in options
        for part in (argument.split("=", 1) if argument[:7] == "--lang=" else [argument])
    ]
    requested = [value for option, value in pairwise(tokens) if option == "--lang"]
    set_language("en")  # the language of the error message if the requested one is unknown
    set_language(requested[-1] if requested else os.environ.get(LANGUAGE_ENV_VAR) or "en")
