"""One sheet of a pack: assigns each cell to its column, and detects unknown columns."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import product
from string.templatelib import Template

from sim.content.models.fields import NOTE_FIELDS
from sim.content.models.kinds import KINDS
from sim.content.parsing.diagnostics import Diagnostic, DiagnosticCollector, format_value
from sim.content.parsing.key_aliases import find_section, matches_key
from sim.content.spreadsheets.cells import BLANK_CELL_TEXTS
from sim.content.spreadsheets.column_mapping import ColumnMapping, format_column_name
from sim.content.spreadsheets.columns import (
    ACTION_COLUMN,
    NAME_COLUMN,
    SECTION_COLUMN,
    Column,
    ColumnOwner,
    find_column,
)
from sim.content.spreadsheets.grid import Grid, Row
from sim.content.spreadsheets.header_detection import SKIPPED_PREFIXES, SheetLayout, iter_data_rows
from sim.content.spreadsheets.header_suggestions import get_field_path, suggest_key
from sim.content.spreadsheets.row_selection import DataRow, describe_hidden_data, is_row_skipped, select_rows
from sim.content.spreadsheets.rows import PackBuilder, RowCells
from sim.content.spreadsheets.table_blocks import describe_second_table
from sim.i18n.message import Message


class Worksheet:
    """One sheet with its detected layout, read row by row."""

    def __init__(
        self, grid: Grid, layout: SheetLayout, mapping: ColumnMapping, diagnostics: DiagnosticCollector
    ) -> None:
        self.grid, self.layout, self.mapping, self.diagnostics = grid, layout, mapping, diagnostics
        used_columns = sorted({column_index for row in grid.rows.values() for column_index in row})
        mapped_headers = {
            column_index: mapping.map_header(layout.headers.get(column_index, ""), column_index)
            for column_index in used_columns
        }
        # The mapped header of each column that is not ignored; "" for a column without a header.
        self.headers = {
            column_index: text
            for column_index, text in mapped_headers.items()
            if text is not None
            and not text.startswith(SKIPPED_PREFIXES)
            and not any((row, column_index) in grid.struck_cells for row in layout.header_rows)
            and not (mapping.hidden == "skip" and column_index in grid.hidden_columns)
        }
        self.column_names = {
            *layout.headers.values(),
            *map(format_column_name, range(1, used_columns[-1] + 1)),
        }
        self.name_column_index = next(
            (index for index, text in self.headers.items() if find_column("about", text) == NAME_COLUMN), 0
        )
        self.has_name_column = bool(self.name_column_index)
        self.section_column_index = next(
            (column_index for column_index, text in self.headers.items() if matches_key(text, "section")), 0
        )

    def report_error(self, row: int, column_index: int, cause: Template | str) -> None:
        self.diagnostics.add(self.grid.locate_cell(row, column_index), (), cause)

    def resolve_column(self, section: str, column_index: int) -> Column | None:
        """Return the meaning of a column in `section`, or None.

        A `use` mapping applies to every sheet and may target another section, so its variants are tried too.
        """
        mapped_header, source_header = self.headers[column_index], self.layout.headers.get(column_index, "")
        candidates = [
            mapped_header,
            source_header,
            re.sub(r"^(attack|bonus)\.", "", mapped_header),
            f"bonus.{mapped_header}",
        ]
        return next(
            filter(
                None,
                (
                    find_column(section, text)
                    for text in candidates[: 1 if mapped_header == source_header else 4]
                ),
            ),
            None,
        )

    @cached_property
    def rows(self) -> list[DataRow]:
        """The data rows, without the rows, columns and cells that are excluded."""
        return list(select_rows(self._iter_all_rows(), self.grid, self.mapping))

    def _iter_all_rows(self) -> Iterator[DataRow]:
        """Yield each data row with its section, which a row that names none takes from the row above."""

        @cache
        def resolve_columns(section: str) -> dict[int, Column]:
            return {
                index: column for index in self.headers if (column := self.resolve_column(section, index))
            }

        section = self.layout.section or ""
        for row_number, row in iter_data_rows(self.grid, self.layout):
            section_text = row.get(self.section_column_index, section)
            if row_section := self.layout.section or find_section(section_text):
                section = row_section
            elif not (
                is_row_skipped(self.grid, self.mapping, row_number) or self.grid.is_row_struck(row_number)
            ):
                self.report_error(
                    row_number,
                    self.section_column_index,
                    t"expected {', '.join(KINDS)} or about, not {format_value(section_text)}.",
                )
                continue
            if section:
                cells = {index: text for index, text in sorted(row.items()) if index in self.headers}
                yield DataRow(section, row_number, cells, resolve_columns(section))

    def iter_layout_errors(self) -> Iterator[Diagnostic]:
        """Yield an error for each reason that it is unclear which cells of the sheet are its table."""
        grid, header_row = self.grid, self.layout.header_row
        for position in product(self.layout.header_rows, self.headers):
            if position in grid.cell_errors:
                yield Diagnostic(grid.locate_cell(*position), (), grid.cell_errors[position])
        positions = [  # Notes do not affect play, wherever they are.
            (row.number, index)
            for row in self.rows
            for index, text in row.cells.items()
            if self.headers[index] and text not in BLANK_CELL_TEXTS
            if index not in row.columns or row.columns[index].keys[-1] not in NOTE_FIELDS
        ]
        data_columns = {index for _, index in positions}
        if self.has_name_column and (
            cause := describe_second_table(
                grid, header_row, data_columns, self.name_column_index, self.mapping
            )
        ):
            yield Diagnostic(grid.location, (), cause)
        if cause := describe_hidden_data(self.rows, grid, self.mapping):
            yield Diagnostic(grid.location, (), cause)
        for rows, columns in grid.conditional_strike_ranges:
            if cell := next(
                ((row, index) for row, index in positions if row in rows and index in columns), None
            ):
                cause = Message(
                    t"a conditional format may strike this cell through, and its rule cannot be evaluated. "
                    t"Remove the strikethrough from the rule, and strike the cells directly."
                )
                yield Diagnostic(grid.locate_cell(*cell), (), cause)

    def iter_unknown_columns(self, is_only_sheet: bool) -> Iterator[tuple[str, str | None, Diagnostic]]:
        """Yield (header, suggested key or None, diagnostic) for each unknown column that has data.

        For a sheet with neither names nor HP, suggest ignoring the entire sheet, unless `is_only_sheet`.
        """
        used_columns = {
            (column_index, section)
            for section, _, row, _ in self.rows
            for column_index, text in row.items()
            if text not in BLANK_CELL_TEXTS
        }
        columns = (self.resolve_column(section, column_index) for column_index, section in used_columns)
        used_paths = {get_field_path(column) for column in columns if column}
        unknown_columns = {
            column_index: section
            for column_index, section in sorted(used_columns)
            if self.headers[column_index] and not self.resolve_column(section, column_index)
        }
        guesses = {
            column_index: suggest_key(section, self.headers[column_index], used_paths)
            for column_index, section in unknown_columns.items()
        }
        if not self.has_name_column:
            cause = Message(
                t"no heading has a `name` («имя») column. If this is not a table, start the sheet's name "
                t"with #"
            )
            missing_name_error = Diagnostic(
                self.grid.location, (), Message(t"{cause}, or name it under `ignore`.")
            )
            if not is_only_sheet and not used_paths & {("name",), ("hp",)}:
                yield self.grid.title, None, missing_name_error
                return
            first_unknown = next(
                (column_index for column_index in unknown_columns if not guesses[column_index]), None
            )
            if "name" not in guesses.values() and first_unknown:
                guesses[first_unknown] = "name"
            self.diagnostics.extend([missing_name_error])
        for column_index, section in unknown_columns.items():
            header = self.layout.headers.get(column_index, format_column_name(column_index))
            hint = Message(t" It may be `{guesses[column_index]}`.") if guesses[column_index] else ""
            cause = Message(t"`{section}` has no column {format_value(header)}.{hint}")
            yield (
                header,
                guesses[column_index],
                Diagnostic(self.grid.locate_cell(self.layout.header_row, column_index), (), cause),
            )
        yield from self._iter_attack_conflicts()
        if any(guesses.values()):  # The rows will not be read, so `parse_row` cannot report these.
            for column_index in sorted(
                {
                    column_index
                    for column_index, _ in used_columns
                    if column_index > 1 and not self.headers[column_index]
                }
            ):
                cause = Message(
                    t"this column has no heading. In CSV, check that each text with commas is in quotes."
                )
                yield (
                    format_column_name(column_index),
                    None,
                    Diagnostic(self.grid.locate_cell(self.layout.header_row, column_index), (), cause),
                )

    def _iter_attack_conflicts(self) -> Iterator[tuple[str, None, Diagnostic]]:
        """Report an `Attack` column next to a `Damage` column.

        In other games such a column holds a name or a to-hit bonus.
        """
        for section, _, row, _ in self.rows:
            index_by_keys = {
                column.keys: column_index
                for column_index in row
                if row[column_index] not in BLANK_CELL_TEXTS
                and (column := self.resolve_column(section, column_index))
            }
            attack_index = index_by_keys.get(("attack",))
            damage_index = index_by_keys.get(
                ("attack", "damage"),
                None if ACTION_COLUMN.keys in index_by_keys else index_by_keys.get(("damage",)),
            )
            if (
                attack_index
                and damage_index
                and ":" not in row[attack_index]
                and row[attack_index] != row[damage_index]
            ):
                header = self.layout.headers.get(attack_index, format_column_name(attack_index))
                cause = Message(
                    t"{format_value(header)} would be read as the attack's damage, which another column "
                    t"gives."
                )
                yield (
                    header,
                    None,
                    Diagnostic(self.grid.locate_cell(self.layout.header_row, attack_index), (), cause),
                )
                return

    def read(self, builder: PackBuilder) -> None:
        for section, row_number, row, _ in self.rows:
            if cells := self.parse_row(section, row_number, row):
                builder.add_row(section, cells)

    def parse_row(self, section: str, row_number: int, row: Row) -> RowCells:
        """Return the (text, source location) of each cell in `row`, by column. Report unreadable cells."""
        cells: RowCells = {}
        for column_index, text in row.items():
            header, location = (
                self.layout.headers.get(column_index, ""),
                self.grid.locate_cell(row_number, column_index),
            )
            column = self.resolve_column(section, column_index)
            is_row_counter = column_index == 1 and not self.headers[column_index] and text.isdecimal()
            if (
                (text in BLANK_CELL_TEXTS and column != NAME_COLUMN)
                or is_row_counter
                or (self.headers[column_index] and column is None)
            ):
                continue
            if column is None:
                fix: str = Message(
                    t"In CSV, quote a text with commas; or name `{format_column_name(column_index)}` under "
                    t"`ignore`."
                )
                self.report_error(row_number, column_index, t"{format_value(text)} has no heading. {fix}")
            elif (row_number, column_index) in self.grid.cell_errors:
                self.report_error(row_number, column_index, self.grid.cell_errors[row_number, column_index])
            elif column.keys == ("note",) and column in cells:
                cells[column] = f"{cells[column][0]}\n{text}", location
            elif cells.setdefault(column, (text, location))[0] != text:
                self.report_error(
                    row_number,
                    column_index,
                    _format_duplicate_column_error(header, self.headers[column_index], column_index),
                )
            elif (
                column.owner is ColumnOwner.PART_OR_ATTACK
                and column_index < self.action_column_index
                and column.keys != ("roll",)
            ):
                path = ".".join(column.keys)
                fix = Message(t"Rename the column to `attack.{path}` or `action.{path}`.")
                self.report_error(
                    self.layout.header_row,
                    column_index,
                    t"is {format_value(header)} the attack's or the action's? {fix}",
                )
        cells.pop(SECTION_COLUMN, None)
        return cells

    @cached_property
    def action_column_index(self) -> int:
        """The index of the `action` column, to the left of which a bare `damage` header is ambiguous.

        It is 0 if the attack has its own columns.
        """
        columns = {find_column("monsters", text): column_index for column_index, text in self.headers.items()}
        return (
            0
            if any(column and column.keys[0] == "attack" for column in columns)
            else columns.get(ACTION_COLUMN, 0)
        )


def _format_duplicate_column_error(header: str, mapped_header: str, column_index: int) -> str:
    description = (
        Message(t"headed {format_value(header)}")
        if header == mapped_header
        else Message(t"read as `{mapped_header}`")
    )
    return Message(
        t"two columns are {description}, and they differ. Remove one, or name "
        t"`{format_column_name(column_index)}` under `ignore`."
    )
