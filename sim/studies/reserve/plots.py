"""Plots for the `reserve` study."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from sim.i18n import format_message
from sim.rendering import labels
from sim.rendering.plots import style
from sim.rendering.plots.panels import Panel, PlotSet
from sim.studies.reserve.study import ReserveResult

_LEDGER_STYLES = {"spent": (style.BLUE, ""), "left": (style.SKY_BLUE, ".."), "lost": (style.RED, "///")}


def build_plots(result: ReserveResult) -> PlotSet:
    kinds: dict[str, list[Panel]] = {
        "curve": [partial(_draw_cap_curve, result)],
        "ledger": [partial(_draw_ledger, result)],
        "policies": [partial(_draw_policies, result)],
    }
    if result.techniques is not None:
        kinds["worth"] = [partial(_draw_technique_gains, result, result.techniques)]
    return PlotSet(kinds, ("curve", "ledger"))


def _configure_cap_axes(ax: Axes, result: ReserveResult, title: str) -> None:
    style.format_numeric_axis(ax.xaxis, integer_ticks=True)
    if len(result.table) <= 13:
        ax.set_xticks(result.table["cap"])
    style.format_numeric_axis(ax.yaxis, as_percent=True)
    style.set_labels(ax, title, format_message("reserve.plot.cap"), labels.get_win_rate_label(result))


def _get_series_index(result: ReserveResult, policy: object) -> int:
    """Return the index that selects the color and marker of `policy`, the same in every plot."""
    return list(dict.fromkeys([*result.trials["policy"], *result.table["policy"]])).index(policy)


def _draw_cap_curve(result: ReserveResult, ax: Axes) -> None:
    """Draw the best policy's win rate at each cap.

    The trained win rates are added if they are the main estimate.
    """
    table, names = result.table.sort_values("cap"), labels.get_display_names(result)
    style.draw_curve(
        ax, table["cap"], table, "win", _get_series_index(result, table["policy"].iloc[-1])
    ).set_marker("")
    legend_entries = []
    for policy, caps in table.groupby("policy", sort=False):
        markers = style.draw_curve(
            ax, caps["cap"], caps, "win", _get_series_index(result, policy), show_band=False
        )
        markers.set(linestyle="", markersize=7, markevery=1)
        legend_entries.append(
            (markers, format_message("reserve.plot.best", policy=labels.get_policy_label(str(policy), names)))
        )
    if (trained := result.trained) and result.worth is trained:
        compared_caps, wins = [result.low_cap, result.cap], [trained.without, trained.win]
        ax.vlines(
            compared_caps, [win.low for win in wins], [win.high for win in wins], color=style.TEXT_COLOR
        )
        [markers] = ax.plot(
            compared_caps, [win.value for win in wins], "*", color=style.TEXT_COLOR, markersize=11
        )
        legend_entries.append((markers, format_message("reserve.plot.trained")))
    _configure_cap_axes(ax, result, format_message("reserve.plot.reserve"))
    style.add_legend(ax, legend_entries)


def _draw_policies(result: ReserveResult, ax: Axes) -> None:
    names, trials = labels.get_display_names(result), result.trials.sort_values("cap", kind="stable")
    legend_entries = [
        (
            style.draw_curve(ax, caps["cap"], caps, "win", _get_series_index(result, policy)),
            labels.get_policy_label(str(policy), names),
        )
        for policy, caps in trials.groupby("policy", sort=False)
    ]
    _configure_cap_axes(ax, result, format_message("reserve.plot.policies"))
    style.add_legend(ax, legend_entries)


def _draw_ledger(result: ReserveResult, ax: Axes) -> None:
    """Draw each hero's reserve AP as a stacked bar, with one segment per ledger column."""
    ledger, names = result.ledger, labels.get_display_names(result)
    legend_entries, offsets = [], ledger["spent"] * 0
    for column, (color, hatch) in _LEDGER_STYLES.items():
        bar_style = {"color": color, "hatch": hatch, "edgecolor": "white"}
        bars = ax.barh(range(len(ledger)), ledger[column], 0.68, left=offsets, **bar_style)  # type: ignore[arg-type]
        legend_entries.append((bars, format_message(f"columns.{column}")))
        offsets = offsets + ledger[column]
    style.set_row_labels(ax, [names.get_creature_name(hero) for hero in ledger["hero"]])
    style.format_numeric_axis(ax.xaxis)
    ax.set_xlim(0, 1.05 * offsets.max() or 1)
    unit = format_message(f"reserve.plot.ap.{result.provenance.unit}")
    style.set_labels(
        ax, format_message("reserve.plot.ledger", cap=result.cap), unit, format_message("columns.hero")
    )
    style.add_legend(ax, legend_entries)


def _draw_technique_gains(result: ReserveResult, table: pd.DataFrame, ax: Axes) -> None:
    names, table = labels.get_display_names(result), table.sort_values("worth", ascending=False)
    style.draw_bars(
        ax, [names.get_name(name, "techniques") for name in table["technique"]], table, "worth", scale=100
    )
    style.set_labels(
        ax,
        format_message("reserve.worths"),
        format_message("plots.points"),
        format_message("columns.technique"),
    )
