"""`use` entries that map the headers and sheets of a third-party table to our keys."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sim.content.models.kinds import KINDS
from sim.content.parsing.diagnostics import DiagnosticCollector, format_value
from sim.content.parsing.key_aliases import find_section
from sim.content.parsing.source_nodes import LocatedDict, LocatedList, as_list, find_location, get_mapping
from sim.content.spreadsheets.cells import format_flow_yaml
from sim.content.spreadsheets.columns import find_column
from sim.content.spreadsheets.grid import format_column_letters
from sim.errors import suggest_close_match
from sim.i18n.message import Message, join_messages

ENTRY_KEYS = ("file", "columns", "ignore", "sheets", "hidden", "encoding")
HIDDEN_DATA_MODES = ("read", "skip")
_ROW_REFERENCE_PATTERN = re.compile("row [1-9][0-9]*")
_EXAMPLE_VALUES = {
    "columns": Message(t"{{Their heading: hp}}"),
    "sheets": Message(t"{{Their sheet: monsters}}"),
    "ignore": Message(t"[Their heading]"),
}


def _normalize_name(text: str) -> str:
    return " ".join(text.casefold().replace("ё", "е").split())


def format_column_name(column_index: int) -> str:
    """Return a name such as `column C`, for a column whose header is blank or duplicated."""
    return f"column {format_column_letters(column_index)}"


@dataclass(frozen=True)
class ColumnMapping:
    """A `use` entry: the file name, and the (source name, target key) pairs of its columns and sheets."""

    file: str
    columns: tuple[tuple[str, str], ...] = ()
    ignore: tuple[str, ...] = ()  # headers, sheet names, and rows in the form `row 2`
    sheets: tuple[tuple[str, str], ...] = ()
    encoding: str = ""  # a Python codec name; detected if empty
    hidden: str = ""  # one of HIDDEN_DATA_MODES; if empty, hidden data is an error

    @property
    def is_empty(self) -> bool:
        return not (self.columns or self.ignore or self.sheets or self.hidden)

    @cached_property
    def _target_keys(self) -> dict[str, str | None]:
        """The target key of each normalized header in the entry; None for an ignored header."""
        return {
            _normalize_name(source_name): target_key for source_name, target_key in self.columns
        } | dict.fromkeys(map(_normalize_name, self.ignore))

    def map_header(self, text: str, column_index: int = 0) -> str | None:
        """Return the key mapped to the header `text`, `text` itself if unmapped, or None if it is ignored.

        `column_index` is one-based, or 0 if unknown. A mapping by column letter takes precedence.
        """
        return self._target_keys.get(
            _normalize_name(format_column_name(column_index)),
            self._target_keys.get(_normalize_name(text), text),
        )

    def is_row_ignored(self, row_number: int) -> bool:
        return self.map_header(f"row {row_number}") is None

    def map_sheet(self, title: str) -> str | None:
        """Return the section that the entry assigns to the sheet named `title`, or None."""
        return next(
            (
                find_section(target_key)
                for source_name, target_key in self.sheets
                if _normalize_name(source_name) == _normalize_name(title)
            ),
            None,
        )

    def iter_unmatched_names(self, headers: set[str], titles: set[str]) -> Iterator[str]:
        """Yield an error for each name in the entry that is not in `headers` or the sheet `titles`."""
        for noun, names, available_names in (
            ("column", dict(self.columns), headers),
            ("sheet", dict(self.sheets), titles),
            (
                "column or sheet",
                [name for name in self.ignore if not _ROW_REFERENCE_PATTERN.fullmatch(_normalize_name(name))],
                headers | titles,
            ),
        ):
            for name in (
                name for name in names if _normalize_name(name) not in map(_normalize_name, available_names)
            ):
                yield Message(
                    t"`use` names a {noun} {format_value(name)} that this file "
                    t"lacks.{suggest_close_match(name, available_names)}"
                )

    def format_suggestion(self, guesses: dict[str, str | None]) -> str:
        """Format this entry, extended by `guesses`, as YAML to paste.

        `guesses` maps each header to its key, or to None to ignore it.
        """
        guesses = {
            source_name: target_key
            for source_name, target_key in guesses.items()
            if _normalize_name(source_name) not in self._target_keys
        }
        columns = [
            *self.columns,
            *((source_name, target_key) for source_name, target_key in guesses.items() if target_key),
        ]
        ignore = [
            *self.ignore,
            *(source_name for source_name, target_key in guesses.items() if not target_key),
        ]
        lines = ["use:", f"  - file: {format_flow_yaml(self.file)}"]
        options = {"encoding": self.encoding, "hidden": self.hidden}
        lines += [f"    {key}: {value}" for key, value in options.items() if value]
        for key, pairs in (("sheets", self.sheets), ("columns", columns)):
            lines += [f"    {key}:"] * bool(pairs)
            lines += [
                f"      {format_flow_yaml(source_name)}: {format_flow_yaml(target_key)}"
                for source_name, target_key in pairs
            ]
        lines += [f"    ignore: {format_flow_yaml(ignore)}"] * bool(ignore)
        introduction = Message(
            t"To read the table as it is, check these guesses and paste this into a scenario or a pack:"
        )
        return join_messages("\n", [introduction, "", *lines])


def parse_column_mapping(
    entry: LocatedDict, location: str, diagnostics: DiagnosticCollector
) -> ColumnMapping:
    """Parse a mapping under `use`. If it is invalid, add its errors to `diagnostics` and raise them."""
    entry_diagnostics = DiagnosticCollector()
    for keys, cause in _iter_violations(entry):
        entry_diagnostics.add(find_location(entry, keys, location), ("use", *keys), cause)
    if entry_diagnostics:
        diagnostics.extend(entry_diagnostics)
        diagnostics.raise_if_any()
    columns, sheets = (tuple(get_mapping(entry, key).items()) for key in ("columns", "sheets"))
    ignore = tuple(as_list(entry.get("ignore") or ()))
    return ColumnMapping(
        entry["file"], columns, ignore, sheets, entry.get("encoding") or "", entry.get("hidden") or ""
    )


def _iter_violations(entry: LocatedDict) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield (key path, message) for each malformed or unknown key or value of the `use` entry."""
    if not isinstance(entry.get("file"), str):
        yield (), Message(t"expected a pack's name or path, or a mapping that gives it as `file`.")
        return
    for key, value in entry.items():
        if key not in ENTRY_KEYS:
            yield (key,), Message(t"unknown key. The keys here are {', '.join(ENTRY_KEYS)}.")
        elif key == "hidden":
            if value not in (None, *HIDDEN_DATA_MODES):
                yield (key,), Message(t"expected read or skip, not {format_value(value)}.")
        elif key == "encoding":
            if value is not None and not _is_text_encoding(value):
                yield (
                    (key,),
                    Message(t"expected an encoding such as cp866 or cp1252, not {format_value(value)}."),
                )
        elif key != "file" and value is not None and not _is_well_formed(key, value):
            yield (
                (key,),
                Message(
                    t"expected something like {_EXAMPLE_VALUES[key]}. To leave a column out, name it in "
                    t"`ignore`."
                ),
            )
            return
    ignored = set(map(_normalize_name, as_list(entry.get("ignore") or ())))
    for source_name, target_key in get_mapping(entry, "columns").items():
        if not any(find_column(section, target_key) for section in (*KINDS, "about")):
            yield ("columns", source_name), Message(t"no definition has the key {format_value(target_key)}.")
        elif _normalize_name(source_name) in ignored:
            yield ("columns", source_name), Message(t"is under `ignore` too. Keep one.")
    for source_name, target_key in get_mapping(entry, "sheets").items():
        if find_section(target_key) is None:
            yield (
                ("sheets", source_name),
                Message(t"expected one of {', '.join(KINDS)}, not {format_value(target_key)}."),
            )


def _is_text_encoding(name: Any) -> bool:
    try:
        "a".encode(name)
    except LookupError, TypeError, ValueError:
        return False
    return True


def _is_well_formed(key: str, value: Any) -> bool:
    if key == "ignore":
        return isinstance(value, str | LocatedList) and all(isinstance(item, str) for item in as_list(value))
    return isinstance(value, LocatedDict) and all(isinstance(item, str) for item in value.values())
