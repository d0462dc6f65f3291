"""Detection of a sheet's header row, below any title rows, and of the section that the sheet holds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sim.content.models.kinds import KINDS
from sim.content.parsing.diagnostics import make_input_error
from sim.content.parsing.key_aliases import TOTAL_LABELS, find_section, matches_key, tokenize_text
from sim.content.spreadsheets.column_mapping import ColumnMapping
from sim.content.spreadsheets.columns import NAME_COLUMN, SECTION_COLUMN, find_column
from sim.content.spreadsheets.grid import Grid, Row
from sim.content.spreadsheets.header_suggestions import suggest_key

SKIPPED_PREFIXES = ("#", "№", "Unnamed:")  # Sheets and columns whose names start with these are not read.
_HEADER_SEARCH_ROW_COUNT = 50
# These sections share most columns with heroes or auras, so they lose ties.
_LOW_PRIORITY_SECTIONS = ("milestones", "ladders", "terrain")


class SheetLayout(NamedTuple):
    """The position and text of a sheet's header, and the section that the sheet holds."""

    header_rows: range
    headers: Row
    section: str | None  # None if a `section` column gives it for each row

    @property
    def header_row(self) -> int:
        """The last row of the header."""
        return self.header_rows[-1]


def detect_layout(grid: Grid, mapping: ColumnMapping) -> SheetLayout | None:
    """Return the layout of `grid`, or None if it is empty or contains only prose."""
    rows, name_rows = _list_header_candidates(grid), find_name_rows(grid, mapping)
    section = mapping.map_sheet(grid.title) or find_section(grid.title)
    is_prose = all(len(set(row.values())) == 1 for row in grid.rows.values()) and not section
    if all(map(grid.is_row_struck, grid.rows)) or (is_prose and not name_rows):
        return None
    if not name_rows:  # `Worksheet` reports the missing name column and suggests a mapping.
        widths = {row_number: len(grid.rows[row_number]) for row_number in rows or sorted(grid.rows)}
        row = next(row_number for row_number, width in widths.items() if 2 * width > max(widths.values()))
        return SheetLayout(range(row, row + 1), grid.rows[row], section or "monsters")
    row = next((row_number for row_number in name_rows if len(grid.rows[row_number]) > 1), name_rows[0])
    header_rows, headers = range(row, row + 1), grid.rows[row]
    if row + 1 in name_rows and _is_two_row_header(headers, grid.rows[row + 1], mapping):
        header_rows, lower_row = range(row, row + 2), grid.rows[row + 1]
        headers = {
            column_index: " ".join(
                dict.fromkeys(filter(None, (headers.get(column_index), lower_row.get(column_index))))
            )
            for column_index in sorted(headers | lower_row)
        }
    mapped_headers = [mapping.map_header(text, column_index) or "" for column_index, text in headers.items()]
    if any(matches_key(header, SECTION_COLUMN.keys[0]) for header in mapped_headers):
        return SheetLayout(header_rows, headers, None)
    return SheetLayout(header_rows, headers, section or _infer_section(grid, mapped_headers))


def find_name_rows(grid: Grid, mapping: ColumnMapping) -> list[int]:
    """Return the numbers of the rows that could be the header and have the header of the name column."""
    return [
        row_number
        for row_number in _list_header_candidates(grid)
        if any(is_name_header(mapping, text, index) for index, text in grid.rows[row_number].items())
    ]


def _list_header_candidates(grid: Grid) -> list[int]:
    return [
        row_number
        for row_number in islice(sorted(grid.rows), _HEADER_SEARCH_ROW_COUNT)
        if row_number not in grid.caption_rows and not grid.is_row_struck(row_number)
    ]


def iter_data_rows(grid: Grid, layout: SheetLayout) -> Iterator[tuple[int, Row]]:
    """Yield (row number, row) below the header, skipping captions, comments, repeated headers and totals."""
    sums: dict[int, int] = defaultdict(int)
    for row_number, row in sorted(grid.rows.items()):
        is_comment = len(row) == 1 and next(iter(row.values())).startswith(("# ", "```"))
        if (
            row_number <= layout.header_row
            or row_number in grid.caption_rows
            or is_comment
            or row == layout.headers
        ):
            continue
        integers = {
            column_index: int(text)
            for column_index, text in row.items()
            if re.fullmatch("-?[0-9]{1,9}", text)
        }
        has_formula = any((row_number, index) in grid.formula_cells for index in row)
        labels = [text for index, text in row.items() if index not in integers and text != "="]
        matches_sum = any(sums.get(column_index) == value for column_index, value in integers.items())
        if not (
            (matches_sum or has_formula)
            and len(labels) == 1
            and tokenize_text(labels[0]) in TOTAL_LABELS
            and '"' not in labels[0]
        ):
            for column_index, value in integers.items():
                sums[column_index] += value
            yield row_number, row


def is_name_header(mapping: ColumnMapping, text: str, column_index: int = 0) -> bool:
    """Return whether `text` is the header of the name column."""
    return find_column("about", mapping.map_header(text, column_index) or "") == NAME_COLUMN


def _is_two_row_header(upper: Row, lower: Row, mapping: ColumnMapping) -> bool:
    """Return whether two rows form one header, as with «Защита» merged above «физ.» and «мана».

    They do if the name column's header is merged across both rows.
    """
    return any(
        is_name_header(mapping, text) and lower.get(column_index) == text
        for column_index, text in upper.items()
    )


def _infer_section(grid: Grid, headers: list[str]) -> str:
    """Return the section whose columns or their synonyms match most `headers`; raise on a tie."""
    match_counts = {
        kind: sum(bool(find_column(kind, text) or suggest_key(kind, text, set())) for text in headers)
        for kind in (*KINDS, "about")
    }
    best_sections = [
        kind for kind, match_count in match_counts.items() if match_count == max(match_counts.values())
    ]
    best_sections = [kind for kind in best_sections if kind not in _LOW_PRIORITY_SECTIONS] or best_sections
    creature_matches = (
        matches_key(text, "hp") or matches_key(text, "base") or suggest_key("monsters", text, set()) == "hp"
        for text in headers
    )
    if "monsters" in best_sections and any(creature_matches):
        return "monsters"
    if len(best_sections) > 1:
        raise make_input_error(
            grid.location,
            t"the columns could be those of {', '.join(best_sections)}. Name the sheet or file after one, "
            t"or add `sheets: {{{grid.title}: {best_sections[0]}}}` to its entry under `use`.",
        )
    return best_sections[0]
