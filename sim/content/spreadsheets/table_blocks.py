"""Detection of a second table beside the first, whose rows would otherwise be joined to the first's."""

from collections.abc import Collection
from itertools import pairwise

from sim.content.spreadsheets.column_mapping import ColumnMapping, format_column_name
from sim.content.spreadsheets.grid import Grid, format_column_letters
from sim.i18n.message import Message


def describe_second_table(
    grid: Grid, header_row: int, data_columns: Collection[int], name_column: int, mapping: ColumnMapping
) -> str | None:
    """Return an error message if some of `data_columns` are not in the table of `name_column`, else None.

    A table ends at the edge of a table object, and at a column that is blank from `header_row` down, unless
    `mapping` ignores that column. Columns are given by index.
    """
    filled_columns = {
        index
        for row_number, row in grid.rows.items()
        if row_number >= header_row and row_number not in grid.caption_rows
        for index in row
    }

    def is_same_table(left: int, right: int) -> bool:
        gap = [index for index in range(left + 1, right) if index not in filled_columns]
        if gap:
            return any(mapping.map_header("", index) is None for index in gap)
        table_objects = {
            table
            for table in grid.table_ranges
            if header_row in table.rows and (left in table.columns or right in table.columns)
        }
        return len(table_objects) < 2

    indices = sorted({*data_columns, name_column})
    blocks = [indices[:1]]
    for left, right in pairwise(indices):
        if is_same_table(left, right):
            blocks[-1].append(right)
        else:
            blocks.append([right])
    block = next((block for block in blocks if name_column not in block), None)
    if block is None:
        return None
    first, last = format_column_letters(block[0]), format_column_letters(block[-1])
    cause = (
        Message(
            t"column {first} looks like a second table. Move it to its own sheet, or name it under `ignore`."
        )
        if first == last
        else Message(
            t"columns {first} to {last} look like a second table. Move them to their own sheet, or name them "
            t"under `ignore`."
        )
    )
    between = range(min(block[-1], name_column) + 1, max(block[0], name_column))
    if spacer := next((index for index in between if index not in filled_columns), None):
        hint = Message(
            t"If it is all one table, name the blank `{format_column_name(spacer)}` under `ignore`."
        )
        return Message(t"{cause} {hint}")
    return cause
