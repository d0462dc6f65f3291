"""Escaping that prevents formula injection in the CSV and xlsx files of packs and results."""

import re
from typing import Any

ERROR_CODE_PATTERN = re.compile(r"#(N/A|Н/Д|[A-ZА-Я/0]{3,}[!?]|#+)")  # such as #REF!
_FORMULA_PATTERN = re.compile(r"(?!-[0-9]+\Z)[=+\-@\t\r]")  # A negative integer is not a formula.
_ESCAPED_PATTERN = re.compile(r"'+([=+\-@#]|[\d\-–]+\Z)")


def escape_cell(text: str) -> str:
    """Prefix `text` with an apostrophe if a spreadsheet or `unescape_cell` would otherwise alter it."""
    return (
        f"'{text}"
        if _FORMULA_PATTERN.match(text) or _ESCAPED_PATTERN.match(text) or ERROR_CODE_PATTERN.fullmatch(text)
        else text
    )


def unescape_cell(cell: str) -> str:
    """Undo the two CSV escapes that prevent formula or date conversion: '=1+1 and ="1-5"."""
    if _ESCAPED_PATTERN.match(cell):
        return cell[1:]
    literal = re.fullmatch(r'="([^"]*)"', cell)
    return literal[1] if literal else cell


def set_cell_text(cell: Any, text: str) -> None:
    """Store `text` in `cell` as a string. openpyxl would store =1+1 as a formula and #N/A as an error."""
    cell.value = text
    cell.data_type = "s"
