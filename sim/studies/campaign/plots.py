"""Plots for the `campaign` study."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from sim.i18n import format_message
from sim.rendering import labels
from sim.rendering.plots import style
from sim.rendering.plots.panels import Panel, PlotSet
from sim.studies.campaign.growth_summary import format_mystery_label, rank_mysteries
from sim.studies.campaign.rows import MysteryValueRow
from sim.studies.campaign.study import CampaignResult
from sim.studies.campaign.summary import get_strategy_label, group_heroes
from sim.studies.campaign.utilization import MIN_UTILIZATION, PARTY_KEY

_MAX_BARS = 16


def build_plots(result: CampaignResult) -> PlotSet:
    """Return the plot kinds that `result` has data for, and the two shown in the overview."""
    kinds: dict[str, list[Panel]] = {
        "growth": [partial(_draw_growth, result)],
        "survival": [partial(_draw_survival, result)],
    }
    if not result.mysteries.empty:
        kinds["uses"] = [partial(_draw_daily_uses, result)]
    if result.strategies is not None:
        kinds["strategies"] = [partial(_draw_strategies, result.strategies)]
    if result.new_uses is not None and not result.new_uses.empty:
        kinds["idle"] = [partial(_draw_new_use_utilization, result.new_uses)]
    if result.worths is None or result.next_uses is None:
        return PlotSet(kinds, ("growth", "survival"))
    ranked = MysteryValueRow.to_table(rank_mysteries(result))
    kinds["worth"] = [partial(_draw_mystery_gains, result, ranked)]
    kinds["next_use"] = [partial(_draw_marginal_gains, result, ranked, result.next_uses)]
    return PlotSet(kinds, ("growth", "worth"))


def _draw_mystery_gains(result: CampaignResult, ranked: pd.DataFrame, ax: Axes) -> None:
    names, top_rows = labels.get_display_names(result), ranked.head(_MAX_BARS)
    style.draw_bars(
        ax,
        [format_mystery_label(row, names) for row in MysteryValueRow.from_table(top_rows)],
        top_rows,
        "growth",
        scale=100,
    )
    title = style.format_truncated_title(format_message("growth.plot.worths"), ranked, _MAX_BARS)
    style.set_labels(ax, title, format_message("growth.plot.points"), format_message("columns.mystery"))


def _draw_marginal_gains(result: CampaignResult, ranked: pd.DataFrame, steps: pd.DataFrame, ax: Axes) -> None:
    """Draw the marginal gain of each extra daily use, for the first `max_series` Mysteries of `ranked`."""
    names, legend_entries, max_series = labels.get_display_names(result), [], 4
    for series_index, row in enumerate(MysteryValueRow.from_table(ranked.head(max_series))):
        mystery_steps = steps[(steps["hero"] == row.hero) & (steps["mystery"] == row.mystery)]
        line = style.draw_curve(
            ax,
            (mystery_steps["uses"] + 1 + mystery_steps["to"]) / 2,
            100 * mystery_steps.filter(like="gain"),
            "gain",
            series_index,
        )
        legend_entries.append((line, format_mystery_label(row, names)))
    ax.axhline(0, color=style.GRAY, linewidth=0.8)
    style.format_numeric_axis(ax.xaxis, integer_ticks=True)
    style.format_numeric_axis(ax.yaxis)
    title = style.format_truncated_title(format_message("growth.plot.next"), ranked, max_series)
    style.set_labels(ax, title, format_message("growth.plot.use"), format_message("growth.plot.points"))
    style.add_legend(ax, legend_entries)


def _draw_new_use_utilization(table: pd.DataFrame, ax: Axes) -> None:
    days = table[table["hero"] == PARTY_KEY]
    line = style.draw_curve(ax, days["day"], days, "spent")
    threshold_line = ax.axhline(MIN_UTILIZATION, color=style.RED, linestyle="--", linewidth=1.2)
    _configure_day_axes(
        ax, format_message("growth.plot.idle"), format_message("growth.plot.spent"), as_percent=True
    )
    ax.set_xlabel(format_message("growth.plot.won_on"))
    style.add_legend(
        ax,
        [(line, format_message("growth.plot.party")), (threshold_line, format_message("growth.plot.seldom"))],
    )


def _configure_day_axes(ax: Axes, title: str, y_label: str, *, as_percent: bool = False) -> None:
    style.format_numeric_axis(ax.xaxis, integer_ticks=True)
    style.format_numeric_axis(ax.yaxis, as_percent=as_percent)
    ax.set_ylim(0, 1.03 if as_percent else max(1, ax.get_ylim()[1]))
    style.set_labels(ax, title, format_message("columns.day"), y_label)


def _draw_growth(result: CampaignResult, ax: Axes) -> None:
    """Draw the heroes' mean Mystery allowance by day, with a 10th–90th percentile band over campaigns."""
    legend_entries = []
    groups = group_heroes(result, labels.get_display_names(result))
    for series_index, (hero, group_label) in enumerate(groups.items()):
        days = result.heroes[result.heroes["hero"] == hero]
        line = style.draw_curve(ax, days["day"], days, "allowance", series_index)
        percentile_band = ax.fill_between(
            days["day"],
            days["allowance_q10"],
            days["allowance_q90"],
            color=line.get_color(),
            alpha=0.13,
            lw=0,
        )
        legend_entries.append((line, format_message("campaign.plot.mean_of", who=group_label)))
        if len(groups) == 1:
            [median] = ax.plot(
                days["day"], days["allowance_q50"], color=style.TEXT_COLOR, linestyle=":", linewidth=1.2
            )
            legend_entries.append((median, format_message("campaign.plot.median")))
    _configure_day_axes(ax, format_message("campaign.plot.growth"), format_message("columns.allowance"))
    style.add_legend(ax, [*legend_entries, (percentile_band, format_message("campaign.plot.fan"))])


def _draw_survival(result: CampaignResult, ax: Axes) -> None:
    """Draw the proportion of campaigns still running on each day, also without growth if measured."""
    line = style.draw_curve(ax, result.table["day"], result.table, "running")
    _configure_day_axes(
        ax, format_message("campaign.plot.survival"), format_message("campaign.plot.running"), as_percent=True
    )
    if result.without_growth is not None:
        no_growth_line = style.draw_curve(
            ax, result.without_growth["day"], result.without_growth, "running", 1
        )
        style.add_legend(
            ax,
            [
                (line, format_message("columns.with_growth")),
                (no_growth_line, format_message("columns.without_growth")),
            ],
        )


def _draw_daily_uses(result: CampaignResult, ax: Axes) -> None:
    """Draw the party's spent and unspent Mystery uses on each day as stacked bars."""
    days = result.heroes.groupby("day")[["spent", "idle"]].sum()
    spent_bars = ax.bar(days.index, days["spent"], color=style.BLUE)
    unused_bars = ax.bar(
        days.index,
        days["idle"],
        bottom=days["spent"],
        color=style.SKY_BLUE,
        hatch="..",
        edgecolor="white",
        lw=0,
    )
    _configure_day_axes(ax, format_message("campaign.plot.uses"), format_message("campaign.plot.party_uses"))
    style.add_legend(
        ax, [(spent_bars, format_message("columns.spent")), (unused_bars, format_message("columns.idle"))]
    )


def _draw_strategies(table: pd.DataFrame, ax: Axes) -> None:
    style.draw_bars(ax, [get_strategy_label(name) for name in table["growth"]], table, "wins")
    style.set_labels(
        ax,
        format_message("campaign.strategies"),
        format_message("columns.total_wins"),
        format_message("columns.growth"),
    )
