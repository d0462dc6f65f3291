"""The commands that simulate nothing. Each wraps the function of the same name in `sim.catalog`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli_common.options import SourcePackOption
from sim.cli_common.output import LanguageOptions, PrintOptions, print_saved_path
from sim.i18n import format_message, join_with_and


def run_new_command(folder: Annotated[Path, Argument(metavar="DIR")], language: LanguageOptions) -> None:
    """Make a small working project to edit."""
    created_paths = sim.new(folder)
    print(
        format_message(
            "library.new", files=join_with_and(file.name for file in created_paths), folder=str(folder)
        )
    )
    print(f'  monstroboy run "{created_paths[0]}"' + (f" --lang {language.lang}" if language.lang else ""))


def run_check_command(
    file: Annotated[str, Argument(metavar="FILE", help="A scenario or a pack: YAML, xlsx or CSV.")],
    screen: PrintOptions,
) -> None:
    """Validate a scenario or a pack"""
    screen.print(sim.check(file))


def run_list_command(
    screen: PrintOptions,
    kind: Annotated[
        str | None, Argument(metavar="KIND", help="scenarios, monsters, heroes, policies and so on.")
    ] = None,
    source: SourcePackOption = None,
) -> None:
    """List the bundled scenarios, and what a pack defines."""
    screen.print(sim.list(kind, source))


def run_show_command(
    name: Annotated[str, Argument(metavar="NAME", help="A definition, its alias, or a bundled scenario.")],
    screen: PrintOptions,
    source: SourcePackOption = None,
) -> None:
    """Show a definition, with a monster's d20 odds."""
    screen.print(sim.show(name, source))


def run_export_command(
    pack: Annotated[str, Argument(metavar="PACK", help="A file, or a bundled name such as starter.")],
    file: Annotated[Path, Option("-o", "--output", metavar="FILE", help="The .xlsx or .csv to write.")],
    language: LanguageOptions,
) -> None:
    """Write a pack as a spreadsheet that loads back the same."""
    print_saved_path(sim.export(pack, file))


# In the order of `monstroboy --help`.
CATALOG_COMMANDS: dict[str, Callable[..., None]] = {
    "new": run_new_command,
    "check": run_check_command,
    "list": run_list_command,
    "show": run_show_command,
    "export": run_export_command,
}
