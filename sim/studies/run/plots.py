"""Plots for the `run` study."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from sim.experiments.encounter_win_rates import OVERALL
from sim.experiments.metrics import PROPORTION_METRICS
from sim.i18n import format_message
from sim.rendering import labels
from sim.rendering.plots import style
from sim.rendering.plots.panels import PlotSet
from sim.studies.feel import plots as feel_plots
from sim.studies.run.study import EncountersResult, RunResult

_OUTCOMES = ("win", "loss", "timeout")


def build_plots(result: RunResult | EncountersResult) -> PlotSet:
    base_plots = _build_base_plots(result)
    if result.feel is None:
        return base_plots
    panels = [panel for kind in feel_plots.build_plots(result.feel).kinds.values() for panel in kind]
    return PlotSet({**base_plots.kinds, "feel": panels}, (*base_plots.overview, "feel"))


def _build_base_plots(result: RunResult | EncountersResult) -> PlotSet:
    """Return the plots of `result` without those of its optional `feel` analysis."""
    if isinstance(result, EncountersResult):
        metric_panels = {
            metric: [partial(_draw_metric_by_encounter, result, metric)] for metric in ("win", "hp", "phases")
        }
        if result.fights is None:
            return PlotSet(metric_panels, ("win", "hp"))
        return PlotSet(
            {"fights": [partial(_draw_campaign_win_rates, result, result.fights)], **metric_panels},
            ("fights",),
        )
    kinds = {
        "outcomes": [partial(_draw_outcomes, result)],
        "phases": [partial(_draw_histogram, result, "phases")],
        "hp": [partial(_draw_histogram, result, "hp")],
        "heroes": [partial(_draw_knockout_rates, result)],
    }
    if result.fights is None or len(result.fights) == 1:
        return PlotSet(kinds, ("outcomes", "phases", "hp"))
    return PlotSet(
        {"fights": [partial(_draw_win_rate_by_skill, result.fights)], **kinds}, ("fights", "phases", "hp")
    )


def _draw_win_rate_by_skill(table: pd.DataFrame, ax: Axes) -> None:
    """Draw the win rate in each play mode of `table`: own policies, trained, or full reserve."""
    message_keys = {
        "own": "fights.plot.own",
        "trained": "fights.plot.trained",
        "full_reserve": "fights.with_full",
    }
    style.draw_proportion_bars(
        ax, [format_message(message_keys[play_mode]) for play_mode in table["how"]], table, "win", style.BLUE
    )
    style.set_labels(
        ax,
        format_message("fights.plot.by_skill"),
        format_message("columns.win"),
        format_message("columns.policy"),
    )


def _draw_campaign_win_rates(result: EncountersResult, table: pd.DataFrame, ax: Axes) -> None:
    """Draw each encounter's win rate within the campaign (scripted and trained) and with a fresh party."""
    encounter_names, encounter_rows = list(result.encounters), table[table["encounter"] != OVERALL]
    series = {
        "met": encounter_rows[encounter_rows["how"] == "own"],
        "trained": encounter_rows[encounter_rows["how"] == "trained"],
        "fresh": result.table,
    }
    indexed_series = {
        format_message(f"fights.plot.{key}"): (
            rows.set_index(rows["encounter"].map(encounter_names.index)),
            "win",
        )
        for key, rows in series.items()
        if not rows.empty
    }
    legend_entries = style.draw_dots(ax, encounter_names, indexed_series)
    ax.set_xlim(-0.03, 1.03)
    style.set_labels(
        ax,
        format_message("fights.plot.each"),
        format_message("columns.win"),
        format_message("columns.encounter"),
    )
    style.add_legend(ax, legend_entries)


def _draw_outcomes(result: RunResult, ax: Axes) -> None:
    table = result.table[result.table["figure"].isin(_OUTCOMES)]
    row_labels = [format_message(f"terms.outcome.{name}") for name in table["figure"]]
    style.draw_proportion_bars(ax, row_labels, table, "value", [style.BLUE, style.RED, style.GRAY])
    style.set_labels(
        ax,
        format_message("run.plot.outcomes"),
        format_message("plots.of_battles"),
        format_message("plots.outcome"),
    )


def _draw_histogram(result: RunResult, metric: str, ax: Axes) -> None:
    """Draw the distribution of `metric` over battles, with a line at its mean."""
    rows = result.histograms[result.histograms["figure"] == metric]
    ax.bar(
        rows["value"],
        rows["battles"] / rows["battles"].sum(),
        0.85 if len(rows) < 30 else 1,
        color=style.BLUE,
    )
    mean = getattr(result, metric).value
    line = ax.axvline(mean, color=style.TEXT_COLOR, linestyle="--", linewidth=1.2)
    ax.set_xlim(rows["value"].min() - 0.9, rows["value"].max() + 0.9)
    style.format_numeric_axis(ax.xaxis, integer_ticks=True)
    style.format_numeric_axis(ax.yaxis, as_percent=True)
    style.set_labels(
        ax,
        format_message(f"run.plot.{metric}"),
        labels.get_metric_label(metric, result),
        format_message("plots.of_battles"),
    )
    style.add_legend(ax, [(line, format_message("run.plot.mean", value=mean))])


def _draw_knockout_rates(result: RunResult, ax: Axes) -> None:
    table, names = result.table[result.table["figure"] == "down"], labels.get_display_names(result)
    style.draw_proportion_bars(
        ax, [names.get_creature_name(hero) for hero in table["hero"]], table, "value", style.RED
    )
    style.set_labels(
        ax,
        format_message("run.plot.heroes"),
        format_message("plots.of_battles"),
        format_message("columns.hero"),
    )


def _draw_metric_by_encounter(result: EncountersResult, metric: str, ax: Axes) -> None:
    encounter_names = list(result.table["encounter"])
    if metric in PROPORTION_METRICS:
        style.draw_proportion_bars(ax, encounter_names, result.table, metric, style.BLUE)
    else:
        style.draw_bars(ax, encounter_names, result.table, metric)
    style.set_labels(
        ax,
        format_message(f"run.plot.{metric}"),
        labels.get_metric_label(metric, result),
        format_message("columns.encounter"),
    )
