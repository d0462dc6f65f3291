"""Selection of the rows and cells that are read: those that are not ignored, struck through or hidden."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sim.content.models.fields import NOTE_FIELDS
from sim.content.spreadsheets.cells import BLANK_CELL_TEXTS, format_flow_yaml
from sim.content.spreadsheets.column_mapping import ColumnMapping, format_column_name
from sim.content.spreadsheets.columns import ACTION_COLUMN, NAME_COLUMN, SECTION_COLUMN, Column, ColumnOwner
from sim.content.spreadsheets.grid import Grid, Row, format_cell_reference
from sim.i18n.message import Message

_MAX_LISTED_REFERENCES = 20
_PART_OWNERS = (ColumnOwner.PART, ColumnOwner.PART_OR_ATTACK)


class DataRow(NamedTuple):
    """A row below the header, without the cells of excluded columns."""

    section: str
    number: int
    cells: Row
    columns: Mapping[int, Column]  # the meaning of each known column in `section`, by column index

    def find_cell(self, column: Column) -> int | None:
        """Return the index of the first filled cell of `column`, or None."""
        return next((index for index in self.cells if self.columns.get(index) == column), None)


def is_row_skipped(grid: Grid, mapping: ColumnMapping, row_number: int) -> bool:
    """Return whether the `use` entry `mapping` excludes the row, by its number or because it is hidden."""
    return mapping.is_row_ignored(row_number) or (mapping.hidden == "skip" and row_number in grid.hidden_rows)


def select_rows(rows: Iterable[DataRow], grid: Grid, mapping: ColumnMapping) -> Iterator[DataRow]:
    """Yield the rows that are read, without their struck or skipped cells.

    A row is excluded if `mapping` skips it or if its name is struck. If it starts a definition, so are the
    rows that continue the definition, whether their name is blank, merged or repeated.
    """
    is_excluded_by_definition: dict[tuple[str, str], bool] = {}
    name = ""
    for row in rows:
        name_index = row.find_cell(NAME_COLUMN)
        name = row.cells[name_index] if name_index else name
        is_excluded = is_row_skipped(grid, mapping, row.number) or any(
            (row.number, index) in grid.struck_cells for index in (name_index, row.find_cell(SECTION_COLUMN))
        )
        if name_index and (
            (row.section, name) not in is_excluded_by_definition or _has_own_fields(row, grid)
        ):
            is_excluded_by_definition[row.section, name] = is_excluded
        if not (is_excluded or is_excluded_by_definition.get((row.section, name))):
            yield _drop_excluded_cells(row, grid, mapping)


def _has_own_fields(row: DataRow, grid: Grid) -> bool:
    """Return whether `row` sets a field of its definition, not counting notes and cells merged from above."""
    return row.section == "about" or any(
        (column := row.columns.get(index))
        and column.owner is ColumnOwner.DEFINITION
        and column.keys[0] not in NOTE_FIELDS
        and text not in BLANK_CELL_TEXTS
        and (row.number, index) not in grid.cells_merged_from_above
        for index, text in row.cells.items()
    )


def _drop_excluded_cells(row: DataRow, grid: Grid, mapping: ColumnMapping) -> DataRow:
    """Return `row` without its struck and skipped cells, and without its action if that name is one."""
    excluded_indices = {
        index
        for index in row.cells
        if (row.number, index) in grid.struck_cells
        or (mapping.hidden == "skip" and (row.number, index) in grid.hidden_cells)
    }
    if row.find_cell(ACTION_COLUMN) in excluded_indices:
        excluded_indices |= {index for index, column in row.columns.items() if column.owner in _PART_OWNERS}
    return row._replace(
        cells={index: text for index, text in row.cells.items() if index not in excluded_indices}
    )


def describe_hidden_data(rows: Iterable[DataRow], grid: Grid, mapping: ColumnMapping) -> str | None:
    """Return an error message if `rows` have hidden cells and `mapping` does not say whether to read them."""
    references = [
        format_column_name(index)
        if index in grid.hidden_columns
        else f"row {row.number}"
        if row.number in grid.hidden_rows
        else format_cell_reference(row.number, index)
        for row in rows
        for index, text in row.cells.items()
        if index in row.columns and text not in BLANK_CELL_TEXTS
        if index in grid.hidden_columns
        or row.number in grid.hidden_rows
        or (row.number, index) in grid.hidden_cells
    ]
    if mapping.hidden or not references:
        return None
    return Message(
        t"there is hidden data in {_format_references(references)}. Unhide it, or say under `use` whether to "
        t"`read` or `skip` it: `{{file: {format_flow_yaml(mapping.file)}, hidden: read}}`."
    )


def describe_struck_text(grid: Grid) -> str | None:
    """Return a warning that lists the cells of `grid` with struck text, or None if there are none."""
    positions = sorted(grid.struck_cells | grid.partly_struck_cells)
    references = _format_references(format_cell_reference(*position) for position in positions)
    message = Message(
        t"struck-through text is left out: {references}. A struck name takes its whole definition, action or "
        t"column with it."
    )
    return message if positions else None


def _format_references(references: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(references))
    return ", ".join(distinct[:_MAX_LISTED_REFERENCES]) + ", …" * (len(distinct) > _MAX_LISTED_REFERENCES)
