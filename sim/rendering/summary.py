"""Renderer-independent plain-text model of a result's summary, laid out by `terminal` and `notebook`."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from sim.i18n import format_message

FEW_EVENTS_MARKER = "*"
_MARKED_NUMBER_PATTERN = re.compile(
    r"[\d%)]\*(?![\w(]| [\d(])"
)  # excludes multiplication, as in a policy line
_GLOSSARY_TERMS = ("script", "trained", "fresh", "points")
_is_row_limit_disabled = ContextVar("every_row", default=False)


@contextmanager
def disable_row_limit() -> Iterator[None]:
    """Disable table truncation inside the `with` block, for saved pages."""
    token = _is_row_limit_disabled.set(True)
    try:
        yield
    finally:
        _is_row_limit_disabled.reset(token)


def get_row_limit(default_limit: int) -> int:
    """Return `default_limit`, or `sys.maxsize` inside `disable_row_limit`."""
    return sys.maxsize if _is_row_limit_disabled.get() else default_limit


def format_few_events_footnote(sentences: Iterable[str]) -> str:
    """Return the footnote that explains `FEW_EVENTS_MARKER`, or "" if none of `sentences` contains it."""
    return format_message("columns.shaky") if any(map(_MARKED_NUMBER_PATTERN.search, sentences)) else ""


def explain_terms(sentences: Iterable[str]) -> str:
    """Return the definitions of the simulator-specific terms that occur in `sentences`."""
    text = " ".join(sentences)
    used_terms = (
        term
        for term in _GLOSSARY_TERMS
        if re.search(format_message(f"results.term.{term}.pattern"), text, re.IGNORECASE)
    )
    return " ".join(format_message(f"results.term.{term}.means") for term in used_terms)


class NumericCell(str):
    """Marker type for a cell that holds a number and is right-aligned."""


class Heading(str):
    """Marker type for a literal column heading, as opposed to a key in the `columns` message catalog."""


@dataclass(frozen=True)
class Table:
    """A table of formatted strings, with a title above it and a note below."""

    title: str
    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""

    @classmethod
    def from_rows(cls, title: str, rows: Iterable[Mapping[str, str]], note: str = "") -> Table:
        """Build a table from rows keyed by `Heading` or by `columns` message key.

        Empty columns are dropped.
        """
        rows = list(rows)
        keys = [key for key in (rows[0] if rows else ()) if any(row[key] for row in rows)]
        cells = tuple(tuple(row[key] for key in keys) for row in rows)
        note = (
            f"{note} {format_few_events_footnote([note, *(cell for row in cells for cell in row)])}".strip()
        )
        headers = tuple(key if isinstance(key, Heading) else format_message(f"columns.{key}") for key in keys)
        return cls(title, headers, cells, note)

    @property
    def numeric_flags(self) -> list[bool]:
        """For each column, whether it contains a `NumericCell`."""
        return [
            any(isinstance(cell, NumericCell) for cell in column) for column in zip(*self.rows, strict=True)
        ]


@dataclass(frozen=True)
class CodeBlock:
    """Preformatted text, such as YAML, with a title and a note."""

    title: str
    text: str
    note: str = ""


@dataclass(frozen=True)
class Summary:
    """The complete text of a result.

    Attributes:
        lead: Headline finding, in one or two sentences.
        cautions: Warnings shown directly below the headline.
        parts: Tables and code blocks.
        footer: Provenance line.
        points: Further findings, shown as a bullet list.
        terms: Definitions of the simulator-specific terms in `lead` and `points`.
    """

    title: str
    lead: str
    cautions: tuple[str, ...] = ()
    parts: tuple[Table | CodeBlock, ...] = ()
    footer: str = ""
    points: tuple[str, ...] = ()
    terms: str = ""

    @property
    def footnote(self) -> str:
        return f"{format_few_events_footnote([self.lead, *self.points])} {self.terms}".strip()
