"""Render a summary as HTML. Colors are inherited from the host page, so dark themes work."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from sim.i18n import format_message
from sim.rendering.summary import CodeBlock, NumericCell, Summary, Table

STYLE = Markup("""
.monstroboy .lead { font-size: 1.1em; max-width: 60em; }
.monstroboy .caution { border-left: 4px solid #e69f00; padding: 2px 10px; max-width: 60em; }
.monstroboy .points li { max-width: 60em; margin: .3em 0; overflow-wrap: anywhere; }
.monstroboy .aside { opacity: .7; font-size: .88em; font-weight: normal; max-width: 70em; }
.monstroboy div + .aside, .monstroboy pre + .aside { margin-top: .7em; }
.monstroboy .title { font-weight: 600; margin: 1.2em 0 .3em; }
.monstroboy .scroll { overflow-x: auto; }
.monstroboy pre { white-space: pre-wrap; word-break: normal; overflow-wrap: anywhere; }
.monstroboy table { border-collapse: collapse; table-layout: auto; margin: 0; }
.monstroboy table th, .monstroboy table td {
  text-align: left; padding: 3px 10px; vertical-align: baseline; word-break: normal; overflow-wrap: normal;
}
.monstroboy table thead th { vertical-align: bottom; }
.monstroboy table td { border-top: 1px solid #8884; }
.monstroboy table td.text, .monstroboy table th.text { text-align: left; }
.monstroboy table .number { text-align: right; font-variant-numeric: tabular-nums; }
.monstroboy table td .aside, .monstroboy .interval { white-space: nowrap; }
.monstroboy .interval { opacity: .7; font-size: .88em; }
.monstroboy img { max-width: 100%; }
""")

# The last two classes stop MathJax from parsing a name with dollar signs as a formula.
_CONTAINER_TEMPLATE = Markup(
    '<div class="monstroboy tex2jax_ignore mathjax_ignore"><style>{}</style>{}</div>'
)
_LONG_WORD_PATTERN = re.compile(r"\S{19,}")
_WORD_SEGMENT_PATTERN = re.compile(r"[^._/]{1,18}[._/]?|.")  # an unbreakable segment of a long word
_INTERVAL_PATTERN = re.compile(r"(\([-+]?\d[\d.,\xa0]*(?:–|…| to )[-+]?[\d?][\d.,\xa0]*%?\))")
_INLINE_CODE_PATTERN = re.compile(r"`([a-z][a-z\d .,:-]*)`")
_MAX_UNSPLIT_ROWS = 15  # a table of at most this many rows is printed without a page break
_LONG_CELL_LENGTH = 24  # a longer cell takes the full width in the narrow-screen card layout


def render_html(summary: Summary) -> Markup:
    """Render `summary` as an HTML fragment with its own style sheet."""
    fragments = [
        _render_paragraph("lead", render_sentence(summary.lead)),
        *(
            _render_paragraph("caution", format_message("columns.caution", text=caution))
            for caution in summary.cautions
        ),
        render_bullets(summary.points),
        _render_paragraph("aside", summary.footnote),
        *map(render_section, summary.parts),
        _render_paragraph("aside", summary.footer),
    ]
    return _CONTAINER_TEMPLATE.format(STYLE, Markup("\n").join(fragments))


def render_sentence(text: str) -> Markup:
    """Render `text` with its confidence intervals dimmed and non-wrapping."""
    interval_template = Markup('<span class="interval">{}</span>')
    segments = enumerate(_INTERVAL_PATTERN.split(text))
    return Markup().join(
        interval_template.format(segment) if index % 2 else render_inline_code(segment)
        for index, segment in segments
    )


def render_inline_code(text: str) -> Markup:
    """Render `text` with backtick-quoted commands and keys as `<code>` elements."""
    segments = enumerate(_INLINE_CODE_PATTERN.split(text))
    return Markup().join(
        Markup("<code>{}</code>").format(segment) if index % 2 else segment for index, segment in segments
    )


def render_bullets(points: Sequence[str]) -> Markup:
    items = Markup("\n").join(Markup("<li>{}</li>").format(render_sentence(point)) for point in points)
    return Markup('<ul class="points">{}</ul>').format(items) if points else Markup()


def render_section(section: Table | CodeBlock) -> Markup:
    """Render a table or a code block between its title and its note."""
    body = (
        _render_table(section) if isinstance(section, Table) else Markup("<pre>{}</pre>").format(section.text)
    )
    is_long = isinstance(section, Table) and len(section.rows) > _MAX_UNSPLIT_ROWS
    inner_html = _render_paragraph("title", section.title) + body + _render_paragraph("aside", section.note)
    return Markup('<div class="part{}">{}</div>').format("" if is_long else " short", inner_html)


def insert_word_breaks(text: str) -> Markup:
    """Insert `<wbr>` into the long words of `text`, such as paths. Ordinary words and numbers do not wrap."""
    html, offset = Markup(), 0
    for word in _LONG_WORD_PATTERN.finditer(text):
        html += text[offset : word.start()] + Markup("<wbr>").join(_WORD_SEGMENT_PATTERN.findall(word[0]))
        offset = word.end()
    return html + text[offset:]


def _render_table(table: Table) -> Markup:
    """Render `table` as a scrollable HTML table; the result is empty if it has no rows."""
    if not table.rows:
        return Markup()
    css_classes = ["number" if is_numeric else "text" for is_numeric in table.numeric_flags]
    columns = list(zip(css_classes, table.headers, strict=True))

    def render_row(cells: tuple[str, ...]) -> Markup:
        cell_template = Markup('<td class="{}{}" data-heading="{}">{}</td>')
        rendered_cells = (
            cell_template.format(
                css_class, " long" if len(text) > _LONG_CELL_LENGTH else "", heading, _render_cell(text)
            )
            for (css_class, heading), text in zip(columns, cells, strict=True)
        )
        return Markup("<tr>{}</tr>").format(Markup().join(rendered_cells))

    header_cells = (
        Markup('<th class="{}">{}</th>').format(css_class, insert_word_breaks(heading))
        for css_class, heading in columns
    )
    return Markup(
        '<div class="scroll"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>'
    ).format(Markup().join(header_cells), Markup("\n").join(map(render_row, table.rows)))


def _render_cell(text: str) -> str:
    if not isinstance(text, NumericCell):
        return insert_word_breaks(text)
    value, bracket, interval = text.partition(" (")
    return Markup('{} <span class="aside">({}</span>').format(value, interval) if bracket else text


def _render_paragraph(css_class: str, text: str) -> Markup:
    return (
        Markup('<p class="{}">{}</p>').format(
            css_class, text if isinstance(text, Markup) else render_inline_code(text)
        )
        if text
        else Markup()
    )
