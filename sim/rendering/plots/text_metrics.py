"""Estimate the space, in inches, that a panel's text needs, from its character and line counts."""

import math
from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.text import Text

_CHAR_WIDTH, _LINE_HEIGHT = 0.075, 0.16  # of tick and legend text
_TITLE_LINE_HEIGHT = 0.2
_MIN_AXES_HEIGHT, _MIN_ROW_CHART_HEIGHT = 2.7, 1.5  # of the data area
_ROW_GAP = 0.11
_TICK_HEIGHT = 0.3
_RESERVED_LABEL_CHARS = 8  # tick label length that the base panel width already includes


def estimate_label_width(ax: Axes) -> float:
    """Return the extra width that the row labels of `ax` need."""
    return _CHAR_WIDTH * max(0, _get_max_line_length(ax.get_yticklabels()) - _RESERVED_LABEL_CHARS)


def estimate_x_axis_height(ax: Axes) -> float:
    """Return the height of the x tick labels and the x-axis label of `ax`."""
    rotated_ticks = [tick for tick in ax.get_xticklabels() if tick.get_rotation()]
    tick_height = _CHAR_WIDTH * _get_max_line_length(rotated_ticks) / 2 + _LINE_HEIGHT * (
        _get_max_line_count(rotated_ticks or ax.get_xticklabels()) - 1
    )
    return _TICK_HEIGHT + tick_height + _LINE_HEIGHT * _get_max_line_count([ax.xaxis.label])


def estimate_panel_height(ax: Axes) -> float:
    """Return the height of `ax` with its title and legend. Every row is as tall as the tallest row label."""
    row_labels = ax.get_yticklabels()
    min_height = (
        max(_MIN_ROW_CHART_HEIGHT, _CHAR_WIDTH * _get_max_line_length([ax.yaxis.label]))
        if ax.yaxis_inverted()
        else _MIN_AXES_HEIGHT
    )
    axes_height = max(
        min_height, len(row_labels) * (_ROW_GAP + _LINE_HEIGHT * _get_max_line_count(row_labels))
    )
    title_height = _TITLE_LINE_HEIGHT * (2 + ax.get_title("left").count("\n"))
    return title_height + axes_height + estimate_x_axis_height(ax) + _measure_legend_height(ax)


def _measure_legend_height(ax: Axes) -> float:
    legend = ax.get_legend()
    return (
        0 if legend is None else math.ceil(legend.get_window_extent().height) / ax.figure.dpi + _LINE_HEIGHT
    )


def _get_max_line_length(texts: Iterable[Text]) -> int:
    return max((len(line) for text in texts for line in text.get_text().split("\n")), default=0)


def _get_max_line_count(texts: Iterable[Text]) -> int:
    return 1 + max((text.get_text().count("\n") for text in texts), default=0)
