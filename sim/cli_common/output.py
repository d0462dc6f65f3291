"""Output options of the commands: printing a result and saving it to a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from sim import atomic_io
from sim.cli_common import console
from sim.errors import InputError
from sim.i18n import format_message
from sim.i18n.message import Message
lazy from sim.rendering import plots
lazy from sim.results.result_files import write_result_file, write_result_text
lazy from sim.validation import validate_suffix

TABLE_SUFFIXES = (".csv", ".xlsx", ".parquet", ".json")
PAGE_SUFFIXES = (".html", ".htm")
IMAGE_SUFFIXES = (".png", ".svg", ".pdf")


@dataclass(frozen=True)
class LanguageOptions:
    """Declares --lang, which `app.run_command_line` has already applied."""

    lang: Annotated[str | None, Option(metavar="en|ru", help="The language of the results.")] = None


@dataclass(frozen=True)
class PrintOptions(LanguageOptions):
    """Options of a command that prints a result: --lang and --json."""

    json: Annotated[bool, Option("--json", help="Print JSON instead of text.")] = False

    def print(self, result: Any) -> None:
        if self.json:
            console.print_json(result.to_json())
        else:
            print(result)

    def save_and_print(self, result: Any, file: Path | None, save: Callable[[Path], object]) -> None:
        """Call `save(file)` and then print `result`, which is printed even if saving fails.

        Saving comes first because printing may end the process on a broken pipe.
        """
        try:
            if file is not None:
                save(file)
        except InputError:
            self.print(result)
            raise
        self.print(result)
        if file is not None:
            print_saved_path(file)


@dataclass(frozen=True)
class OutputOptions(PrintOptions):
    """Options of a command whose result can also be saved: -o, --table and --plot."""

    file: Annotated[
        Path | None,
        Option(
            "-o",
            "--output",
            metavar="FILE",
            help=Message(t"Also save it: {' '.join((*TABLE_SUFFIXES, PAGE_SUFFIXES[0], *IMAGE_SUFFIXES))}"),
        ),
    ] = None
    table: Annotated[str | None, Option(metavar="NAME", help="The table that -o saves.")] = None
    plot: Annotated[str | None, Option(metavar="KIND", help="The plot that -o saves.")] = None

    def __post_init__(self) -> None:
        """Validate the output path and option combination before any simulation starts."""
        if self.file is not None:
            validate_output_path(self.file, (*TABLE_SUFFIXES, *PAGE_SUFFIXES, *IMAGE_SUFFIXES))
        for option, value, suffixes in (
            ("--table", self.table, TABLE_SUFFIXES),
            ("--plot", self.plot, IMAGE_SUFFIXES),
        ):
            if value is not None and self.suffix not in suffixes:
                raise InputError(t"{option} selects what to save, so add -o FILE{suffixes[0]}.")

    @property
    def suffix(self) -> str:
        return self.file.suffix.lower() if self.file else ""

    def show(self, result: Any, **plot_options: Any) -> None:
        """Print `result`, and save it, its table or its plot if -o is given."""
        self.save_and_print(result, self.file, lambda file: self._save(result, file, plot_options))

    def _save(self, result: Any, file: Path, plot_options: dict[str, Any]) -> None:
        if self.suffix in IMAGE_SUFFIXES:
            with write_result_file(file) as temp_path:
                temp_path.write_bytes(plots.render_image(result, self.plot, self.suffix[1:], **plot_options))
        elif self.suffix in PAGE_SUFFIXES:
            write_result_text(file, result._render_page(**plot_options))
        else:
            result.save(file, self.table)


def validate_output_path(file: Path, suffixes: Sequence[str]) -> None:
    """Validate the suffix of `file` and register it as an output, so that reading it as input is an error."""
    validate_suffix(file, suffixes)
    atomic_io.register_output_path(file)


def print_saved_path(file: Path) -> None:
    console.print_stderr(format_message("library.saved", path=str(atomic_io.expand_user_path(file))))
