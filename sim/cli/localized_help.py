"""Russian translation of the help and usage errors that typer generates."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from sim.cli_common import console
from sim.i18n import get_language, translate_term, translated

# click's UsageError, obtained indirectly because some typer versions vendor click.
_USAGE_ERROR: Any = typer.BadParameter.__base__


def _translate_placeholders(usage: str) -> str:
    """Translate the placeholders in `usage` (such as `--set PATH=VALUE`) and remove typer's `<str>`."""
    return re.sub(
        r"^Usage|\b[A-Z]{3,}\b", lambda match: translate_term(match[0]), re.sub(r" <\w+>", "", usage)
    )


class _TranslatingFormatter:
    """Proxy for click's help formatter that translates each text before it is wrapped."""

    def __init__(self, formatter: Any) -> None:
        self._formatter = formatter

    def __getattr__(self, name: str) -> Any:
        return getattr(self._formatter, name)

    @property
    def width(self) -> int:
        return 10_000  # a truncated command summary would not match its translation key

    def write_usage(self, program: str, arguments: str = "") -> None:
        self._formatter.write_usage(
            program, _translate_placeholders(arguments), translate_term("Usage") + ": "
        )

    def write_text(self, text: str) -> None:
        self._formatter.write_text(translated(text))

    def section(self, name: str) -> Any:
        return self._formatter.section(translate_term(name))

    def write_dl(self, rows: Iterable[tuple[str, str]]) -> None:
        # click appends its own notes, such as "[required]", after two spaces.
        self._formatter.write_dl(
            [
                (_translate_placeholders(usage), "  ".join(map(translated, text.split("  "))))
                for usage, text in rows
            ]
        )


class _LocalizedHelpMixin:
    """Translates the help of a command or group when the language is Russian."""

    def format_help(self, context: Any, formatter: Any) -> None:
        localized_formatter = _TranslatingFormatter(formatter) if get_language() == "ru" else formatter
        super().format_help(context, localized_formatter)  # type: ignore[misc]


class LocalizedCommand(_LocalizedHelpMixin, TyperCommand):
    pass


class LocalizedGroup(_LocalizedHelpMixin, TyperGroup):
    def make_context(self, *arguments: Any, **options: Any) -> Any:
        with _translate_usage_errors():
            return super().make_context(*arguments, **options)

    def invoke(self, context: Any) -> Any:
        with _translate_usage_errors():
            return super().invoke(context)


@contextmanager
def _translate_usage_errors() -> Iterator[None]:
    """Unless the language is English, print usage errors translated and exit with their exit code."""
    try:
        yield
    except _USAGE_ERROR as error:
        if get_language() == "en":
            raise
        error.show(english_output := io.StringIO())
        lines = english_output.getvalue().rstrip().split("\n")
        localized_lines = (
            _translate_placeholders(line) if re.match("Usage|Error:.Missing", line) else line
            for line in lines
        )
        console.print_stderr(translated("\n".join(localized_lines)))
        raise typer.Exit(error.exit_code) from None
