"""Write tables as CSV and xlsx, escaping user text so that spreadsheets never evaluate it as a formula."""

import io
import re
import zipfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import pandas as pd
lazy from openpyxl import Workbook
lazy from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

from sim.content.spreadsheets.escaping import escape_cell, set_cell_text
from sim.errors import InputError
from sim.results.result_files import CREATOR, write_result_file

MAX_SHEET_ROWS = 1_048_576
_EXCEL_DATE_PATTERN = re.compile(r"[0-9]{1,4}([-/][0-9]{1,4}){1,2}")


def write_csv(path: str | Path, table: pd.DataFrame) -> None:
    """Write `table` in UTF-8 with a BOM, from which Excel detects the encoding."""
    text_columns = {
        name: table[name].map(_escape_csv_cell) for name in table if table[name].dtype.kind not in "biuf"
    }
    escaped_table = table.copy(deep=False)
    for name, column in text_columns.items():
        escaped_table[name] = column
    with write_result_file(path) as temp_path:
        escaped_table.rename(columns=_escape_csv_cell).to_csv(temp_path, index=False, encoding="utf-8-sig")


def find_date_like_text(table: pd.DataFrame) -> str | None:
    """Return the first string in `table` that Excel would read from CSV as a date, such as "1-6", or None."""
    texts = (value for name in table if table[name].dtype.kind not in "biuf" for value in table[name])
    return next(
        (text for text in texts if isinstance(text, str) and _EXCEL_DATE_PATTERN.fullmatch(text)), None
    )


def write_xlsx(path: str | Path, tables: Mapping[str, pd.DataFrame]) -> None:
    """Write each of `tables` to a worksheet. Raise `InputError` if one exceeds Excel's row limit."""
    for name, table in tables.items():
        if len(table) >= MAX_SHEET_ROWS:
            raise InputError(t"{path}: '{name}' has {len(table):,} rows, too many for Excel. Use .parquet.")
    workbook = Workbook(write_only=True)
    with write_result_file(path) as temp_path, ExitStack() as streams:
        for name, table in tables.items():
            sheet = workbook.create_sheet(name)
            streams.callback(_close_sheet, sheet)
            sheet.freeze_panes = "A2"
            sheet.append([_make_xlsx_cell(sheet, heading) for heading in table])
            for row in table.itertuples(index=False, name=None):
                sheet.append([_make_xlsx_cell(sheet, value) for value in row])
        # Zip in memory: an archive truncated by a full disk reports an error when it is garbage-collected.
        archive = io.BytesIO()
        workbook.save(archive)
        with zipfile.ZipFile(archive, "a") as zip_file:
            zip_file.comment = CREATOR.encode()
        temp_path.write_bytes(archive.getvalue())


def _close_sheet(sheet: Any) -> None:
    """Close the temporary file of `sheet`, which otherwise prints a traceback on garbage collection."""
    with suppress(Exception):
        sheet.close()


def _escape_csv_cell(value: Any) -> Any:
    return escape_cell(value) if isinstance(value, str) else value


def _make_xlsx_cell(sheet: Any, value: Any) -> Any:
    if not isinstance(value, str):
        return None if pd.isna(value) else value
    cell = WriteOnlyCell(sheet)
    set_cell_text(cell, ILLEGAL_CHARACTERS_RE.sub("\ufffd", value))
    return cell
