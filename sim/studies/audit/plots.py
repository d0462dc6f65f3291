"""Plots for the `audit` study."""

from functools import partial
from typing import Any

from matplotlib.axes import Axes

from sim.i18n import format_message
from sim.rendering.plots import style
from sim.rendering.plots.panels import PlotSet
from sim.studies.audit.study import OUT_OF_TARGET_VERDICTS, SIGNIFICANT_CHANGES, AuditResult

_VERDICT_STYLES = {  # legend entry: (verdicts, color, marker)
    "within": (("within",), style.BLUE, "o"),
    "outside": (OUT_OF_TARGET_VERDICTS, style.RED, "X"),
    "unclear": (("unclear",), style.ORANGE, "D"),
    "no_target": (("no_target",), style.TEXT_COLOR, "s"),
}


def build_plots(result: AuditResult) -> PlotSet:
    kinds = {"targets": [partial(_draw_targets, result)]}
    if result.old_provenance:
        kinds["moves"] = [partial(_draw_changes, result)]
    return PlotSet(kinds, tuple(kinds))


def _draw_targets(result: AuditResult, ax: Axes) -> None:
    """Draw each encounter's win rate against its target range, with the previous win rate if it changed."""
    table = result.table
    legend_entries: list[tuple[Any, str]] = []
    if len(targeted_rows := table[table["verdict"] != "no_target"]):
        widths = targeted_rows["most"] - targeted_rows["least"]
        bands = ax.barh(
            targeted_rows.index, widths, 0.7, left=targeted_rows["least"], color=style.GREEN, alpha=0.22
        )
        legend_entries.append((bands, format_message("audit.column.target")))
    for name, (verdicts, color, marker) in _VERDICT_STYLES.items():
        if len(verdict_rows := table[table["verdict"].isin(verdicts)]):
            ax.hlines(
                verdict_rows.index,
                verdict_rows["win_low"],
                verdict_rows["win_high"],
                color=color,
                linewidth=1.6,
            )
            [markers] = ax.plot(
                verdict_rows["win"],
                verdict_rows.index,
                marker,
                color=color,
                markersize=6,
                zorder=3,
                clip_on=False,
            )
            legend_entries.append((markers, format_message(f"audit.plot.{name}")))
    if result.old_provenance and len(changed_rows := table[~table["moved"].isin(("same", "new"))]):
        ax.hlines(
            changed_rows.index, changed_rows["before"], changed_rows["win"], color=style.GRAY, linestyle=":"
        )
        [previous_markers] = ax.plot(
            changed_rows["before"], changed_rows.index, "o", color=style.GRAY, markerfacecolor="white"
        )
        legend_entries.append((previous_markers, format_message("audit.column.before")))
    style.set_row_labels(ax, list(table["encounter"]))
    style.format_numeric_axis(ax.xaxis, as_percent=True)
    ax.set_xlim(-0.02, 1.02)
    style.set_labels(
        ax,
        format_message(f"audit.title.{'met' if result.as_met else 'fresh'}"),
        format_message("columns.win"),
        format_message("columns.encounter"),
    )
    style.add_legend(ax, legend_entries)


def _draw_changes(result: AuditResult, ax: Axes) -> None:
    table = result.table.dropna(subset="change")
    colors = dict(zip(SIGNIFICANT_CHANGES, (style.RED, style.BLUE), strict=True))
    row_colors = [colors.get(direction, style.GRAY) for direction in table["moved"]]
    style.draw_bars(ax, list(table["encounter"]), table, "change", scale=100, color=row_colors)
    style.set_labels(
        ax,
        format_message("audit.plot.moves"),
        format_message("plots.points"),
        format_message("columns.encounter"),
    )
