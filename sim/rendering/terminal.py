"""Render a summary as plain text, fitted to the terminal width."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from rich.cells import cell_len

from sim.i18n import format_message
from sim.rendering.summary import CodeBlock, Summary, Table

_PIPED_WIDTH = 160
_MAX_PARAGRAPH_WIDTH = 110
_MIN_WIDTH = 60
_PREFERRED_MIN_TEXT_WIDTH = 36
_COLUMN_SEPARATOR = "  "


def render_text(summary: Summary) -> str:
    cautions = (
        render_paragraph(format_message("columns.caution", text=caution)) for caution in summary.cautions
    )
    header = "\n".join(filter(None, [render_paragraph(summary.lead), *cautions]))
    sections = (
        render_table(section) if isinstance(section, Table) else _render_code_block(section)
        for section in summary.parts
    )
    paragraphs = [header, render_bullets(summary.points), render_paragraph(summary.footnote)]
    return "\n\n".join(filter(None, [*paragraphs, *sections, render_paragraph(summary.footer)]))


def render_bullets(points: Sequence[str]) -> str:
    return "\n".join(render_paragraph(f"- {point}") for point in points)


def render_paragraph(paragraph: str) -> str:
    """Wrap `paragraph` to the terminal width. If stdout is not a terminal, return it unchanged."""
    return (
        "\n".join(_wrap_text(paragraph, min(_get_output_width(), _MAX_PARAGRAPH_WIDTH)))
        if _is_stdout_tty()
        else paragraph
    )


def render_table(table: Table) -> str:
    return "\n".join(
        filter(
            None,
            [
                render_paragraph(table.title),
                _render_grid(table) if table.rows else "",
                render_paragraph(table.note),
            ],
        )
    )


def _render_code_block(block: CodeBlock) -> str:
    return "\n".join(
        filter(None, [block.title, textwrap.indent(block.text.rstrip(), "  "), render_paragraph(block.note)])
    )


def _render_grid(table: Table) -> str:
    """Render `table` as aligned text columns, wrapping the cells that exceed their width."""
    widths = _fit_column_widths(table)
    column_layouts = list(zip(widths, table.numeric_flags, strict=True))

    def render_row(cells: Sequence[str], *, align_bottom: bool = False) -> Iterator[str]:
        wrapped_cells = [_wrap_text(cell, width) for cell, width in zip(cells, widths, strict=True)]
        row_lines = list(
            zip_longest(*(cell[::-1] if align_bottom else cell for cell in wrapped_cells), fillvalue="")
        )
        for line in row_lines[::-1] if align_bottom else row_lines:
            yield _COLUMN_SEPARATOR.join(
                _pad_cell(segment, *layout) for segment, layout in zip(line, column_layouts, strict=True)
            ).rstrip()

    separator_line = _COLUMN_SEPARATOR.join("-" * width for width in widths)
    return "\n".join(
        [*render_row(table.headers, align_bottom=True), separator_line, *chain(*map(render_row, table.rows))]
    )


def _fit_column_widths(table: Table) -> list[int]:
    """Return column widths that fit the output: first wrap long text, then wrap intervals below their values.

    No word is split, so the result may still exceed the available width.
    """
    columns = list(zip(table.headers, *table.rows, strict=True))
    min_widths = [max(cell_len(word) for cell in column for word in cell.split(" ")) for column in columns]
    full_widths = [max(map(cell_len, column)) for column in columns]
    body_widths = [
        max(min_width, *map(cell_len, column[1:]))
        for min_width, column in zip(min_widths, columns, strict=True)
    ]
    available_width, numeric_flags = (
        _get_output_width() - len(_COLUMN_SEPARATOR) * (len(columns) - 1),
        table.numeric_flags,
    )
    for numeric_widths, text_floor in (
        (full_widths, _PREFERRED_MIN_TEXT_WIDTH),
        (body_widths, _PREFERRED_MIN_TEXT_WIDTH),
        (min_widths, 1),
    ):
        for text_limit in range(min(max(full_widths), available_width), 0, -1):
            widths = [
                numeric_widths[i]
                if is_numeric
                else max(min_widths[i], min(full_widths[i], max(text_limit, text_floor)))
                for i, is_numeric in enumerate(numeric_flags)
            ]
            if sum(widths) <= available_width:
                return widths
    return min_widths


def _wrap_text(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(width, 1), break_on_hyphens=False, break_long_words=False)


def _pad_cell(text: str, width: int, align_right: bool) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if align_right else text + padding


def _is_stdout_tty() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def _get_output_width() -> int:
    return max(_MIN_WIDTH, shutil.get_terminal_size().columns - 1) if _is_stdout_tty() else _PIPED_WIDTH
