"""Conversion of one worksheet's XML to a `Grid`: values, formulas, strikethrough, visibility and merges.

openpyxl's read-only worksheet discards rich text, row and column attributes and filters, so its parser is
used directly.
"""

import datetime
import re
import zipfile
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.worksheet.table import Table
from openpyxl.xml.functions import fromstring

from sim import limits
from sim.content.spreadsheets.grid import CellPosition, CellRange, Grid, SizeLimit
from sim.content.spreadsheets.number_formats import format_cell_number
from sim.i18n.message import Message

_MAX_ROWS, _MAX_COLUMNS = 1_048_576, 16_384  # Excel's limits
_MIN_VISIBLE_HEIGHT, _MIN_VISIBLE_WIDTH = 2, 0.5  # in points, and in characters
_BLANK_NUMBER_FORMAT = ";;;"
_MERGED_RANGE_PATTERN = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")
_FILTER_CRITERIA = ("filters", "customFilters", "top10", "dynamicFilter", "colorFilter", "iconFilter")


class ParsedSheet(NamedTuple):
    """A sheet's grid, and the raw cached value of each formula: None if it has none."""

    grid: Grid
    cached_values: dict[CellPosition, str | None]


class _CellParser(WorkSheetParser):
    """Also yields each cell's XML element, which has its formula and its raw value."""

    def parse_cell(self, element: Any) -> Any:
        return super().parse_cell(element), element


class SheetReader:
    """Reads one sheet of a workbook that was opened with `read_only` and `rich_text`.

    Args:
        sheet: openpyxl's read-only worksheet.
        archive: The workbook's ZIP archive.
        size_limit: The limit shared by the workbook's sheets.
        inherits_styles: Whether a cell without a style has that of its row or column.
    """

    def __init__(
        self, sheet: Any, archive: zipfile.ZipFile, size_limit: SizeLimit, inherits_styles: bool
    ) -> None:
        self.sheet, self.archive = sheet, archive
        self.size_limit, self.inherits_styles = size_limit, inherits_styles
        location = Message(t"{size_limit.label}, sheet '{sheet.title}'")
        self.grid = Grid(sheet.title, location, is_hidden=sheet.sheet_state != "visible")
        self.cached_values: dict[CellPosition, str | None] = {}
        self.array_formula_cells: set[CellPosition] = set()
        self.column_attributes: dict[int, dict[str, str]] = {}

    def read(self) -> ParsedSheet:
        """Parse the sheet. Merged ranges are recorded, but not yet filled."""
        book, path = self.sheet.parent, self.sheet._worksheet_path
        xml = self.archive.read(path)
        self.size_limit.consume(len(xml) // 100)
        self.grid.merged_ranges = [
            _parse_range(match.decode()) for match in _MERGED_RANGE_PATTERN.findall(xml)
        ]
        with self.archive.open(path) as source:
            parser = _CellParser(
                source,
                self.sheet._shared_strings,
                data_only=True,
                epoch=book.epoch,
                date_formats=book._date_formats,
                timedelta_formats=book._timedelta_formats,
                rich_text=True,
            )
            for row_number, cells in parser.parse():
                width = max((fields["column"] for fields, _ in cells), default=0)
                self.size_limit.consume(width if row_number <= _MAX_ROWS else limits.SHEET_CELLS + 1)
                for fields, element in cells:
                    cell = ReadOnlyCell(self.sheet, **fields)
                    self._read_formula(cell, element)
                    if cell.value is not None:
                        self._read_value(cell, self._is_font_struck(cell, element, parser))
        tables = list(self._iter_tables())
        self.grid.table_ranges = [_parse_range(table.ref) for table in tables]
        self._read_visibility(parser, tables)
        self._read_conditional_formats(parser)
        return ParsedSheet(self.grid, self.cached_values)

    def _read_formula(self, cell: Any, element: Any) -> None:
        """Record the raw cached value of `cell` if it has a formula or is a result of an array formula."""
        formula, position = element.find(FORMULA_TAG), (cell.row, cell.column)
        if formula is not None and formula.get("t") == "array":
            rows, columns = _parse_range(formula.get("ref"))
            self.size_limit.consume(len(rows) * len(columns))
            self.array_formula_cells.update(product(rows, columns))
        if formula is not None or position in self.array_formula_cells:
            # A formula that evaluated to empty text has a cached value of type "str".
            empty_value = "" if element.get("t") == "str" else None
            self.cached_values[position] = element.findtext(VALUE_TAG) or str(cell.value or "") or empty_value

    def _read_value(self, cell: Any, is_font_struck: bool) -> None:
        runs = list(_iter_text_runs(cell, is_font_struck))
        self.size_limit.consume(0, sum(len(text) for text, _ in runs))
        self.grid.put_runs(cell.row, cell.column, runs)
        if cell.data_type == "e":
            self.grid.cell_errors[cell.row, cell.column] = Message(
                t"the formula gives the error {cell.value}. Fix it, or type the value."
            )
        if cell.number_format == _BLANK_NUMBER_FORMAT:
            self.grid.hidden_cells.add((cell.row, cell.column))

    def _is_font_struck(self, cell: Any, element: Any, parser: Any) -> bool:
        if "s" in element.attrib or not self.inherits_styles:
            return bool(cell.font.strike)
        row_style = parser.row_dimensions.get(str(cell.row), {}).get("s")
        style_id = int(row_style or self._get_column_attributes(parser, cell.column).get("style", 0))
        return bool(ReadOnlyCell(self.sheet, cell.row, cell.column, None, style_id=style_id).font.strike)

    def _get_column_attributes(self, parser: Any, column: int) -> dict[str, str]:
        """Return the attributes of the `col` element that spans `column`; empty if there is none."""
        if column not in self.column_attributes:
            spans = parser.column_dimensions.values()
            self.column_attributes[column] = next(
                (span for span in spans if int(span["min"]) <= column <= int(span.get("max", span["min"]))),
                {},
            )
        return self.column_attributes[column]

    def _iter_tables(self) -> Iterator[Any]:
        """Yield the sheet's table objects, which Format as Table creates."""
        relationships_path = get_rels_path(self.sheet._worksheet_path)  # type: ignore[no-untyped-call]
        if relationships_path in self.archive.namelist():
            for relationship in get_dependents(self.archive, relationships_path):
                if relationship.Type.endswith("/table"):
                    element: Any = fromstring(self.archive.read(relationship.target))
                    yield Table.from_tree(element)

    def _read_visibility(self, parser: Any, tables: list[Any]) -> None:
        """Record the rows and columns that are hidden, collapsed or of zero size, except filtered rows."""
        filtered_rows = _find_filtered_rows(parser, tables)
        self.grid.hidden_rows = {
            row
            for row in self.grid.rows
            if _is_invisible(parser.row_dimensions.get(str(row), {}), "ht", _MIN_VISIBLE_HEIGHT)
            and not any(row in rows for rows in filtered_rows)
        }
        self.grid.hidden_columns = {
            column
            for column in {column for row in self.grid.rows.values() for column in row}
            if _is_invisible(self._get_column_attributes(parser, column), "width", _MIN_VISIBLE_WIDTH)
        }

    def _read_conditional_formats(self, parser: Any) -> None:
        styles = self.sheet.parent._differential_styles
        for formatting in parser.formatting:
            fonts = (styles[rule.dxfId].font for rule in formatting.rules if rule.dxfId is not None)
            if any(font is not None and font.strike for font in fonts):
                ranges = (_parse_range(cell_range.coord) for cell_range in formatting.sqref.ranges)
                self.grid.conditional_strike_ranges += ranges


def _parse_range(reference: str) -> CellRange:
    """Parse a reference such as A1:C5, A:C or 1:5."""
    left, top, right, bottom = range_boundaries(reference)
    return CellRange(
        range(top or 1, (bottom or _MAX_ROWS) + 1), range(left or 1, (right or _MAX_COLUMNS) + 1)
    )


def _iter_text_runs(cell: Any, is_font_struck: bool) -> Iterator[tuple[str, bool]]:
    """Yield (text, is struck) for each run of `cell`. A run without a font has the cell's font."""
    if isinstance(cell.value, CellRichText):
        for run in cell.value:
            is_struck = is_font_struck if isinstance(run, str) else bool(run.font.strike)
            yield str(run).replace("_x000D_", ""), is_struck
    else:
        yield _format_cell_value(cell), is_font_struck


def _format_cell_value(cell: Any) -> str:
    """Return the value of `cell` as text. A date becomes ISO text, which the field parsers then reject."""
    value = cell.value
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return format_cell_number(value, cell.number_format)
    text = str(value).replace("_x000D_", "")
    # Of 'a', 'b' a spreadsheet stores the first apostrophe as a flag of the cell's style.
    has_lost_quote = cell.style_array.quotePrefix and text.endswith("'") and text.count("'") % 2
    return f"'{text}" if has_lost_quote else text


def _is_invisible(attributes: dict[str, str], size_attribute: str, min_size: float) -> bool:
    size = float(attributes.get(size_attribute) or min_size)
    return attributes.get("hidden") in ("1", "true") or size < min_size


def _find_filtered_rows(parser: Any, tables: list[Any]) -> list[range]:
    """Return the row ranges of the filters that have criteria."""
    auto_filters = (getattr(parser, "auto_filter", None), *(table.autoFilter for table in tables))
    row_ranges = [
        _parse_range(auto_filter.ref).rows
        for auto_filter in filter(None, auto_filters)
        if any(
            getattr(column, name) is not None
            for column in auto_filter.filterColumn
            for name in _FILTER_CRITERIA
        )
    ]
    properties = getattr(parser, "sheet_properties", None)
    if not row_ranges and properties and properties.filterMode:  # an advanced filter
        return [range(_MAX_ROWS + 1)]
    # A range that has only the header row extends over the table below it.
    return [rows if len(rows) > 1 else range(rows.start, _MAX_ROWS + 1) for rows in row_ranges]
