"""Reading and writing of workbooks. Reading is streamed, so huge declared dimensions cost no memory."""

import io
import re
import warnings
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

from sim import limits
from sim.content.parsing.diagnostics import format_value, make_input_error
from sim.content.spreadsheets.escaping import set_cell_text
from sim.content.spreadsheets.grid import NO_CACHED_VALUE_MESSAGE, Grid, SizeLimit
from sim.content.spreadsheets.xlsx_sheet import ParsedSheet, SheetReader
from sim.errors import InputError
from sim.i18n.message import Message

_MAX_CELL_LENGTH = 32_767  # Excel's limit
_TEXT_FORMAT = "@"
_RECALCULATION_HINT = Message(
    t"Do a hard recalculation (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice) and save, or type the "
    t"value."
)
_NEVER_COMPUTED_MESSAGE = Message(
    t"this formula has no stored value, only a placeholder: it was never computed. {_RECALCULATION_HINT}"
)
_ALL_ZERO_MESSAGE = Message(
    t"every formula in this workbook stores 0, as if it was never computed. {_RECALCULATION_HINT}"
)


def read_xlsx(data: bytes, label: str) -> list[Grid]:
    """Return a grid for each sheet of the workbook in `data`. `label` names the file in errors."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_WORKBOOK_BYTES:
                raise make_input_error(
                    label,
                    t"decompresses to more than the limit of {limits.UNPACKED_WORKBOOK_BYTES:,} bytes.",
                )
            warnings.simplefilter("ignore")  # They concern styles and extensions, not content.
            book = load_workbook(io.BytesIO(data), read_only=True, keep_links=False, rich_text=True)
            workbook_xml = b"".join(
                archive.read(name) for name in archive.namelist() if re.search(r"workbook\d*\.xml$", name)
            )
            # Excel omits the style of a cell to mean the default style, rather than its row's or column's.
            inherits_styles = not re.search(rb"appName=.xl", workbook_xml)
            size_limit = SizeLimit(label)
            sheets = [
                SheetReader(sheet, archive, size_limit, inherits_styles).read() for sheet in book.worksheets
            ]
            _mark_uncomputed_formulas(sheets, workbook_xml)
            for sheet in sheets:
                sheet.grid.fill_merged_ranges(size_limit)
            return [sheet.grid for sheet in sheets]
    except InputError:
        raise
    except Exception as error:  # A corrupt file can fail anywhere in zipfile, the XML parser or openpyxl.
        cause = Message(
            t"this is not a workbook, or it is damaged or has a password. Save it again as .xlsx."
        )
        raise make_input_error(label, cause) from error


def _mark_uncomputed_formulas(sheets: list[ParsedSheet], workbook_xml: bytes) -> None:
    """Record a cell error for each formula whose cached value is missing or is a placeholder.

    A writer that cannot evaluate formulas caches 0 and requests recalculation in `calcPr`. Any other cached
    value was supplied to it explicitly. LibreOffice saves such a file with the zeros but without the request.
    """
    settings = b" ".join(re.findall(rb"calcPr\s[^>]*", workbook_xml))
    is_incomplete = re.search(rb"calcCompleted=.(0|false)", settings)
    needs_recalculation = re.search(rb"fullCalcOnLoad=.(1|true)|calcOnSave=.(0|false)", settings)
    are_all_zero = all(
        value is None or _is_zero(value) for sheet in sheets for value in sheet.cached_values.values()
    )
    for grid, cached_values in sheets:
        grid.formula_cells.update(cached_values)
        for (row, column), value in cached_values.items():
            if value is None:
                grid.cell_errors[row, column] = NO_CACHED_VALUE_MESSAGE
            elif is_incomplete or (needs_recalculation and _is_zero(value)):
                grid.cell_errors[row, column] = _NEVER_COMPUTED_MESSAGE
            elif are_all_zero:
                grid.cell_errors[row, column] = _ALL_ZERO_MESSAGE
            else:
                continue
            grid.rows.setdefault(row, {}).setdefault(column, "=")


def _is_zero(raw_value: str) -> bool:
    return bool(re.fullmatch(r"0(\.0*)?", raw_value))


def write_xlsx(path: Path, sheets: Mapping[str, list[list[str]]]) -> None:
    """Write `sheets`, a mapping from title to rows with the header first, to a workbook at `path`."""
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for column, texts in enumerate(zip(*rows, strict=True), 1):
            is_numeric = all(re.fullmatch("|0|-?[1-9][0-9]{0,8}", text) for text in texts[1:])
            is_numeric = is_numeric and not re.search("roll|range|бросок|дальность", texts[0])
            style = sheet.column_dimensions[get_column_letter(column)]
            style.width = min(max(len(texts[0]) * 1.1, *map(len, texts)) + 2, 45)
            style.number_format = (
                "General" if is_numeric else _TEXT_FORMAT
            )  # Text format keeps 1-5 from becoming a date.
            for row, text in enumerate(texts, 1):
                _write_cell(sheet.cell(row, column), text, is_numeric and row > 1)
        for header_cell in sheet[1]:
            header_cell.font, header_cell.fill = Font(bold=True), PatternFill("solid", fgColor="DDE5F0")
    book.save(path)


def _write_cell(cell: Any, text: str, is_numeric: bool) -> None:
    if is_numeric:
        cell.value = int(text) if text else None
        return
    if len(text) > _MAX_CELL_LENGTH or ILLEGAL_CHARACTERS_RE.search(text):
        raise make_input_error(
            "", t"{format_value(text)} is too long for a cell, or contains a control character."
        )
    cell.number_format = _TEXT_FORMAT
    if text:
        set_cell_text(cell, text)
