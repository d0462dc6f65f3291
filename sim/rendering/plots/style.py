"""Shared plot styling and drawing helpers. They modify only the axes, never matplotlib's `rcParams`.

An estimate is stored in three DataFrame columns: NAME, NAME_low and NAME_high.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import ScaledTranslation

from sim.i18n import format_message, format_number, get_language, use_language
from sim.rendering.plots import text_metrics
from sim.rendering.plots.wrapping import wrap_label

# Okabe-Ito colorblind-safe palette. Markers and hatching encode the same information redundantly.
BLUE, RED, GREEN, ORANGE, SKY_BLUE, PINK, BLACK = COLORS = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#e69f00",
    "#56b4e9",
    "#cc79a7",
    "#000000",
)
MARKERS = "os^Dv<>"
GRAY, TEXT_COLOR, GRID_COLOR = "#7a828c", "#1f2630", "#e3e6ea"
HEAT_MAP_COLORMAP = "cividis"
SMALL_FONT_SIZE = 9

# Wrap widths, in characters.
_TITLE_WIDTH, _X_LABEL_WIDTH, _Y_LABEL_WIDTH, _LEGEND_WIDTH = 36, 46, 32, 54
_LEGEND_HANDLE_WIDTH = 7
_MAX_MARKERS = 25
_MIN_ROWS = 2  # row slots reserved in a panel, so that a single bar does not fill it
_SERIES_OFFSET = 0.22  # vertical distance between the markers of two series, in row heights


def set_labels(ax: Axes, title: str, x_label: str, y_label: str) -> None:
    ax.set_title(
        wrap_label(title, _TITLE_WIDTH), loc="left", fontsize=11, fontweight="bold", color=TEXT_COLOR
    )
    ax.set_xlabel(wrap_label(x_label, _X_LABEL_WIDTH), fontsize=10, color=TEXT_COLOR)
    ax.set_ylabel(wrap_y_label(y_label), fontsize=10, color=TEXT_COLOR)


def wrap_y_label(label: str) -> str:
    """Wrap `label` to fit the height of a panel."""
    return wrap_label(label, _Y_LABEL_WIDTH)


def format_numeric_axis(axis: Axis, *, as_percent: bool = False, integer_ticks: bool = False) -> None:
    """Set the tick locator of `axis` and format its ticks in the current language."""
    language = get_language()  # captured now: ticks may be drawn after a language change

    def format_tick(value: float, _: Any) -> str:
        with use_language(language):
            return format_number(round(100 * value if as_percent else value, 8), "z,.10g") + "%" * as_percent

    axis.set_major_locator(MaxNLocator(7, integer=integer_ticks, steps=[1, 2, 5, 10], min_n_ticks=1))
    axis.set_major_formatter(FuncFormatter(format_tick))


def format_truncated_title(title: str, table: pd.DataFrame, max_rows: int) -> str:
    """Return `title`, with a truncation note if `table` has more than `max_rows` rows."""
    return (
        format_message("plots.top", title=title, shown=max_rows, n=len(table))
        if len(table) > max_rows
        else title
    )


def add_legend(ax: Axes, entries: Sequence[tuple[Any, str]], title: str | None = None) -> None:
    """Add a legend of (handle, label) `entries`. `finalize_axes` moves it below the plot."""
    handles = [handle for handle, _ in entries]
    labels = [wrap_label(label, _LEGEND_WIDTH - _LEGEND_HANDLE_WIDTH) for _, label in entries]
    widths = [max(map(len, label.split("\n"))) + _LEGEND_HANDLE_WIDTH for label in labels]
    column_count = len(labels) if sum(widths) <= _LEGEND_WIDTH else _LEGEND_WIDTH // max(widths)
    legend_style: dict[str, Any] = {
        "frameon": False,
        "fontsize": SMALL_FONT_SIZE,
        "title_fontsize": SMALL_FONT_SIZE,
        "labelcolor": TEXT_COLOR,
    }
    ax.legend(
        handles,
        labels,
        title=title and wrap_label(title, _LEGEND_WIDTH),
        ncols=column_count,
        loc="upper center",
        **legend_style,
    )


def draw_curve(
    ax: Axes, x: Any, table: pd.DataFrame, column: str, series_index: int = 0, *, show_band: bool = True
) -> Any:
    """Draw the estimate `column` of `table` against `x`, with its interval as a band, and return the line.

    `series_index` selects the color and the marker.
    """
    color = COLORS[series_index % len(COLORS)]
    if show_band:
        ax.fill_between(
            x, table[f"{column}_low"], table[f"{column}_high"], color=color, alpha=0.2, linewidth=0
        )
    marker, marker_step = MARKERS[series_index % len(MARKERS)], len(table) // _MAX_MARKERS + 1
    return ax.plot(x, table[column], color=color, marker=marker, markersize=4, markevery=marker_step)[0]


def draw_bars(
    ax: Axes,
    row_labels: Sequence[str],
    table: pd.DataFrame,
    column: str,
    *,
    scale: float = 1,
    color: Any = None,
) -> Any:
    """Draw the estimate `column`, times `scale`, as horizontal bars with intervals, the first row on top.

    If `color` is None, negative bars are red and the others blue. Returns the bar container.
    """
    value, low, high = (table[column + suffix].to_numpy(float) * scale for suffix in ("", "_low", "_high"))
    positions = range(len(row_labels))
    bars = ax.barh(
        positions, value, 0.68, color=color or [RED if bar_value < 0 else BLUE for bar_value in value]
    )
    ax.hlines(positions, low, high, color=TEXT_COLOR, linewidth=1.2)
    ax.plot([*low, *high], [*positions, *positions], "|", color=TEXT_COLOR, markersize=5)
    ax.axvline(0, color=GRAY, linewidth=0.8)
    ax.use_sticky_edges = not (low < 0).any()
    set_row_labels(ax, row_labels)
    format_numeric_axis(ax.xaxis)
    return bars


def draw_dots(
    ax: Axes, row_labels: Sequence[str], series: Mapping[str, tuple[pd.DataFrame, str]]
) -> list[tuple[Any, str]]:
    """Draw a dot plot of proportions with intervals, on striped rows, and return its legend entries.

    `series` maps a legend label to a table indexed by row number and the column to draw from it.
    """
    legend_entries = []
    for series_index, (series_label, (table, column)) in enumerate(series.items()):
        y_positions = table.index + _SERIES_OFFSET * (series_index - (len(series) - 1) / 2)
        low, high = (table[f"{column}_{end}"].clip(0, 1) for end in ("low", "high"))
        ax.hlines(y_positions, low, high, color=COLORS[series_index])
        [markers] = ax.plot(
            table[column], y_positions, MARKERS[series_index], color=COLORS[series_index], markersize=5
        )
        legend_entries.append((markers, series_label))
    for row in range(0, len(row_labels), 2):
        ax.axhspan(row - 0.5, row + 0.5, color=GRID_COLOR, alpha=0.45, linewidth=0, zorder=0)
    set_row_labels(ax, row_labels)
    format_numeric_axis(ax.xaxis, as_percent=True)
    return legend_entries


def draw_proportion_bars(
    ax: Axes, row_labels: list[str], table: pd.DataFrame, column: str, color: str | list[str]
) -> None:
    """Draw the proportion `column` as bars on a 0–100% axis, each annotated with its value."""
    draw_bars(ax, row_labels, table, column, color=color)
    for row_index, (value, high) in enumerate(zip(table[column], table[f"{column}_high"], strict=True)):
        ax.text(
            high + 0.02,
            row_index,
            format_number(value, ".1%"),
            va="center",
            fontsize=SMALL_FONT_SIZE,
            color=TEXT_COLOR,
        )
    format_numeric_axis(ax.xaxis, as_percent=True)
    ax.set_xticks([0, 0.25, 0.5, 0.75, 1])
    ax.set_xlim(0, 1.25)
    ax.spines["bottom"].set_bounds(0, 1)


def set_row_labels(ax: Axes, row_labels: Sequence[str]) -> None:
    """Label the rows of a horizontal chart, the first on top."""
    ax.set_yticks(range(len(row_labels)), [wrap_label(label) for label in row_labels])
    margin = 0.6 + max(0, _MIN_ROWS - len(row_labels)) / 2
    ax.set_ylim(len(row_labels) - 1 + margin, -margin)
    ax.grid(False, axis="y")


def prepare_axes(ax: Axes) -> None:
    """Style empty axes before a panel is drawn."""
    ax.set_facecolor("white")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GRAY)
    ax.set_axisbelow(True)
    ax.grid(True, color=GRID_COLOR, linewidth=0.8)
    ax.tick_params(
        color=GRAY, labelcolor=TEXT_COLOR, labelsize=SMALL_FONT_SIZE, labelfontfamily=_get_font_families()
    )


def finalize_axes(ax: Axes) -> None:
    """Move the legend below the x-axis label, set all fonts, and disable mathtext so that "$" is literal."""
    if legend := ax.get_legend():
        offset = ScaledTranslation(0, -text_metrics.estimate_x_axis_height(ax), ax.figure.dpi_scale_trans)
        legend.set_bbox_to_anchor((0.5, 0), ax.transAxes + offset)
    for text in ax.findobj(Text):
        text.set(parse_math=False, usetex=False, fontfamily=_get_font_families())


def apply_caption_style(text: Text) -> None:
    text.set(fontsize=7.5, color=GRAY, parse_math=False, usetex=False, fontfamily=_get_font_families())


def _get_font_families() -> list[str]:
    """Return matplotlib's bundled font, which covers Cyrillic, then the user's fonts as fallbacks.

    The last font has a placeholder for every character. matplotlib warns if it has to add that font itself.
    """
    return ["DejaVu Sans", *rcParams["font.family"], "Last Resort High-Efficiency"]
