"""Reading and writing of CSV in the dialects that spreadsheet programs use."""

import csv
import io
import re
from collections.abc import Callable
from pathlib import Path

from sim.content.parsing.diagnostics import make_input_error
from sim.content.parsing.text import normalize_text
from sim.content.spreadsheets.escaping import ERROR_CODE_PATTERN, escape_cell, unescape_cell
from sim.content.spreadsheets.grid import NO_CACHED_VALUE_MESSAGE, Grid, SizeLimit
from sim.i18n.message import Message

_SEPARATORS = ",;\t|"
_HEADER_SEARCH_LENGTH = 20_000  # characters
_FORMULA_PATTERN = re.compile(r"=\$?[A-ZА-Я]+(\$?[0-9]+|\()")  # starts with a reference or a function


def read_csv(text: str, title: str, label: str, is_name_header: Callable[[str], bool]) -> Grid:
    """Parse `text` into a grid. `is_name_header` recognizes the header of the name column."""
    text = normalize_text(text)
    separator_match = re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE)
    if separator_match and separator_match[1] in _SEPARATORS:
        text, separator = text[separator_match.end() :], separator_match[1]
    else:
        separator = _detect_separator(text[:_HEADER_SEARCH_LENGTH], is_name_header)
    grid, size_limit = Grid(title, label), SizeLimit(label)
    # The csv module rejects a space after a closing quote.
    text = re.sub(rf'(?<=[^"{separator} \n]") +(?=[{separator}\n]|\Z)', "", text)
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    row_number = 0
    try:
        for row_number, row in enumerate(rows, 1):
            size_limit.consume(len(row) or 1)
            for column, cell in enumerate(row, 1):
                grid.put(row_number, column, unescape_cell(cell))
                if ERROR_CODE_PATTERN.fullmatch(cell):
                    grid.cell_errors[row_number, column] = Message(
                        t"the spreadsheet saved the error {cell} here. Fix its formula."
                    )
                elif _FORMULA_PATTERN.match(cell):
                    grid.cell_errors[row_number, column] = NO_CACHED_VALUE_MESSAGE
    except csv.Error as error:
        raise make_input_error(
            Message(t"{label}, row {row_number + 1}"), t"cannot be read ({error}). Check its quotes."
        ) from None
    return grid


def _detect_separator(text: str, is_name_header: Callable[[str], bool]) -> str:
    """Return the separator that yields the most header columns.

    The header is a line with a `name` cell, or else the first line.
    """

    def count_columns(separator: str) -> tuple[int, int]:
        lines = [line.split(separator) for line in text.strip().split("\n")]
        header_lines = (cells for cells in lines if any(is_name_header(cell.strip(' "')) for cell in cells))
        return max(map(len, header_lines), default=0), len(lines[0])

    return max(_SEPARATORS, key=count_columns)


def write_csv(path: Path, rows: list[list[str]], separator: str) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the BOM to detect UTF-8.
        csv.writer(file, delimiter=separator).writerows(map(escape_cell, row) for row in rows)
