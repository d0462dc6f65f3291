"""Helpers that plot a metric against a varied path, for `sweep` and `tune`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis

from sim.experiments import grid
from sim.experiments.metrics import PROPORTION_METRICS
from sim.i18n import format_message, format_number
from sim.rendering import labels
from sim.rendering.plots import style
from sim.rendering.plots.wrapping import wrap_label
from sim.results.result import Result

MAX_TICKS = 12


@dataclass(frozen=True)
class PlottedMetric:
    """The metric that is plotted, and its optional target value."""

    result: Result
    metric: str
    target: float | None

    @property
    def label(self) -> str:
        return labels.get_metric_label(self.metric, self.result)

    @property
    def target_label(self) -> str:
        return format_message("plots.target", target=labels.format_target(self.metric, self.target or 0))

    def format_axis(self, axis: Axis) -> None:
        style.format_numeric_axis(axis, as_percent=self.metric in PROPORTION_METRICS)


def set_categorical_ticks(axis: Axis, values: Sequence[Any]) -> None:
    """Label `axis` with evenly spaced `values`, thinned to at most `MAX_TICKS` ticks."""
    positions = range(0, len(values), math.ceil(len(values) / MAX_TICKS))
    texts = [
        format_number(values[i]) if grid.is_numeric([values[i]]) else wrap_label(str(values[i]))
        for i in positions
    ]
    should_rotate = isinstance(axis, XAxis) and sum(map(len, texts)) > 40
    tick_style: dict[str, Any] = {"rotation": 30, "ha": "right"} if should_rotate else {}
    axis.set_ticks(positions, texts, **tick_style)


def get_distinct_values(column: pd.Series[Any]) -> list[Any]:
    """Return the distinct values of `column`: sorted if numeric, else in order of appearance."""
    values = list(dict.fromkeys(column))
    return sorted(values) if grid.is_numeric(values) else values


def draw_against_path(
    ax: Axes, cells: pd.DataFrame, path: str, values: list[Any], column: str, series_index: int = 0
) -> Any:
    """Draw the estimate `column` against `path`: a line for numeric `values`, else points with error bars."""
    if grid.is_numeric(values) and len(values) > 1:
        cells = cells.sort_values(path)
        style.format_numeric_axis(ax.xaxis, integer_ticks=all(value == int(value) for value in values))
        return style.draw_curve(ax, cells[path], cells, column, series_index)
    x = [values.index(value) + 0.06 * series_index for value in cells[path]]
    markers = style.draw_curve(ax, x, cells, column, series_index, show_band=False)
    markers.set(linestyle="", markersize=6, markevery=1)
    ax.vlines(x, cells[f"{column}_low"], cells[f"{column}_high"], color=markers.get_color())
    set_categorical_ticks(ax.xaxis, values)
    ax.set_xlim(-0.5, len(values) - 0.5)
    return markers


def draw_target(ax: Axes, plotted_metric: PlottedMetric, *, vertical: bool = False) -> list[tuple[Any, str]]:
    """Draw the target, if there is one, as a dashed line, and return its legend entries."""
    if plotted_metric.target is None:
        return []
    line = (ax.axvline if vertical else ax.axhline)(
        plotted_metric.target, color=style.TEXT_COLOR, ls="--", linewidth=1.2
    )
    return [(line, plotted_metric.target_label)]
