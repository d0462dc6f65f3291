"""A sheet as sparse rows of text, independent of the file format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from sim import limits
from sim.content.parsing.diagnostics import make_input_error
from sim.content.parsing.source_nodes import CellLocation
from sim.content.parsing.text import normalize_text
from sim.i18n.message import Message

Row = dict[int, str]  # non-empty cells, by one-based column index
CellPosition = tuple[int, int]  # (row, column)
NO_CACHED_VALUE_MESSAGE = Message(
    t"this formula has no stored value. Open the file in a spreadsheet and save it, or type the value."
)
# Strikethrough in plain text: a combining stroke after each character.
_STRUCK_TEXT_PATTERN = re.compile(r"((?:.[\u0335\u0336])+)")


class CellRange(NamedTuple):
    """A rectangle of cells."""

    rows: range
    columns: range


@dataclass
class Grid:
    """The non-empty cells of one sheet, as text.

    Attributes:
        title: The sheet name, or the file name for CSV.
        location: The source location of the sheet.
        is_hidden: Whether the entire sheet is hidden.
        rows: The non-empty rows, by one-based row number.
        cell_errors: The error to report if a cell is read.
        caption_rows: Rows that consist of one merged cell.
        formula_cells: Cells whose text is a formula's cached value.
        struck_cells: Cells that are entirely struck through. `rows` has their text.
        partly_struck_cells: Cells whose text in `rows` omits struck characters.
        conditional_strike_ranges: Ranges of the conditional formats that strike text through.
        hidden_rows: Rows that are hidden other than by a filter.
        hidden_columns: Columns that are hidden.
        hidden_cells: Cells whose number format displays nothing.
        merged_ranges: The ranges of merged cells.
        cells_merged_from_above: Cells of `merged_ranges` below their first row.
        table_ranges: The ranges of the sheet's table objects.
    """

    title: str
    location: str
    is_hidden: bool = False
    rows: dict[int, Row] = field(default_factory=dict)
    cell_errors: dict[CellPosition, str] = field(default_factory=dict)
    caption_rows: set[int] = field(default_factory=set)
    formula_cells: set[CellPosition] = field(default_factory=set)
    struck_cells: set[CellPosition] = field(default_factory=set)
    partly_struck_cells: set[CellPosition] = field(default_factory=set)
    conditional_strike_ranges: list[CellRange] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    hidden_cells: set[CellPosition] = field(default_factory=set)
    merged_ranges: list[CellRange] = field(default_factory=list)
    cells_merged_from_above: set[CellPosition] = field(default_factory=set)
    table_ranges: list[CellRange] = field(default_factory=list)

    def put(self, row: int, column: int, text: str) -> None:
        self.put_runs(row, column, [(text, False)])

    def put_runs(self, row: int, column: int, runs: Sequence[tuple[str, bool]]) -> None:
        """Store a cell that consists of `runs`, each a (text, is struck) pair, unless it is blank."""
        kept_text = struck_text = ""
        for text, is_struck in runs:
            parts = ["", text] if is_struck else _STRUCK_TEXT_PATTERN.split(text)
            kept_text += "".join(parts[::2])
            struck_text += "".join(parts[1::2])
        kept_text = normalize_text(kept_text).strip()
        if struck_text := struck_text.strip():
            (self.partly_struck_cells if kept_text else self.struck_cells).add((row, column))
        if kept_text or struck_text:
            self.rows.setdefault(row, {})[column] = kept_text or re.sub("[\u0335\u0336]", "", struck_text)

    def is_row_struck(self, row: int) -> bool:
        return all((row, column) in self.struck_cells for column in self.rows[row])

    def fill_merged_ranges(self, size_limit: SizeLimit) -> None:
        """Copy each merged cell's text, strikethrough and error over its range, and detect caption rows."""
        for rows, columns in self.merged_ranges:
            anchor = rows.start, columns.start
            if not (text := self.rows.get(rows.start, {}).get(columns.start)):
                continue
            size_limit.consume(len(rows) * len(columns), len(rows) * len(columns) * len(text))
            for row in rows:
                self.rows.setdefault(row, {}).update(dict.fromkeys(columns, text))
            self.cells_merged_from_above.update(product(rows[1:], columns))
            if anchor in self.struck_cells:
                self.struck_cells.update(product(rows, columns))
            if anchor in self.cell_errors:
                self.cell_errors |= dict.fromkeys(product(rows, columns), self.cell_errors[anchor])
            if len(columns) > 1 and set(self.rows[rows.start]) == set(columns):
                self.caption_rows.add(rows.start)

    def locate_cell(self, row: int, column: int) -> str:
        """Return the source location of a cell, for error messages."""
        return CellLocation(t"{self.location}, cell {format_column_letters(column)}{row}")


def format_cell_reference(row: int, column: int) -> str:
    return f"{format_column_letters(column)}{row}"


def format_column_letters(column: int) -> str:
    """Convert a one-based `column` index to spreadsheet letters: 1 is A, and 27 is AA."""
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


@dataclass
class SizeLimit:
    """Enforces the limits on a file's cells and characters, which merges and shared strings can multiply."""

    label: str
    cell_count: int = 0
    character_count: int = 0

    def consume(self, cell_count: int, character_count: int = 0) -> None:
        self.cell_count += cell_count
        self.character_count += character_count
        if self.cell_count > limits.SHEET_CELLS or self.character_count > limits.SHEET_BYTES:
            limit_text = Message(t"{limits.SHEET_CELLS:,} cells or {limits.SHEET_BYTES:,} characters")
            raise make_input_error(
                self.label, t"exceeds the limit of {limit_text}. Delete the unused rows and columns."
            )
