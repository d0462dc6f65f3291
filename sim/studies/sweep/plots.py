"""Plots for the `sweep` study."""

import math
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import patheffects
from matplotlib.axes import Axes

from sim import validation
from sim.experiments import grid
from sim.experiments.metrics import PROPORTION_METRICS
from sim.i18n import format_message, format_number
from sim.rendering.plots import style
from sim.rendering.plots.panels import Panel, PlotSet
from sim.rendering.plots.parameter_plots import (
    MAX_TICKS,
    PlottedMetric,
    draw_against_path,
    draw_target,
    get_distinct_values,
    set_categorical_ticks,
)
from sim.results.result import METRIC_NAMES
from sim.studies.sweep.study import SweepResult

_MAX_SLICES = 12
_MAX_ANNOTATED_CELLS = 120


def build_plots(result: SweepResult, target: float | None = None, figure: str = "win") -> PlotSet:
    """Build line plots and, for two or more varied paths, heat maps of the metric named `figure`.

    `target` is marked on them; for the win rate it defaults to that of `result`. Both parameter names are
    public keywords of `result.plot`.
    """
    validation.validate_choice("figure", figure, METRIC_NAMES)
    if target is None and figure == "win":
        target = result.target
    if target is not None:
        target = validation.validate_target(figure, target, is_proportion=figure in PROPORTION_METRICS)
    if result.table.empty:
        return PlotSet({}, ())
    paths = [path for path, values in result.axes.items() if len(values) > 1] or list(result.axes)[:1]
    paths.sort(key=lambda path: (not grid.is_numeric(result.axes[path]), -len(result.axes[path])))
    plotted_metric = PlottedMetric(result, figure, target)
    fits_as_series = len(paths) > 1 and len(result.axes[paths[1]]) <= len(style.COLORS)
    line_paths = paths[: 2 if fits_as_series else 1]
    kinds = {
        "line": _build_slice_panels(
            partial(_draw_lines, plotted_metric, line_paths), result.table, paths[len(line_paths) :]
        )
    }
    if len(paths) > 1:
        kinds["heat"] = _build_slice_panels(
            partial(_draw_heat_map, plotted_metric, paths[:2]), result.table, paths[2:]
        )
    prefers_heat_map = len(paths) > 1 and (grid.is_numeric(result.axes[paths[1]]) or not fits_as_series)
    return PlotSet(kinds, ("heat" if prefers_heat_map else "line",))


def _build_slice_panels(draw: Any, table: pd.DataFrame, slice_paths: list[str]) -> list[Panel]:
    """Return one panel for each combination of the values of `slice_paths`, up to `_MAX_SLICES`."""
    if not slice_paths:
        return [partial(draw, table, "")]
    groups = list(table.groupby(slice_paths, sort=False))
    panels: list[Panel] = []
    for slice_number, (values, cells) in enumerate(groups[:_MAX_SLICES], 1):
        title = "\n".join(f"{path}={value}" for path, value in zip(slice_paths, values, strict=True))
        if len(groups) > _MAX_SLICES:
            title = format_message("sweep.plot.slice", title=title, place=slice_number, n=len(groups))
        panels.append(partial(draw, cells, title))
    return panels


def _format_title(kind: str, plotted_metric: PlottedMetric, slice_title: str) -> str:
    title = format_message(f"sweep.plot.{kind}", figure=plotted_metric.label)
    return f"{title}\n{slice_title}" if slice_title else title


def _draw_lines(
    plotted_metric: PlottedMetric, paths: list[str], cells: pd.DataFrame, title: str, ax: Axes
) -> None:
    """Draw the metric against the first of `paths`, with one line per value of any second path."""
    x_path, legend_entries = paths[0], []
    series = cells.groupby(paths[1], sort=False) if paths[1:] else [(None, cells)]
    for series_index, (value, series_cells) in enumerate(series):
        line = draw_against_path(
            ax, series_cells, x_path, get_distinct_values(cells[x_path]), plotted_metric.metric, series_index
        )
        legend_entries += [(line, str(value))] if paths[1:] else []
    plotted_metric.format_axis(ax.yaxis)
    style.set_labels(ax, _format_title("line", plotted_metric, title), x_path, plotted_metric.label)
    if legend_entries := legend_entries + draw_target(ax, plotted_metric):
        style.add_legend(ax, legend_entries, paths[1] if paths[1:] else None)


def _draw_heat_map(
    plotted_metric: PlottedMetric, paths: list[str], cells: pd.DataFrame, title: str, ax: Axes
) -> None:
    """Draw the metric over the two `paths` as a heat map, with any target as a contour."""
    x_path, y_path = paths
    all_cells = plotted_metric.result.table
    columns, rows = get_distinct_values(all_cells[x_path]), get_distinct_values(all_cells[y_path])
    pivot = cells.pivot(index=y_path, columns=x_path, values=plotted_metric.metric).reindex(
        index=rows, columns=columns
    )
    values = pivot.to_numpy(float)
    low, high = (
        (0, 1)
        if plotted_metric.metric in PROPORTION_METRICS
        else all_cells[plotted_metric.metric].agg(["min", "max"])
    )
    image = ax.imshow(values, style.HEAT_MAP_COLORMAP, origin="lower", aspect="auto", vmin=low, vmax=high)
    ax.grid(False)
    set_categorical_ticks(ax.xaxis, columns)
    set_categorical_ticks(ax.yaxis, rows)
    if values.size <= _MAX_ANNOTATED_CELLS and len(columns) <= MAX_TICKS:
        for (row, column), value in np.ndenumerate(values):
            if not math.isnan(value):
                text = format_number(
                    value, ".0%" if plotted_metric.metric in PROPORTION_METRICS else ".3g"
                ).removesuffix("%")
                text_color = style.TEXT_COLOR if value > low + 0.55 * (high - low) else "white"
                background = {
                    "facecolor": image.to_rgba(value),
                    "linewidth": 0,
                    "pad": 1,
                }  # masks the contour
                ax.text(
                    column, row, text, ha="center", va="center", fontsize=8, color=text_color, bbox=background
                )
    colorbar = ax.figure.colorbar(image, ax=ax)
    style.prepare_axes(colorbar.ax)
    colorbar.ax.grid(False)
    colorbar.set_label(style.wrap_y_label(plotted_metric.label), color=style.TEXT_COLOR)
    plotted_metric.format_axis(colorbar.ax.yaxis)
    style.finalize_axes(colorbar.ax)
    style.set_labels(ax, _format_title("heat", plotted_metric, title), x_path, y_path)
    if plotted_metric.target is not None:
        _draw_target_contour(ax, values, plotted_metric, plotted_metric.target)


def _draw_target_contour(ax: Axes, values: Any, plotted_metric: PlottedMetric, target: float) -> None:
    """Draw the contour where `values` cross `target`, or note in the legend that they do not."""
    contour_style: dict[str, Any] = {
        "path_effects": [patheffects.withStroke(linewidth=4, foreground="white")]
    }
    [legend_handle] = ax.plot([], [], color=style.RED, linewidth=2)
    is_crossed = min(values.shape) > 1 and np.nanmin(values) < target < np.nanmax(values)
    if is_crossed:
        ax.contour(values, [target], colors=style.RED, linewidths=2).set(**contour_style)
    style.add_legend(
        ax,
        [
            (
                legend_handle,
                plotted_metric.target_label
                if is_crossed
                else format_message("sweep.plot.not_crossed", goal=plotted_metric.target_label),
            )
        ],
    )
