"""Plots for the `builds` study."""

from functools import partial

from matplotlib.axes import Axes

from sim.i18n import format_message
from sim.rendering import labels
from sim.rendering.plots import style
from sim.rendering.plots.panels import Panel, PlotSet
from sim.studies.builds.rows import ChoiceRow, FinalistRow, PairRow
from sim.studies.builds.study import BuildsResult
from sim.studies.builds.summary import BuildLabels, get_strong_pairs

_MAX_ROWS = 60


def build_plots(result: BuildsResult) -> PlotSet:
    kinds: dict[str, list[Panel]] = {
        "choices": [partial(_draw_choice_effects, result)],
        "ends": [partial(_draw_extreme_builds, result)],
    }
    if get_strong_pairs(result):
        kinds["pairs"] = [partial(_draw_pair_synergies, result)]
    return PlotSet(kinds, ("choices", "ends"))


def _draw_choice_effects(result: BuildsResult, ax: Axes) -> None:
    """Draw the win-rate effects of the `_MAX_ROWS` most influential choices, colored by kind."""
    build_labels, table = BuildLabels(result), result.choices
    top_rows = table.loc[table["worth"].abs().nlargest(_MAX_ROWS).index].sort_index()
    kinds = list(dict.fromkeys(top_rows["kind"]))
    color_by_kind = {kind: style.COLORS[index % len(style.COLORS)] for index, kind in enumerate(kinds)}
    row_labels = [build_labels.format_choice(row.kind, row.choice) for row in ChoiceRow.from_table(top_rows)]
    bars = style.draw_bars(
        ax, row_labels, top_rows, "worth", scale=100, color=[color_by_kind[kind] for kind in top_rows["kind"]]
    )
    title = style.format_truncated_title(format_message("builds.choices_table"), table, _MAX_ROWS)
    style.set_labels(ax, title, format_message("builds.worth"), format_message("columns.choice"))
    style.add_legend(
        ax, [(bars[list(top_rows["kind"]).index(kind)], build_labels.format_kind(kind)) for kind in kinds]
    )


def _draw_extreme_builds(result: BuildsResult, ax: Axes) -> None:
    """Draw the win rates of the best and worst builds against that of the current build."""
    build_labels = BuildLabels(result)
    series = {
        format_message("builds.scripted"): (result.ends, "overall" if "overall" in result.ends else "win")
    }
    if result.training:
        series[format_message("builds.by_trained")] = (result.ends, "trained")
    legend_entries = style.draw_dots(
        ax, [build_labels.format_build(row) for row in FinalistRow.from_table(result.ends)], series
    )
    baseline = ax.axvline(result.before.value, color=style.GRAY, linestyle="--", linewidth=1)
    style.set_labels(
        ax,
        format_message("builds.plot.ends"),
        labels.get_win_rate_label(result),
        format_message("builds.build"),
    )
    style.add_legend(ax, [*legend_entries, (baseline, format_message("builds.plot.before"))])


def _draw_pair_synergies(result: BuildsResult, ax: Axes) -> None:
    build_labels, rows = BuildLabels(result), get_strong_pairs(result)
    style.draw_bars(
        ax, [build_labels.format_pair(row) for row in rows], PairRow.to_table(rows), "synergy", scale=100
    )
    style.set_labels(
        ax,
        format_message("builds.pairs_table"),
        format_message("builds.synergy"),
        format_message("builds.pair"),
    )
