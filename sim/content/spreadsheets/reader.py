"""Loading of a content pack from a workbook or a CSV file."""

from functools import partial
from pathlib import Path

from sim import limits
from sim.content.parsing.diagnostics import Diagnostic, DiagnosticCollector
from sim.content.parsing.source_nodes import LocatedDict
from sim.content.parsing.text import decode_text, read_bytes
from sim.content.spreadsheets.column_mapping import ColumnMapping
from sim.content.spreadsheets.csv_file import read_csv
from sim.content.spreadsheets.grid import Grid
from sim.content.spreadsheets.header_detection import (
    SKIPPED_PREFIXES,
    detect_layout,
    find_name_rows,
    is_name_header,
)
from sim.content.spreadsheets.row_selection import describe_struck_text
from sim.content.spreadsheets.rows import PackBuilder
from sim.content.spreadsheets.worksheet import Worksheet
from sim.errors import InputError
from sim.i18n.message import Message
lazy from sim.content.spreadsheets.xlsx_file import read_xlsx

_WORKBOOK_MAGIC_BYTES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_spreadsheet_pack(
    path: Path, label: str, diagnostics: DiagnosticCollector, mapping: ColumnMapping
) -> LocatedDict:
    """Return the raw data of the pack at `path`, adding non-fatal errors to `diagnostics`."""
    data = read_bytes(path, label, limits.SHEET_BYTES)
    if data.startswith(_WORKBOOK_MAGIC_BYTES) or path.suffix.lower() in (".xlsx", ".xlsm"):
        if mapping.encoding:
            diagnostics.add(label, (), t"`encoding` is for a YAML or a CSV file. Remove it.")
        sheets = read_xlsx(data, label)
        grids = [grid for grid in sheets if _is_sheet_selected(grid, mapping, diagnostics)]
    else:
        text = decode_text(data, label, diagnostics, mapping.encoding)
        sheets = grids = [read_csv(text, path.stem, label, partial(is_name_header, mapping))]
    diagnostics.warnings += (
        Diagnostic(grid.location, (), cause) for grid in grids if (cause := describe_struck_text(grid))
    )
    worksheets = _build_worksheets(grids, mapping, diagnostics)
    if layout_errors := [error for worksheet in worksheets for error in worksheet.iter_layout_errors()]:
        diagnostics.extend(layout_errors)
        diagnostics.raise_if_any()
    headers = {name for worksheet in worksheets for name in worksheet.column_names}
    for cause in mapping.iter_unmatched_names(headers, {grid.title for grid in sheets}):
        diagnostics.add(label, (), cause)
    _report_unknown_columns(worksheets, mapping, diagnostics)
    pack = LocatedDict()
    for worksheet in worksheets:
        worksheet.read(PackBuilder(pack, diagnostics))
    if not pack:
        diagnostics.raise_if_any()
        diagnostics.add(
            label, (), t"there are no rows to read. Write a heading, and a row for each definition."
        )
    return pack


def _is_sheet_selected(grid: Grid, mapping: ColumnMapping, diagnostics: DiagnosticCollector) -> bool:
    """Return whether to read `grid`. Warn if it is skipped for being hidden, but has a name column."""
    if grid.title.startswith(SKIPPED_PREFIXES) or not mapping.map_header(grid.title):
        return False
    if not grid.is_hidden or mapping.map_sheet(grid.title):
        return True
    if find_name_rows(grid, mapping):
        cause = Message(
            t"this sheet is hidden, so it is not read. Name it under `sheets` or `ignore` in the file's "
            t"entry under `use`."
        )
        diagnostics.warnings.append(Diagnostic(grid.location, (), cause))
    return False


def _build_worksheets(
    grids: list[Grid], mapping: ColumnMapping, diagnostics: DiagnosticCollector
) -> list[Worksheet]:
    """Return a worksheet for each grid that contains a table.

    Raises:
        InputError: If a sheet's section is ambiguous and `mapping` is not empty, since every name that
            `mapping` gives for that sheet would otherwise be reported as unmatched.
    """
    worksheets, layout_errors = [], []
    for grid in grids:
        try:
            if layout := detect_layout(grid, mapping):
                worksheets.append(Worksheet(grid, layout, mapping, diagnostics))
        except InputError as error:
            layout_errors.append(Diagnostic("", (), str(error)))
    diagnostics.extend(layout_errors)
    if layout_errors and not mapping.is_empty:
        diagnostics.raise_if_any()
    return worksheets


def _report_unknown_columns(
    worksheets: list[Worksheet], mapping: ColumnMapping, diagnostics: DiagnosticCollector
) -> None:
    """Report each unknown column, with a suggested `use` entry that would make the file readable.

    Raises:
        InputError: If the rows cannot be read without that entry, since each would report an error too.
    """
    guesses: dict[str, str | None] = {}
    column_diagnostics: list[Diagnostic] = []
    for worksheet in worksheets:
        for header, guessed_key, diagnostic in worksheet.iter_unknown_columns(
            is_only_sheet=len(worksheets) == 1
        ):
            guesses[header] = guesses.get(header) or guessed_key
            column_diagnostics.append(diagnostic)
    if guesses:
        diagnostics.suggestions.append(mapping.format_suggestion(guesses))
    diagnostics.extend(column_diagnostics)
    if any(guesses.values()) or not all(worksheet.has_name_column for worksheet in worksheets):
        diagnostics.raise_if_any()
