"""Collection of input diagnostics, so that all of them are reported in one error."""

from collections.abc import Iterable, Iterator
from string.templatelib import Template
from typing import Any, NamedTuple

from sim import limits
from sim.content.parsing.source_nodes import KeyPath
from sim.errors import InputError
from sim.i18n.message import Message, join_messages, map_text, to_text

Violations = Iterator[tuple[KeyPath, str]]  # what a validator yields: the key path in a model, and the cause


class Diagnostic(NamedTuple):
    """One input error or warning: its source location, the key path of the value, and the cause."""

    location: str
    keys: KeyPath
    cause: str
    error_type: type[InputError] = InputError  # a subclass, for a condition that callers handle

    def __str__(self) -> str:
        path = ".".join(truncate_text(str(key)) for key in self.keys)
        return map_text(
            _escape_unprintable, join_messages(": ", filter(None, (self.location, path, self.cause)))
        )


class DiagnosticCollector:
    """Deduplicated diagnostics, raised together by `raise_if_any` or when their count reaches the limit."""

    def __init__(self) -> None:
        self._diagnostics: dict[tuple[object, ...], Diagnostic] = {}
        self.suggestions: list[str] = []  # multi-line texts, printed after the diagnostics
        self.warnings: list[Diagnostic] = []  # about how files were read; they may explain the errors

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self._diagnostics.values())

    def __len__(self) -> int:
        return len(self._diagnostics)

    def copy(self) -> DiagnosticCollector:
        clone = DiagnosticCollector()
        clone._diagnostics.update(self._diagnostics)
        clone.suggestions += self.suggestions
        clone.warnings += self.warnings
        return clone

    def add(
        self, location: str, keys: KeyPath, cause: Template | str, error_type: type[InputError] = InputError
    ) -> None:
        self.extend([Diagnostic(location, keys, to_text(cause), error_type)])

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            # An error in a definition recurs in every definition derived from it, so deduplicate.
            identity = (diagnostic.location or diagnostic.keys, diagnostic.keys[-1:], diagnostic.cause)
            self._diagnostics.setdefault(identity, diagnostic)
            if len(self._diagnostics) >= limits.ERRORS_LISTED:
                raise self._build_error(Message(t"The first {limits.ERRORS_LISTED} problems"))

    def raise_if_any(self) -> None:
        if self._diagnostics:
            raise self._build_error(Message(t"{len(self._diagnostics)} problems"))

    def _build_error(self, heading: str) -> InputError:
        lines = [str(diagnostic) for diagnostic in self._diagnostics.values()]
        message = lines[0] if len(lines) == 1 else join_messages("\n  ", [heading + ":", *lines])
        subclasses = (diagnostic.error_type for diagnostic in self if diagnostic.error_type is not InputError)
        paragraphs = [message, *map(str, self.warnings), *self.suggestions]
        return next(subclasses, InputError)(join_messages("\n\n", paragraphs))


def make_input_error(location: str, cause: Template | str, keys: KeyPath = ()) -> InputError:
    """Return the `InputError` for a single diagnostic that aborts parsing."""
    return InputError(str(Diagnostic(location, keys, to_text(cause))))


def format_value(value: Any) -> str:
    """Format a user-supplied `value` for an error message: quoted and truncated, or named by its type."""
    if isinstance(value, dict):
        return "a mapping"
    if isinstance(value, list | tuple):
        return "a list"
    return "an empty value" if value is None or value == "" else f"'{truncate_text(str(value))}'"


def _escape_unprintable(text: str) -> str:
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def truncate_text(text: str) -> str:
    return text if len(text) <= limits.NAME_LENGTH else f"{text[:40]}…"
