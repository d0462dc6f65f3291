"""Plots for the `tune` study."""

from functools import partial
from typing import Any

from matplotlib.axes import Axes

from sim.experiments import grid
from sim.i18n import format_message
from sim.rendering.plots import style
from sim.rendering.plots.panels import PlotSet
from sim.rendering.plots.parameter_plots import (
    PlottedMetric,
    draw_against_path,
    draw_target,
    get_distinct_values,
)
from sim.studies.tune.rows import CandidateRow
from sim.studies.tune.study import TuneResult
from sim.studies.tune.summary import select_nearest_rows

_MAX_CANDIDATES = 15


def build_plots(result: TuneResult) -> PlotSet:
    return PlotSet({"search": [partial(_draw_search, result)]}, ("search",))


def _draw_search(result: TuneResult, ax: Axes) -> None:
    """Draw the candidates of the search, and the chosen one's value on independent battles."""
    plotted_metric, candidates, paths = (
        PlottedMetric(result, result.metric, result.target),
        result.table,
        list(result.params),
    )
    [chosen] = CandidateRow.from_table(candidates[candidates["chosen"]])
    values, confirmed_value = get_distinct_values(candidates[paths[0]]), result.value
    marker_style: dict[str, Any] = {
        "color": style.RED,
        "marker": "D",
        "linestyle": "",
        "capsize": 3,
        "zorder": 3,
    }
    error = [
        [max(0.0, confirmed_value.value - confirmed_value.low)],
        [max(0.0, confirmed_value.high - confirmed_value.value)],
    ]
    if len(paths) == 1 and grid.is_numeric(values):
        search_handle = draw_against_path(ax, candidates, paths[0], values, "value")
        confirmation_handle = ax.errorbar(
            chosen.params[paths[0]] if len(values) > 1 else 0,
            confirmed_value.value,
            yerr=error,
            **marker_style,
        )
        plotted_metric.format_axis(ax.yaxis)
        style.set_labels(ax, format_message("tune.plot.search"), paths[0], plotted_metric.label)
    else:
        best = select_nearest_rows(result, _MAX_CANDIDATES)
        row_labels = [
            ", ".join(str(row.params[path]) for path in paths) for row in CandidateRow.from_table(best)
        ]
        search_handle = style.draw_bars(ax, row_labels, best, "value", color=style.SKY_BLUE)
        confirmation_handle = ax.errorbar(confirmed_value.value, 0.22, xerr=error, **marker_style)
        plotted_metric.format_axis(ax.xaxis)
        style.set_labels(ax, format_message("tune.plot.search"), plotted_metric.label, ",\n".join(paths))
    target_entries = draw_target(ax, plotted_metric, vertical=len(paths) > 1 or not grid.is_numeric(values))
    style.add_legend(
        ax,
        [
            (search_handle, format_message("tune.plot.tried")),
            (confirmation_handle, format_message("tune.plot.checked")),
            *target_entries,
        ],
    )
