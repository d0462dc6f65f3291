"""Plots for the `compare` study."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from sim.experiments.metrics import PROPORTION_METRICS
from sim.i18n import format_message
from sim.rendering import labels
from sim.rendering.plots import style
from sim.rendering.plots.panels import PlotSet
from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate
from sim.studies.compare.encounters import MODES
from sim.studies.compare.study import CompareResult
from sim.studies.compare.summary import describe_sides


class _SideRow(Row):
    """One bar of the win-rate plot."""

    win: Estimate


def build_plots(result: CompareResult) -> PlotSet:
    """Return the win-rate and difference plots, and per-encounter plots where they were measured."""
    kinds = {
        "win": [partial(_draw_win_rates, result)],
        "difference": [partial(_draw_outcome_differences, result)],
    }
    if result.encounters is None:
        return PlotSet(kinds, ("win", "difference"))
    measured_modes = [mode for mode in MODES if result.encounters[f"{mode}_difference"].notna().any()]
    if measured_modes:
        kinds["encounters"] = [
            partial(_draw_encounter_differences, result.encounters, mode) for mode in measured_modes
        ]
    return PlotSet(kinds, tuple(kinds))


def _draw_encounter_differences(encounters: pd.DataFrame, mode: str, ax: Axes) -> None:
    table = encounters.dropna(subset=f"{mode}_difference")
    style.draw_bars(ax, list(table["encounter"]), table, f"{mode}_difference", scale=100)
    style.set_labels(
        ax,
        format_message(f"compare.plot.{mode}"),
        format_message("compare.plot.moved"),
        format_message("columns.encounter"),
    )


def _draw_win_rates(result: CompareResult, ax: Axes) -> None:
    """Draw the two sides' win rates, labeled with what differs between them."""
    table = _SideRow.to_table(_SideRow(win=side.win) for side in (result.first, result.second))
    first, second = describe_sides(result)
    is_same_scenario = first[0] == second[0]  # then the caption or the page names the scenario
    row_labels = [
        "\n".join(
            filter(
                None,
                [format_message(f"columns.{side_key}"), "" if is_same_scenario else scenario, differences],
            )
        )
        for side_key, (scenario, differences) in (("first", first), ("second", second))
    ]
    style.draw_proportion_bars(ax, row_labels, table, "win", [style.GRAY, style.BLUE])
    style.set_labels(
        ax,
        format_message("compare.plot.win"),
        labels.get_win_rate_label(result),
        format_message("columns.scenario"),
    )


def _draw_outcome_differences(result: CompareResult, ax: Axes) -> None:
    """Draw the difference in each proportion metric, in percentage points."""
    table = result.table[result.table["figure"].isin(PROPORTION_METRICS)]
    row_labels = [
        format_message("columns.any_down" if metric == "any_down" else f"terms.outcome.{metric}")
        for metric in table["figure"]
    ]
    style.draw_bars(ax, row_labels, table, "difference", scale=100, color=style.BLUE)
    style.set_labels(
        ax,
        format_message("compare.plot.difference"),
        format_message("plots.points"),
        format_message("plots.outcome"),
    )
